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

// exampleConsul stands in the manual for the address of the reader's own Consul.
const exampleConsul = "consul.example.com:8501"

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	// A manifest that the reader is to save has the file's name in its first line.
	fileName = regexp.MustCompile(`^# (\S+)\n`)
	// These differ from run to run: a time, an age, a port, a UUID, a hold's id and a Raft index.
	varying = regexp.MustCompile(`[\d-]{10}T[\d:]{8}Z|\b(\d+m)?\d+s\b|127\.0\.0\.1:\d+|[0-9a-f-]{36}|\br[0-9a-f]{12}\b|Index": \d+`)
	padding = regexp.MustCompile(`(\S)  +`)
)

// reader follows pages of the manual in one folder.
type reader struct {
	shell
	folder string
	// ownConsul is the host and port that take the place of exampleConsul.
	ownConsul string
}

func newReader(k *testbed.Kubernetes, consul *testbed.Consul) *reader {
	GinkgoHelper()
	path := os.Getenv("PATH")
	for _, program := range []string{Must(testbed.Tool("consul")), Must(testbed.Tool("kubectl")), Must(testbed.Build("lictor"))} {
		path = filepath.Dir(program) + ":" + path
	}
	_, host, _ := strings.Cut(consul.Address, "://")
	env := append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig, "PATH="+path)
	return &reader{shell: shell{env: env}, folder: GinkgoT().TempDir(), ownConsul: host}
}

// startInstallation runs the operator with no ConsulCluster yet, and returns once admission answers.
func startInstallation() *testbed.Kubernetes {
	GinkgoHelper()
	k := startKubernetes(testbed.KubernetesOptions{Admission: true, GarbageCollector: true})
	Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
	applySoon(k, object("Fleet", "unused", ""))
	return k
}

// startDemo starts what `make demo` does, with these services.
func startDemo(services ...testbed.ServiceOptions) (*testbed.Kubernetes, *reader) {
	GinkgoHelper()
	k, consul := startInstallation(), startConsul(testbed.ConsulOptions{})
	applySoon(k, clusterManifest("default", consul.Address))
	r := newReader(k, consul)
	for i, options := range services {
		service := Must(consul.StartService(options))
		DeferCleanup(service.Close)
		if i == 0 {
			r.env = append(r.env, "STOREFRONT="+service.URL)
		}
	}
	r.script("kubectl wait --for=condition=Ready consulcluster/default").exits(0)
	return k, r
}

func (r *reader) script(text string) result {
	GinkgoHelper()
	return r.run("bash", "-ec", "cd \"$0\"\n"+text, r.folder)
}

// follow takes each page's blocks in order. A block marked sh must succeed, and one marked console must print what it shows.
// One marked bash is skipped, as is a block inside a list.
func (r *reader) follow(pages ...string) {
	GinkgoHelper()
	for _, page := range pages {
		By(page)
		text := string(Must(os.ReadFile(filepath.Join(testbed.Root(), "docs", page))))
		blocks := codeBlock.FindAllStringSubmatch(strings.ReplaceAll(text, exampleConsul, r.ownConsul), -1)
		Expect(blocks).NotTo(BeEmpty())
		for _, block := range blocks {
			switch language, content := block[1], block[2]; language {
			case "yaml":
				r.save(content)
			case "sh":
				r.script(content).exits(0)
			case "console":
				r.repeat(content)
			}
		}
	}
}

func (r *reader) save(manifest string) {
	GinkgoHelper()
	name := fileName.FindStringSubmatch(manifest)
	if name == nil {
		return
	}
	path := filepath.Join(r.folder, name[1])
	Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	Expect(os.WriteFile(path, []byte(manifest), 0o600)).To(Succeed())
}

// repeat runs the commands of a session. Each must print the lines that follow it, where "..." stands for any.
func (r *reader) repeat(session string) {
	GinkgoHelper()
	for _, step := range strings.Split("\n"+strings.TrimSpace(session), "\n$ ")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if shown == "" {
			r.script(command).exits(0)
			continue
		}
		shown = steady(strings.TrimSuffix(shown, "..."))
		want := "(?s)" + strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`+"\n", ".*")
		Eventually(func() string {
			return steady(r.script("exec 2>&1\n" + command).Stdout)
		}).Should(MatchRegexp(want), command)
	}
}

// steady hides what differs from run to run, and the widths of a table's columns, which follow from that.
func steady(output string) string {
	return padding.ReplaceAllString(varying.ReplaceAllString(output, "_"), "$1  ")
}

var _ = Describe("The manual's commands do what it says", Label("tutorial"), func() {
	It("in the tutorial and the move to default deny", func() {
		if _, err := exec.LookPath("curl"); err != nil {
			Skip("the pages use curl, which is not installed")
		}
		_, r := startDemo(testbed.Shop...)
		r.follow("start/demo.md", "recipes/default-deny.md")
	})

	DescribeTable("in a demo", Label("long"),
		func(services []testbed.ServiceOptions, pages ...string) {
			_, r := startDemo(services...)
			r.follow(pages...)
		},
		Entry("for a canary and a review", nil, "recipes/canary.md", "recipes/review.md"),
		Entry("for a service's teams", nil, "recipes/onboard-service.md", "recipes/hand-over-service.md"),
		Entry("for a hold", testbed.Shop, "recipes/recover.md"),
	)

	It("in an incident", Label("long"), func() {
		_, r := startDemo(testbed.Shop...)
		r.folder = testbed.Root()
		r.script("kubectl apply -f config/samples -o name | xargs kubectl wait --for=condition=Ready").exits(0)
		r.follow("recipes/incident.md")
	})

	It("when a cluster is retired", Label("long"), func() {
		k, r := startDemo()
		applySoon(k, clusterManifest("consul-2", startConsul(testbed.ConsulOptions{Datacenter: "dc2"}).Address))
		r.follow("recipes/retire-cluster.md")
	})

	It("from a first entry to a secure mesh", Label("long"), func() {
		k := startInstallation()
		r := newReader(k, startConsul(testbed.ConsulOptions{ACL: true, TLS: true, Peering: true}))
		r.follow("start/first-entry.md", "recipes/secure-mesh.md", "recipes/external-service.md")
		applySoon(k, clusterManifest("west", startConsul(testbed.ConsulOptions{Datacenter: "west", Peering: true}).Address))
		r.follow("recipes/peering.md")
	})
})
