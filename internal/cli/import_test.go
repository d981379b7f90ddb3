package cli

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
)

// lictor runs a command, and returns what it printed and whether it succeeded.
func lictor(args ...string) (stdout, stderr string, ok bool) {
	code, stdout, stderr := run("", args...)
	return stdout, stderr, code == 0
}

const anEntry = "Kind = \"service-defaults\"\nName = \"web\"\n"

func TestAnotherToolsFileIsNoError(t *testing.T) {
	for name, text := range map[string]string{
		"job.hcl":       "job \"edge\" {\n  datacenters = var.sites\n  service {\n    kind = \"api-gateway\"\n  }\n}\n",
		"volume.hcl":    "id = \"data\"\nname = \"data\"\ntype = \"csi\"\n",
		"nomad-acl.hcl": "namespace \"default\" { policy = \"write\" }\nnode { policy = \"read\" }\noperator { policy = \"read\" }\n",
		"vault-acl.hcl": "path \"secret/*\" { capabilities = [\"read\"] }\n",
		"agent.hcl":     "acl { enabled = true }\nservice { name = \"web\" }\n",
		"packer.hcl":    "source \"x\" \"y\" {\n  kind = local.kind\n}\n",
		"play.yml":      "- name: Prepare\n  hosts: all\n- just text\n",
		"workflow.yml":  "name: CI\non: [push]\njobs: {}\n",
		"drone.yml":     "kind: pipeline\nname: default\nsteps: []\n",
		"kuma.yaml":     "apiVersion: kuma.io/v1alpha1\nkind: Mesh\nmetadata: {name: default}\n",
		"helm.yaml":     "apiVersion: apps/v1\nkind: Deployment\n{{- if .Values.a }}\nconsul.hashicorp.com/connect-inject: true\n{{- end }}\n",
		"stack.yaml":    "Resources:\n  A:\n    Name: !Ref B\n    Key: !Sub [a, {b: c}]\n",
		"package.json":  `{"name": "app", "version": "1.0.0"}`,
		"tsconfig.json": "{\n  // strict\n  \"a\": 1,\n}\n",
	} {
		inFolder(t, map[string]string{name: text, "web.hcl": anEntry})
		for _, command := range []string{"import", "validate"} {
			stdout, stderr, ok := lictor(command, "-f", ".")
			if !ok || !strings.Contains(stdout+stderr, "Skipped") {
				t.Errorf("%s of %s:\n%s%s", command, name, stdout, stderr)
			}
		}
	}
}

func TestAFaultyFileOfConsulsIsAnError(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"entry.hcl":   {anEntry + "Protocol = http\n", "entry.hcl:3: error"},
		"open.hcl":    {"Routes = [{\n" + anEntry, "open.hcl:"},
		"nokind.hcl":  {"Name = \"web\"\nProtocol = \"http\"\n", "neither an apiVersion nor a Kind"},
		"chart.yaml":  {"apiVersion: consul.hashicorp.com/v1alpha1\n{{- if .Values.a }}\nkind: Mesh\n", "chart.yaml:"},
		"typo.hcl":    {"# rules\n\nservcie \"web\" { policy = \"deny\" }\n", "typo.hcl:3: error"},
		"unquote.hcl": {"key_prefix \"\" {\n  policy = read\n}\n", "unquote.hcl:2: error"},
	} {
		inFolder(t, map[string]string{name: c.text})
		if _, stderr, ok := lictor("import", "-f", "."); ok || !strings.Contains(stderr, c.want) {
			t.Errorf("%s:\n%s", name, stderr)
		}
	}
}

func TestPolicyFilesValidateAndImport(t *testing.T) {
	g := NewWithT(t)
	const rules = "service \"web\" {\n  policy = \"write\"\n}\n"
	inFolder(t, map[string]string{
		"web.hcl": "\ufeff" + strings.ReplaceAll(rules, "\n", "\r\n"), "dns policy.json": `{"node_prefix": {"": {"policy": "read"}}}`,
		"enterprise.hcl": consul.Policy + consul.NamespaceRules, "partition.hcl": consul.Policy + consul.PartitionNamespaceRules,
	})
	stdout, _, _ := lictor("validate", "--strict", "-f", ".")
	g.Expect(stdout).To(ContainSubstring("Checked 4 objects: 0 errors, 0 warnings"))
	stdout, stderr, ok := lictor("import", "-f", ".")
	g.Expect(ok).To(BeTrue(), stderr)
	g.Expect(stdout).To(And(ContainSubstring("name: dns-policy"), ContainSubstring("rules: |\n      service \"web\" {\n")))
}

func TestImportDropsKeysWithoutAValue(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `
apiVersion: consul.hashicorp.com/v1alpha1
kind: ProxyDefaults
metadata: {name: global}
spec: {mode: null, meshGateway: {mode: null}, expose: {paths: [{path: /a, protocol: null}]}, config: {kept: null}}
`})
	stdout, stderr, _ := lictor("import", "-f", ".")
	NewWithT(t).Expect(strings.Count(stdout, "null")).To(Equal(1), stdout+stderr)
	NewWithT(t).Expect(stdout).To(ContainSubstring("kept: null"))
}

func TestImportReadsFieldsThatConsulsClientLacks(t *testing.T) {
	inFolder(t, map[string]string{"mesh.hcl": "Kind = \"mesh\"\nTLS {\n  incoming {\n    ecdh_curves = [\"X25519\"]\n  }\n}\n"})
	stdout, stderr, _ := lictor("import", "-f", ".")
	NewWithT(t).Expect(stdout).To(ContainSubstring("ecdhCurves:"), stderr)
}

func TestEachOfTerraformsResourcesIsImportedOrNamed(t *testing.T) {
	const object = `{apiVersion = "consul.hashicorp.com/v1alpha1", kind = "ServiceDefaults", metadata = {name = "web"}, spec = {protocol = %s}}`
	for name, c := range map[string]struct {
		text, imported, said string
		removed              int
	}{
		"a manifest": {`resource "kubernetes_manifest" "a" { manifest = ` + strings.Replace(object, "%s", `"http"`, 1) + " }",
			"protocol: http", "only after Lictor has adopted", 0},
		"a manifest with a variable": {`resource "kubernetes_manifest" "a" { manifest = ` + strings.Replace(object, "%s", "var.p", 1) + " }",
			"", "kubernetes_manifest.a: manifest: var.p cannot be known", 0},
		"a manifest in a file": {`resource "kubernetes_manifest" "a" { manifest = yamldecode(file("a")) }`, "", "kubernetes_manifest.a: left out", 0},
		"a manifest as text": {"resource \"kubectl_manifest\" \"a\" {\nyaml_body = <<E\napiVersion: consul.hashicorp.com/v1alpha1\nkind: Mesh\nmetadata: {name: mesh}\nE\n}",
			"kind: Mesh", "kubectl_manifest.a", 0},
		"a query":      {`resource "consul_prepared_query" "a" { name = var.a }`, "", "consul_prepared_query.a: left out", 0},
		"a bare node":  {"resource \"consul_node\" \"a\" {\nname = \"a\"\naddress = \"b\"\n}", "", "consul_node.a: left out", 0},
		"a module":     {"module \"m\" { source = \"./m\" }", "", "Not following 1 module block", 0},
		"a bare token": {`resource "consul_acl_token" "a" { policies = ["p"] }`, "", "only the state tells", 0},
		"an attachment to another's role": {"resource \"consul_acl_role_policy_attachment\" \"a\" {\nrole_id = \"x\"\npolicy = \"p\"\n}",
			"", "consul_acl_role_policy_attachment.a: left out", 0},
		"a role whose attachment is unknown": {"resource \"consul_acl_role\" \"r\" { name = \"r\" }\n" +
			"resource \"consul_acl_role_policy_attachment\" \"a\" {\nrole_id = consul_acl_role.r.id\npolicy = var.p\n}", "", "var.p cannot be known", 0},
		"a dialer": {"resource \"consul_peering\" \"a\" {\npeer_name = \"east\"\npeering_token = var.secret\n}", "kind: PeeringDialer", "", 1},
		"a method with a secret": {"resource \"consul_acl_auth_method\" \"a\" {\nname = \"k\"\ntype = \"kubernetes\"\n" +
			"config_json = jsonencode({Host = \"h\", CACert = \"c\", ServiceAccountJWT = \"hidden-value\"})\n}", "name: auth-method-k", "kubectl create secret", 1},
		"templates": {"resource \"consul_acl_role\" \"a\" {\nname = \"a\"\ntemplated_policies {\ntemplate_name = \"builtin/service\"\n" +
			"template_variables { name = \"web\" }\n}\n}", "templateVariables:\n        name: web", "", 1},
	} {
		inFolder(t, map[string]string{"main.tf": c.text})
		stdout, stderr, _ := lictor("import", "-f", ".")
		if !strings.Contains(stdout, c.imported) || (stdout == "") != (c.imported == "") || !strings.Contains(stderr, c.said) ||
			strings.Count(stderr, "removed {") != c.removed || strings.Contains(stdout+stderr, "hidden-value") {
			t.Errorf("%s:\n%s%s", name, stdout, stderr)
		}
	}
}
