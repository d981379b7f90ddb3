package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func testdata(name string) string { return Must(filepath.Abs(filepath.Join("testdata", name))) }

// folderOf saves files, given as a name and then a text.
func folderOf(namesAndTexts ...string) string {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	for n := 0; n < len(namesAndTexts); n += 2 {
		Expect(os.WriteFile(filepath.Join(folder, namesAndTexts[n]), []byte(namesAndTexts[n+1]), 0o600)).To(Succeed())
	}
	return folder
}

// declarations returns each imported object as its namespace/name and its spec.entry.
func declarations(list string) (all []string) {
	GinkgoHelper()
	var parsed struct {
		Items []struct {
			Kind     string
			Metadata struct{ Namespace, Name string }
			Spec     struct{ Entry map[string]any }
		}
	}
	Expect(json.Unmarshal([]byte(list), &parsed)).To(Succeed())
	for _, item := range parsed.Items {
		all = append(all, fmt.Sprintf("%s %s/%s %s", item.Kind, item.Metadata.Namespace, item.Metadata.Name, Must(json.Marshal(item.Spec.Entry))))
	}
	return all
}

func removed(stderr string) (addresses []string) {
	for _, match := range regexp.MustCompile(`(?m)^removed \{\n  from = (.*)\n  lifecycle \{\n    destroy = false\n  \}\n\}$`).FindAllStringSubmatch(stderr, -1) {
		addresses = append(addresses, match[1])
	}
	return addresses
}

var _ = Describe("import of other tools' files", Label("sources"), func() {
	It("makes of an agent's configuration what a server makes of it, and diff takes it too", func() {
		consul := Must(testbed.StartConsul(testbed.ConsulOptions{}))
		DeferCleanup(consul.Close)
		consul.Stop()
		consul.Args = append(consul.Args, "-config-dir", testdata("agent"))
		Expect(consul.Start()).To(Succeed())
		Eventually(stored).WithArguments(consul).Should(HaveLen(7))

		imported := shell{}.lictor("import", "-f", testdata("agent"), "-o", "json")
		Expect(imported.Stderr).To(MatchRegexp(`blocks.hcl:5: warning: config_entries.bootstrap: remove this`))
		user := shell{env: consulEnv(consul)}
		Expect(declarations(imported.exits(0))).To(ConsistOf(declarations(user.lictor("import", "--from-consul", "-o", "json").exits(0))))
		Expect(user.lictor("diff", "-f", testdata("agent")).exits(1)).To(MatchRegexp(`^(~ \S+ \(\S+\.(hcl|json):\d+\): adopt, changing only the owner mark\n){7}$`))
	})

	It("leaves out only the bootstrap entry that is wrong", func() {
		r := importing("config_entries {\nbootstrap = [\n{ kind = \"mesh\" },\n{ name = \"a\" },\n\"text\",\n]\nboostrap {}\n}", "-o", "json")
		Expect(declarations(r.exits(1))).To(ConsistOf("Mesh /mesh {}"))
		Expect(r.Stderr).To(MatchRegexp(`:4: error: a: Kind: Required.*\n.*:5: error: bootstrap: must hold objects.*\n.*:7: error: config_entries.boostrap: unknown`))
	})

	It("makes the same of Terraform's files as of the state that applying them left, and prints what lets go of them", func() {
		files := shell{}.lictor("import", "-f", testdata("terraform"), "-o", "json")
		state := shell{}.lictor("import", "-f", testdata("terraform-show.json"), "-o", "json")
		Expect(declarations(files.exits(0))).To(And(HaveLen(10), ContainElements(
			`ServiceRouter /cart {"routes":[{"destination":{"requestHeaders":{"add":{"empty":"","headers":"1"}},"serviceSubset":"v2"},`+
				`"match":{"http":{"header":[{"exact":"true","name":"x-beta"}],"pathPrefix":"/beta"}}}]}`,
			`ServiceIntentions /pay {"destination":{"name":"pay"},"sources":[{"action":"deny","name":"*"},{"action":"allow","name":"cart"}]}`)))
		// The state has the provider's default for an intention's namespaces.
		Expect(declarations(regexp.MustCompile(`,\s*"namespace": "default"`).ReplaceAllString(state.exits(0), ""))).To(ConsistOf(declarations(files.Stdout)))
		Expect(removed(files.Stderr)).To(And(HaveLen(9), ContainElement("consul_config_entry.defaults"), ConsistOf(removed(state.Stderr))))
	})

	It("hands over no resource of which a part is left out", func() {
		r := importing(`
resource "consul_config_entry" "some" {
  for_each    = { a = "http", b = var.protocol }
  kind        = "service-defaults"
  name        = each.key
  config_json = jsonencode({ Protocol = each.value })
}
resource "consul_intention" "allow" {
  source_name      = "*"
  destination_name = "pay"
  action           = "allow"
}
resource "consul_intention" "deny" {
  source_name      = var.intruder
  destination_name = "pay"
  action           = "deny"
}
resource "consul_config_entry" "whole" {
  kind = "mesh"
  name = "mesh"
}`, "-o", "json")
		Expect(declarations(r.exits(1))).To(ConsistOf(`ServiceDefaults /a {"protocol":"http"}`, "Mesh /mesh {}"))
		Expect(removed(r.Stderr)).To(ConsistOf("consul_config_entry.whole"))
		Expect(r.Stderr).To(And(
			ContainSubstring(`:6: error: consul_config_entry.some["b"]: config_json: each.value cannot be known`),
			ContainSubstring(":8: error: consul_intention.allow: another intention for its destination"),
			ContainSubstring(":14: error: consul_intention.deny: source_name: var.intruder cannot be known"),
			ContainSubstring("terraform show -json | lictor import -f -")))
	})

	DescribeTable("says where Terraform's provider would not send what is written", func(kind, body string, code int, want string) {
		r := importing(fmt.Sprintf("resource \"consul_config_entry%s\" \"a\" {\nname = \"a\"\n%s\n}", kind, body))
		r.exits(code)
		Expect(r.Stderr).To(MatchRegexp(want))
	},
		Entry(nil, "", "kind = \"service-defaults\"\nconfig_json = jsonencode({\nmesh_gateway = { Mode = \"local\" }\n})", 0, `:5: warning: .*meshGateway: .*drops the spelling mesh_gateway`),
		Entry(nil, "", "kind = \"service-defaults\"\nconfig_json = jsonencode({ Namespace = \"shop\" })", 1, `:4: error: .*Namespace: is "shop" here`),
		Entry(nil, "", "kind = \"service-defaults\"\nconfig_json = jsonencode({ ExternalSNI = true })", 1, `:4: error: .*would store true as "1"`),
		Entry(nil, "", "kind = \"service-defaults\"\nprotocol = \"http\"", 1, `:4: error: .*protocol: the resource has no such argument`),
		Entry(nil, "_service_router", "routes {\ndestination {\nrequest_headers {\nset = { a = \"b\" }\n}\n}\n}", 0, `:6: warning: .*send this as add`),
		Entry(nil, "_service_intentions", "sources {\nname = \"b\"\npermissions {\naction = \"deny\"\nhttp {\nheaders {\nname = \"x\"\npresent = true\n}\n}\n}\n}", 0, `:8: warning: .*do not send this`),
		Entry(nil, "_service_resolver", "subsets { name = \"v1\" }\nsubsets { name = \"v1\" }", 1, `:4: error: .*duplicate key`),
	)

	It("keeps a default namespace that is written out", func() {
		r := importing(`
			{"Kind": "service-defaults", "Name": "cart", "Namespace": "shop"}
			{"Kind": "service-defaults", "Name": "ledger", "Namespace": "default"}
			{"Kind": "service-intentions", "Name": "ledger", "Namespace": "default", "Sources": [{"Name": "web", "Namespace": "default", "Action": "deny"}]}
			{"Kind": "service-resolver", "Name": "web", "Failover": {"*": {"Service": "ledger", "Namespace": "default"}}}
			{"Kind": "proxy-defaults", "Name": "global", "Namespace": "default"}`, "-n", "mesh", "-o", "json")
		Expect(declarations(r.exits(0))).To(ConsistOf("ServiceDefaults shop/cart {}", "ServiceDefaults default/ledger {}", "ProxyDefaults mesh/global {}",
			`ServiceIntentions mesh/ledger {"destination":{"name":"ledger","namespace":"default"},"sources":[{"action":"deny","name":"web","namespace":"default"}]}`,
			`ServiceResolver mesh/web {"failover":{"*":{"namespace":"default","service":"ledger"}}}`))
		Expect(r.Stderr).To(ContainSubstring(":5: warning: service-resolver web: names no Consul namespace"))

		mirroring := saved("cluster.yaml", strings.Replace(clusterManifest("default", "http://consul:8500"), "{}", "{}, namespaces: {mirror: true}", 1))
		Expect(shell{stdin: r.Stdout}.lictor("graph", "-f", "-", "-f", mirroring, "ledger").exits(0)).To(HaveSuffix(
			"\nledger\n├── defaults\n└── intentions\n    └── from web: deny\nmesh/web\n└── resolver\n    └── failover → ledger\n"))
	})

	It("fails when there is nothing to import", func() {
		others := folderOf("vpc.tf", `resource "aws_vpc" "a" {}`, "agent.hcl", `datacenter = "dc1"`, "job.hcl", "job \"a\" { x = var.y }", "web.conf", `Kind = "mesh"`)
		for _, r := range []result{
			importing(""), importing(`{"format_version": "1.0"}`), shell{}.lictor("import", "-f", folderOf()), shell{}.lictor("import", "-f", others),
			shell{env: consulEnv(startConsul(testbed.ConsulOptions{}))}.lictor("import", "--from-consul"),
		} {
			Expect(r).To(And(HaveField("Code", 1), HaveField("Stdout", ""), HaveField("Stderr", ContainSubstring("Found nothing to import."))))
		}
		Expect(shell{}.lictor("import", "-f", others).Stderr).To(MatchRegexp(`Skipped 3 documents.* Passed over 1 file .*web.conf`))
	})
})

var _ = Describe("validate on other tools' files", Label("sources"), func() {
	const router = "Kind = \"service-router\"\nName = \"Web\"\nMeta { a = \"b\" }\nRoutes {\n  Destination { ServiceSubset = \"v9\" }\n}\n"
	check := func(namesAndTexts ...string) result {
		folder := folderOf(namesAndTexts...)
		r := shell{}.lictor("validate", "--strict", "-f", folder)
		r.Stdout = strings.ReplaceAll(r.Stdout, folder+"/", "")
		return r
	}

	It("checks them against each other and against manifests, at their own lines", func() {
		defaults := "resource \"consul_config_entry_service_defaults\" \"web\" {\n  name = \"Web\"\n  protocol = \"http\"\n}"
		Expect(check("a.hcl", router, "b.tf", defaults).exits(1)).To(MatchRegexp(`^a.hcl:5: error: service-router Web: routes\[0\].destination.*v9.*\nChecked 2 objects: 1 error, 0 warnings`))
		resolver := object("ServiceResolver", "web", "name: Web, entry: {subsets: {v9: {}}}")
		Expect(check("a.hcl", router, "b.tf", defaults, "c.yaml", resolver).exits(0)).To(Equal("Checked 3 objects: 0 errors, 0 warnings.\n"))

		By("blaming no other entry for one that cannot be read")
		Expect(check("a.hcl", router, "b.tf", strings.Replace(defaults, `"http"`, "var.p", 1), "c.yaml", resolver).exits(1)).To(
			MatchRegexp(`^b.tf:3: error: .*var.p cannot be known: [^(]*\nChecked 3 objects: 1 error`))
	})

	It("keeps Consul's namespaces and partitions apart", func() {
		in := func(scope string) string { return `Kind = "service-defaults" Name = "a" ` + scope }
		check("a.hcl", in(""), "b.hcl", in(`Namespace = "shop"`), "c.hcl", in(`Partition = "east"`)).exits(0)
		Expect(check("a.hcl", in(""), "b.hcl", in(`Namespace = "default" Protocol = "grpc"`)).exits(1)).To(ContainSubstring("declares the same entry differently"))
	})

	It("skips files that hold no entry, but not a slip in a kind", func() {
		Expect(check("a.hcl", `Kind = "mesh"`, "job.hcl", "job \"a\" { x = var.y }", "kustomization.yaml", "kind: Kustomization", "vpc.tf", `resource "aws_vpc" "a" {}`,
			"package.json", `{"name": "a"}`, "route.hcl", `Kind = "http-route"`).exits(0)).To(Equal("Checked 1 object: 0 errors, 0 warnings. Skipped 5 documents of other kinds.\n"))
		Expect(check("a.hcl", `Kind = "service-default"`).exits(1)).To(ContainSubstring("did you mean service-defaults?"))
		Expect(check("a.hcl", "Kind = \"mesh\"\nTLS {").exits(1)).To(HavePrefix("a.hcl:2: error: HCL"))
	})
})
