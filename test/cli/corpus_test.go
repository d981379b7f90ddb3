package cli_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = It("real consul-k8s manifests validate with the group changed, and mean the same once imported", func() {
	corpus, found := testbed.Shared("corpus")
	if !found {
		Skip("no corpus at " + corpus)
	}
	folders := Must(filepath.Glob(filepath.Join(corpus, "*+*")))
	Expect(folders).NotTo(BeEmpty())
	for _, folder := range folders {
		By(filepath.Base(folder))
		regrouped := GinkgoT().TempDir()
		for _, file := range Must(os.ReadDir(folder)) {
			text := strings.ReplaceAll(string(Must(os.ReadFile(filepath.Join(folder, file.Name())))), "consul.hashicorp.com/v1alpha1", "lictor.dev/v1alpha1")
			Expect(os.WriteFile(filepath.Join(regrouped, file.Name()), []byte(text), 0o600)).To(Succeed())
		}
		checked, imported := shell{}.lictor("validate", "--partial", "-f", regrouped), shell{}.lictor("import", "-f", folder)
		switch author, _, _ := strings.Cut(filepath.Base(folder), "+"); author {
		case "davidesalerno":
			Expect(checked.exits(1)).To(MatchRegexp(`service-router.yaml:\d+: error: .*unknown field`))
			Expect(imported).To(And(HaveField("Code", 1), HaveField("Stderr", MatchRegexp(`service-router.yaml:\d+: error: .*left out`))))
			Expect(imported.Stdout).NotTo(ContainSubstring("ServiceRouter"))
			continue
		case "itaytalmi":
			Expect(checked.Stdout).To(MatchRegexp(`service-httpbin-timeout.yaml:\d+: warning: .*HTTP protocol`))
			Expect(checked.Stdout).To(MatchRegexp(`service-httpbin-timeout.yaml:\d+: warning: .*subset`))
		case "shipyard-run":
			Expect(checked.exits(1)).To(MatchRegexp(`consul-config.yaml:\d+: error: .*pathRegex`))
			Expect(imported).To(And(HaveField("Code", 1), HaveField("Stderr", MatchRegexp(`consul-config.yaml:\d+: error: .*pathRegex`))))
			continue
		}
		checked.exits(0)
		Expect(shell{stdin: imported.exits(0)}.lictor("graph", "-f", "-").Stdout).To(Equal(shell{}.lictor("graph", "-f", regrouped).exits(0)))
	}
})
