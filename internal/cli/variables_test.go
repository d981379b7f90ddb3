package cli

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func TestADefaultThatMayBeOverriddenIsNotImported(t *testing.T) {
	const module = `
variable "action" { default = "allow" }
resource "consul_config_entry" "db" {
  kind        = "service-intentions"
  name        = "db"
  config_json = jsonencode({ Sources = [{ Name = "*", Action = var.action }] })
}`
	for name, c := range map[string]struct{ file, text, variable, blamed string }{
		"by nothing":             {},
		"by terraform.tfvars":    {file: "mesh/terraform.tfvars", text: `action = "deny"`, blamed: "terraform.tfvars"},
		"by a file in JSON":      {file: "mesh/a.auto.tfvars.json", text: `{"action": "deny"}`, blamed: "a.auto.tfvars.json"},
		"by a file below":        {file: "mesh/env/prod.tfvars", text: `action = "deny"`, blamed: "prod.tfvars"},
		"by a broken file":       {file: "mesh/terraform.tfvars", text: `action "deny`, blamed: "terraform.tfvars"},
		"not by another name":    {file: "mesh/terraform.tfvars", text: `other = { action = "deny" }`},
		"by a module block":      {file: "main.tf", text: "module \"m\" {\nsource = \"./mesh\"\naction = \"deny\"\n}", blamed: "module.m"},
		"not by another's block": {file: "main.tf", text: "module \"m\" {\nsource = \"./other\"\naction = \"deny\"\n}"},
		"by the environment":     {variable: "TF_VAR_action", blamed: "TF_VAR_action"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			inFolder(t, nil)
			for file, text := range map[string]string{"mesh/main.tf": module, c.file: c.text} {
				if file != "" {
					g.Expect(os.MkdirAll(filepath.Dir(file), 0o700)).To(Succeed())
					g.Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
				}
			}
			if c.variable != "" {
				t.Setenv(c.variable, "deny")
			}

			code, stdout, stderr := run("", "import", "-R", "-f", ".")
			if c.blamed == "" {
				g.Expect(code).To(BeZero(), stderr)
				g.Expect(stdout).To(ContainSubstring("action: allow"))
				return
			}
			g.Expect(stdout).To(BeEmpty())
			g.Expect(code).To(Equal(exitFindings))
			g.Expect(stderr).To(And(ContainSubstring("var.action cannot be known"), ContainSubstring(c.blamed), ContainSubstring("terraform show -json")))
			g.Expect(stderr).NotTo(ContainSubstring("removed {"))
		})
	}
}
