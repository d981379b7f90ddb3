package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"lictor.dev/lictor/internal/cli/report"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func validate(manifests string, flags ...string) result {
	GinkgoHelper()
	return shell{stdin: manifests}.lictor(append([]string{"validate", "-f", "-"}, flags...)...)
}

// routerWithoutProtocol is valid alone, and Consul refuses it.
var routerWithoutProtocol = object("ServiceRouter", "web", "entry: {}")

var _ = DescribeTable("validate checks owners and grants where the files hold the cluster and the namespaces", func(extra, want string) {
	const cluster = "---\n{apiVersion: lictor.dev/v1beta1, kind: ConsulCluster, metadata: {name: default}, spec: " +
		"{address: 'https://consul', allowedNamespaces: {}, adminNamespaces: {matchLabels: {kubernetes.io/metadata.name: platform}}}}\n"
	result := shell{stdin: cluster + extra}.lictor("validate", "-f", filepath.Join(samples(), "tenants"), "-f", "-")
	Expect(result.exits(min(len(want), 1))).To(ContainSubstring(want))
},
	Entry("the sample", "", ""),
	Entry("another's service", object("ServiceResolver", "shop/pay-db", "entry: {}"), `belongs to namespace "payments"`),
	Entry("a first claim", object("ServiceDefaults", "shop/web", "entry: {}")+object("ServiceResolver", "payments/web", "entry: {}"), "claimed it first"),
	Entry("a namespace that they lack", object("ServiceResolver", "elsewhere/pay-db", "entry: {}"), ""),
	Entry("more than is granted", object("ServiceIntentions", "shop/more",
		"contributeTo: {namespace: payments, name: payments}, entry: {destination: {name: payments}, sources: [{name: shop-cart, action: allow}]}"), "no grant"),
)

var _ = Describe("validate", func() {
	It("passes the samples, and says that it left a subfolder", func() {
		r := shell{}.lictor("validate", "-f", samples())
		Expect(r.exits(0)).To(MatchRegexp(`^Checked \d+ objects: 0 errors, 0 warnings.\n$`))
		Expect(r.Stderr).To(ContainSubstring("-R"))
	})

	DescribeTable("gives the line, the field and the cause",
		func(manifests, want string) {
			Expect(validate(manifests).exits(1)).To(ContainSubstring("<stdin>:" + want))
		},
		Entry("an unknown field", object("ServiceDefaults", "web", "entry: {protcol: http}"),
			"5: error: ServiceDefaults web: spec.entry.protcol: unknown field; did you mean protocol?"),
		Entry("a v1alpha1 spec in v1beta1", object("ServiceDefaults", "web", "protocol: http"),
			"5: error: ServiceDefaults web: spec.protocol: unknown field; indent it under entry"),
		Entry("a duration of 2", object("ServiceResolver", "web", "entry: {\n  connectTimeout: 2}"),
			`6: error: ServiceResolver web: spec.entry.connectTimeout: must be a string, not a number: a duration needs a unit, such as "2s"`),
		Entry("a word that YAML reads as a boolean", object("ServiceResolver", "web", "entry: {defaultSubset: no}"),
			`5: error: ServiceResolver web: spec.entry.defaultSubset: must be a string, not a boolean; write "no" in quotes`),
		Entry("an octal number", object("ServiceDefaults", "web", "entry: {maxInboundConnections: 0100}"),
			"5: error: ServiceDefaults web: spec.entry.maxInboundConnections: a leading zero makes 0100 octal, which is 64"),
		Entry("a duplicate key", object("ServiceDefaults", "web", "entry: {protocol: http,\n  protocol: tcp}"),
			"6: error: ServiceDefaults web: spec.entry.protocol: duplicate key, first given on line 5"),
		Entry("a rule, in the version written", "apiVersion: lictor.dev/v1alpha1\nkind: ServiceDefaults\nmetadata: {name: web}\nspec:\n  protocol: htpp\n",
			"5: error: ServiceDefaults web: spec.protocol: Unsupported value"),
		Entry("a mistyped kind", object("ServiceDefault", "web", ""), `3: error: ServiceDefault web: kind: Lictor has no kind "ServiceDefault"; did you mean ServiceDefaults?`),
		Entry("a mistyped group", strings.Replace(routerWithoutProtocol, "lictor.dev", "lictor.io", 1), "2: error: ServiceRouter web: apiVersion: must be lictor.dev/v1beta1"),
		Entry("a need of another entry", routerWithoutProtocol, "5: error: ServiceRouter web: spec.entry: service web needs an HTTP protocol"),
		Entry("a missing subset", object("ServiceResolver", "web", "entry: {\n  redirect: {service: db, serviceSubset: v9}}"), "6: error: ServiceResolver web: spec.entry.redirect"),
		Entry("a second claim", object("ServiceDefaults", "a/web", "entry: {}")+object("ServiceDefaults", "b/other", "name: WEB, entry: {}"),
			"10: error: ServiceDefaults b/other: spec.name: service-defaults/WEB is already claimed by ServiceDefaults a/web (<stdin>:2)"),
		Entry("one object twice", object("Mesh", "mesh", "entry: {}")+object("Mesh", "mesh", "entry: {}"), "9: error: Mesh mesh: metadata.name: declared twice"),
		Entry("an Application's entry", object("Application", "shop", "syncPolicies: [{name: all, entries: [\n  {kind: ServiceRouter, name: web, entry: {}}]}]"),
			"6: error: Application shop: spec.syncPolicies[0].entries[0].entry: service web needs an HTTP protocol"),
	)

	It("checks each target's entries together, and apart from other targets'", func() {
		protocol := func(name, target string) string {
			return object("ServiceDefaults", name, "name: web, entry: {protocol: http}, target: "+target)
		}
		router := object("ServiceRouter", "web", "entry: {}, target: {fleet: prod, clusterSelector: {matchLabels: {ring: canary}}}")
		validate(protocol("one", "{cluster: a}") + protocol("two", "{cluster: b}")).exits(0)
		validate(router + protocol("one", "{fleet: prod}")).exits(0)
		validate(router + protocol("one", "{fleet: test}")).exits(1)
		validate(router + protocol("one", "{cluster: a}") +
			object("ConsulCluster", "a, labels: {lictor.dev/fleet: prod, ring: canary}", "address: 'https://consul.example.com', allowedNamespaces: {}")).exits(0)
	})

	It("allows one name in two namespaces where the cluster mirrors them", func() {
		twice := object("ServiceDefaults", "a/web", "entry: {}") + object("ServiceDefaults", "b/web", "entry: {}")
		validate(twice).exits(1)
		validate(twice + object("ConsulCluster", "default", "address: 'https://consul.example.com', allowedNamespaces: {}, namespaces: {mirror: true}")).exits(0)
	})

	It("does not blame the entries that lean on a faulty one", func() {
		Expect(validate(object("ServiceDefaults", "web", "entry: {protcol: http}") + routerWithoutProtocol).exits(1)).To(ContainSubstring(": 1 error,"))
	})

	It("has --partial for part of a mesh, and --strict for warnings", func() {
		Expect(validate(routerWithoutProtocol, "--partial").exits(0)).To(ContainSubstring("0 errors, 1 warning."))
		validate(routerWithoutProtocol, "--partial", "--strict").exits(1)
	})

	It("says when it found nothing to check", func() {
		others := "apiVersion: v1\nkind: ConfigMap\ndata: {a: 1, a: 2}\n---\napiVersion: consul.hashicorp.com/v1alpha1\nkind: Mesh\n"
		Expect(validate(others).exits(0)).To(MatchRegexp("^Found nothing to check.*Skipped 2 documents.*`lictor import` can convert 1"))
		validate(others, "--strict").exits(1)
	})

	It("exits 2 when it cannot run", func() {
		for _, args := range [][]string{{"validate"}, {"validate", "-f", "absent.yaml"}, {"validate", "a.yaml"}, {"validate", "-f", "-", "-o", "xml"}, {"valid"}} {
			Expect(shell{}.lictor(args...)).To(And(HaveField("Code", 2), HaveField("Stderr", HavePrefix("error: "))), "%v", args)
		}
	})

	It("reports the same in JSON for a file as Windows saves it", func() {
		clean := validate(routerWithoutProtocol, "-o", "json").exits(1)
		var printed struct{ Findings report.Findings }
		Expect(json.Unmarshal([]byte(clean), &printed)).To(Succeed())
		Expect(printed.Findings).To(ConsistOf(And(HaveField("Line", 5), HaveField("Field", "spec.entry"), HaveField("Severity", report.Error))))
		windows := Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(routerWithoutProtocol, "\n", "\r\n")))
		Expect(validate(windows, "-o", "json").exits(1)).To(Equal(clean))
	})

	It("works as a kubectl plugin, with completion", func() {
		folder := GinkgoT().TempDir()
		for _, name := range []string{"kubectl-lictor", "kubectl_complete-lictor"} {
			Expect(os.Symlink(Must(testbed.Build("lictor")), filepath.Join(folder, name))).To(Succeed())
		}
		user, kubectl := shell{env: []string{"PATH=" + folder}, stdin: routerWithoutProtocol}, Must(testbed.Tool("kubectl"))
		Expect(user.run(kubectl, "lictor", "validate", "-f", "-").exits(1)).To(ContainSubstring("needs an HTTP protocol"))
		Expect(user.run(kubectl, "lictor", "--help").exits(0)).To(ContainSubstring("kubectl lictor [command]"))
		Expect(user.run(kubectl, "__complete", "lictor", "graph", "-o", "").exits(0)).To(HavePrefix("tree\nmermaid\ndot\n"))
	})
})
