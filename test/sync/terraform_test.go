package sync_test

import (
	"fmt"
	"net/http"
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

// workspace is a folder of Terraform's files, for the real OpenTofu and the real provider.
type workspace struct{ program, folder, token string }

func newWorkspace(s *server) *workspace {
	GinkgoHelper()
	link, err := testbed.Tool("tofu")
	if err != nil {
		Skip("there is no micromamba to get OpenTofu and its provider for Consul: " + err.Error())
	}
	w := &workspace{program: Must(filepath.EvalSymlinks(link)), folder: GinkgoT().TempDir(), token: s.Token}
	// With only a mirror, OpenTofu asks no registry.
	w.write("settings.tfrc", fmt.Sprintf("disable_checkpoint = true\nprovider_installation {\n  filesystem_mirror { path = %q }\n}\n",
		filepath.Join(filepath.Dir(w.program), "..", "plugins")))
	w.write("provider.tf", fmt.Sprintf(`terraform {
  required_providers {
    consul = { source = "registry.terraform.io/hashicorp/consul" }
  }
}
provider "consul" { address = %q }
`, s.proxy.URL))
	w.run("init")
	return w
}

func (w *workspace) write(name, text string) {
	GinkgoHelper()
	Expect(os.WriteFile(filepath.Join(w.folder, name), []byte(text), 0o600)).To(Succeed())
}

func (w *workspace) run(args ...string) string {
	GinkgoHelper()
	cmd := exec.Command(w.program, append(args, "-no-color")...)
	cmd.Dir = w.folder
	cmd.Env = []string{"HOME=" + w.folder, "TF_CLI_CONFIG_FILE=settings.tfrc", "CHECKPOINT_DISABLE=1", "CONSUL_HTTP_TOKEN=" + w.token}
	out, err := cmd.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "tofu %v:\n%s", args, out)
	return string(out)
}

var removedBlock = regexp.MustCompile(`(?ms)^removed \{.*?^\}\n`)

var _ = DescribeTable("The guide for Terraform hands all over, and nothing goes missing", Label("secure", "terraform", "long"),
	func(fromState bool) {
		s := joinByInit()
		w := newWorkspace(s)
		w.write("main.tf", string(Must(os.ReadFile(filepath.Join("testdata", "estate.tf")))))
		w.write("stays.tf", "resource \"consul_keys\" \"flag\" {\n  key {\n    path = \"flag\"\n    value = \"on\"\n  }\n}\n")
		w.run("apply", "-auto-approve")
		before := s.estate()
		s.proxy.Reset()

		input, from := "", w.folder
		if fromState {
			input, from = w.run("show", "-json"), "-"
		}
		imported, advice, code := s.command(input, "import", "-f", from, "-n", ns)
		Expect(code).To(BeZero(), advice)
		Expect(advice).To(ContainSubstring("consul_keys.flag: left out"))
		Expect(strings.Contains(advice, "var.readers: its default is used")).To(Equal(!fromState))
		s.succeeds(imported, "validate", "-f", "-")
		differences, _, _ := s.command(imported, "diff", "-f", "-")
		Expect(strings.Split(strings.TrimSpace(differences), "\n")).To(And(HaveLen(11), HaveEach(HaveSuffix("adopt, changing only the owner mark"))))

		w.write("main.tf", strings.Join(removedBlock.FindAllString(advice, -1), ""))
		w.run("apply", "-auto-approve")
		adoptAll(imported)

		Expect(w.run("plan", "-detailed-exitcode")).To(ContainSubstring("No changes"))
		Expect(s.estate()).To(ConsistOf(before))
		Expect(s.proxy.Writes()).NotTo(ContainElement(Or(HaveField("Method", http.MethodDelete), HaveField("Entry", "/v1/catalog/deregister"))))
		Expect(s.succeeds("", "inventory", "--unmanaged")).To(MatchJSON("[]"))
	},
	Entry("from the state", true),
	Entry("from the files", false),
)
