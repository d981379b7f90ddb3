package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// A block marked sh must succeed. One marked console must print its lines, where "..." stands for any.
var tutorialBlock = regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")

var _ = It("the commands of the tutorial and of the guide to default deny do what they say", Label("tutorial"), func() {
	if _, err := exec.LookPath("curl"); err != nil {
		Skip("the pages use curl, which is not installed")
	}
	k, consul := startKubernetes(testbed.KubernetesOptions{Admission: true}), startConsul(testbed.ConsulOptions{})
	Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
	applySoon(k, clusterManifest("default", consul.Address))
	var services []*testbed.Service
	for _, options := range testbed.Shop {
		service := Must(consul.StartService(options))
		DeferCleanup(service.Close)
		services = append(services, service)
	}
	path := os.Getenv("PATH")
	for _, program := range []string{Must(testbed.Tool("consul")), Must(testbed.Tool("kubectl")), Must(testbed.Build("lictor"))} {
		path = filepath.Dir(program) + ":" + path
	}
	user := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig, "PATH="+path, "FOLDER="+GinkgoT().TempDir(), "STOREFRONT="+services[0].URL)}
	run := func(script string) result { return user.run("bash", "-ec", "cd \"$FOLDER\"\n"+script) }

	var blocks [][]string
	for _, page := range []string{"tutorial.md", "default-deny.md"} {
		found := tutorialBlock.FindAllStringSubmatch(string(Must(os.ReadFile(filepath.Join(testbed.Root(), "docs", page)))), -1)
		Expect(found).NotTo(BeEmpty())
		blocks = append(blocks, found...)
	}
	for _, block := range blocks {
		if block[1] == "sh" {
			run(block[2]).exits(0)
			continue
		}
		for _, step := range strings.Split("\n"+strings.TrimSpace(block[2]), "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			if shown == "" {
				run(command).exits(0)
				continue
			}
			Eventually(func() string {
				printed := run(command)
				return printed.Stdout + printed.Stderr
			}).Should(MatchRegexp("(?s)"+strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`+"\n", ".*")), command)
		}
	}
})
