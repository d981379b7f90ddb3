package cli_test

import (
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
)

func importing(text string, flags ...string) result {
	GinkgoHelper()
	return shell{stdin: text}.lictor(append([]string{"import", "-f", "-"}, flags...)...)
}

func entryFiles() string { return Must(filepath.Abs("testdata/entries")) }

var _ = Describe("import", func() {
	It("carries a live consul-k8s object's spec as typed, and none of its state", func() {
		r := importing(`
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
- apiVersion: consul.hashicorp.com/v1alpha1
  kind: ServiceResolver
  metadata:
    name: web
    namespace: shop
    uid: 0c1f2f3e-0000-4000-8000-000000000000
    resourceVersion: "12"
    creationTimestamp: 2026-01-02T03:04:05Z
    finalizers: [finalizers.consul.hashicorp.com, example.com/hold]
    labels: {team: shop}
    annotations: {consul.hashicorp.com/migrate-entry: "true", kubectl.kubernetes.io/last-applied-configuration: "{}", note: "on"}
  spec: {connectTimeout: 180s, subsets: {v1: {onlyPassing: false}}}
  status: {conditions: [{type: Synced, status: "True"}]}
`, "--target-fleet", "prod", "--deletion-policy", "Orphan")
		Expect(r.exits(0)).To(Equal(`---
apiVersion: lictor.dev/v1beta1
kind: ServiceResolver
metadata:
  annotations:
    note: "on"
  labels:
    team: shop
  name: web
  namespace: shop
spec:
  adopt: IfEqual
  deletionPolicy: Orphan
  entry:
    connectTimeout: 180s
    subsets:
      v1:
        onlyPassing: false
  target:
    fleet: prod
`))
		Expect(r.Stderr).To(And(ContainSubstring("finalizer example.com/hold is not carried"), ContainSubstring("Imported 1 entry. Skipped 1 document")))
	})

	It("says so when a manifest's own deletion policy outweighs the flag", func() {
		const stored = "{apiVersion: lictor.dev/v1beta1, kind: ServiceDefaults, metadata: {name: web}, spec: {deletionPolicy: Delete, entry: {}}}"
		r := importing(stored, "--deletion-policy", "Orphan")
		Expect(r.exits(0)).To(ContainSubstring("deletionPolicy: Delete"))
		Expect(r.Stderr).To(ContainSubstring("warning: ServiceDefaults web: keeps its own deletionPolicy, Delete, and not Orphan"))
		Expect(importing(stored).Stderr).NotTo(ContainSubstring("warning"))
	})

	It("gives each forbidden name an object of its own, whatever else is imported with it", func() {
		entry := func(name string) string { return `{"Kind": "service-defaults", "Name": "` + name + `"}` }
		alone := importing(entry("Web_API")).exits(0)
		Expect(alone).To(MatchRegexp(`name: web-api-[0-9a-f]{8}\n(?s:.*)  name: Web_API\n`))
		all := importing(entry("web-api") + entry("web api") + entry("Web_API") + entry("web.API") + entry("日本") + entry("中文") + entry("a/b")).exits(0)
		Expect(all).To(ContainSubstring(alone))
		Expect(validate(all).exits(0)).To(HavePrefix("Checked 7 objects"))
	})

	It("leaves its own output as it is", func() {
		once := shell{}.lictor("import", "-f", entryFiles())
		Expect(once.Stderr).To(MatchRegexp(`2-defaults.json:5: warning: .*Meta.*team`))
		Expect(importing(once.exits(0)).exits(0)).To(Equal(once.Stdout))
		validate(shell{}.lictor("import", "-f", entryFiles(), "-o", "json").exits(0)).exits(0)
	})

	DescribeTable("leaves out, and names, what it cannot carry",
		func(text, want string) {
			r := importing(text)
			Expect(r.exits(1)).To(BeEmpty())
			Expect(r.Stderr).To(And(MatchRegexp(want), ContainSubstring("Left out 1.")))
		},
		Entry("an unknown key", "Kind = \"service-router\"\nName = \"a\"\nRoutes {\n  Destination {\n    Retries = 3\n  }\n}", `:5: error: .*routes\[0\].destination.Retries: Lictor has no such field`),
		Entry("a duration of 2", "Kind = \"service-resolver\"\nName = \"a\"\nConnectTimeout = 2", `:3: error: .*nanoseconds; a duration needs a unit`),
		Entry("a key in two spellings", "Kind = \"service-resolver\"\nName = \"a\"\nDefaultSubset = \"a\"\ndefault_subset = \"b\"", `:4: error: .*duplicate key, first given on line 3`),
		Entry("a block twice", "Kind = \"service-defaults\"\nName = \"a\"\nMeshGateway {}\nMeshGateway {}", `:4: error: .*duplicate block`),
		Entry("a value of the wrong type", `{"Kind": "service-defaults", "Name": "a", "MaxInboundConnections": "many"}`, `:1: error: .*cannot hold "many"`),
		Entry("a kind that Lictor lacks", `{"Kind": "api-gateway", "Name": "a"}`, `not a kind that Lictor manages`),
		Entry("a consul-k8s kind that is no entry", "apiVersion: consul.hashicorp.com/v1alpha1\nkind: PeeringAcceptor\n", `:1: error: PeeringAcceptor: .*left out`),
	)

	It("reports two different declarations of one entry", func() {
		r := importing(`{"Kind": "service-defaults", "Name": "a"}` + "\n" + `{"Kind": "service-defaults", "Name": "A", "Protocol": "http"}`)
		Expect(r).To(And(HaveField("Code", 1), HaveField("Stderr", ContainSubstring(":2: error: service-defaults A: <stdin>:1 declares the same entry differently"))))
	})
})
