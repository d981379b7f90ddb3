package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("with the operator", Ordered, func() {
	var k *testbed.Kubernetes
	var consul *testbed.Consul
	var user shell

	BeforeAll(func() {
		k, consul = startKubernetes(testbed.KubernetesOptions{Admission: true}), startConsul(testbed.ConsulOptions{})
		Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
		applySoon(k, clusterManifest("default", consul.Address))
		user = shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
	})
	synced := func() {
		GinkgoHelper()
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
	}
	applied := func(manifests string) {
		GinkgoHelper()
		Must(k.Apply(manifests))
		synced()
	}
	AfterEach(func() {
		if len(Must(reasons(k.Client))) == 0 {
			return
		}
		Must(k.Kubectl("delete", "-A", "--all", "serviceintentions,exportedservices,terminatinggateways,ingressgateways,servicerouters,"+
			"servicesplitters,serviceresolvers,servicedefaults,proxydefaults,meshes", "--timeout=2m"))
	})
	writeByHand := func(files ...string) {
		for _, file := range files {
			user.run(Must(testbed.Tool("consul")), "config", "write", file).exits(0)
		}
	}

	It("importing a live Consul and applying the result adopts every entry, changing only the owner mark", func() {
		files := Must(filepath.Glob(filepath.Join(entryFiles(), "*")))
		writeByHand(files...)
		before := content(consul)
		Expect(before).To(HaveLen(len(files)))

		manifests := user.lictor("import", "--from-consul").exits(0)
		Expect(user.with(manifests).lictor("diff", "-f", "-").exits(1)).To(MatchRegexp(`^(~ \S+ \(.*\): adopt, changing only the owner mark\n)+$`))
		applied(manifests)
		Expect(content(consul)).To(Equal(before))
		Expect(stored(consul)).To(HaveEach(HaveKeyWithValue("Meta", And(HaveKey("lictor.dev/owner"), Not(HaveKey("consul.hashicorp.com/source-datacenter"))))))

		By("importing the files gives what Consul made of them")
		Expect(user.with(user.lictor("import", "-f", entryFiles()).exits(0)).lictor("diff", "-f", "-").exits(0)).To(BeEmpty())
	})

	It("diff foretells, field by field, what applying does", func() {
		defaults := func(spec string) string { return object("ServiceDefaults", "web", spec) }
		diff := func(manifests string) result { return user.with(manifests).lictor("diff", "-f", "-") }

		first := defaults("entry: {protocol: http, maxInboundConnections: 5}")
		Expect(diff(first).exits(1)).To(Equal("+ service-defaults/web (<stdin>:2): create\n    + maxInboundConnections: 5\n    + protocol: \"http\"\n"))
		applied(first)
		Expect(diff(defaults("entry: {protocol: HTTP, maxInboundConnections: 5, meshGateway: {}}")).exits(0)).To(BeEmpty())
		Expect(diff(defaults("entry: {protocol: grpc}")).exits(1)).To(Equal(
			"~ service-defaults/web (<stdin>:2): update\n    - maxInboundConnections: 5\n    - protocol: \"http\"\n    + protocol: \"grpc\"\n"))
		Expect(diff(defaults("name: renamed, entry: {}")).exits(1)).To(MatchRegexp(`(?s)\+ service-defaults/renamed .*\n- service-defaults/web .*: delete`))
		Expect(diff(defaults("suspend: true, entry: {}")).exits(1)).To(ContainSubstring("held back, Suspended"))

		applied(object("ServiceRouter", "web", "entry: {}"))
		Expect(diff(defaults("entry: {protocol: tcp}")).exits(1)).To(MatchRegexp("held back, BlockedByDependent: service-router/web would break"))
		rival := object("ServiceDefaults", "elsewhere/web", "entry: {}")
		Expect(diff(rival).exits(1)).To(ContainSubstring("held back, Conflict: service-defaults/web is claimed by ServiceDefaults default/web"))
		withoutKubernetes := shell{env: append(slices.Clone(user.env), "KUBECONFIG="+os.DevNull)}
		Expect(withoutKubernetes.with(rival).lictor("diff", "-f", "-").exits(1)).To(ContainSubstring("held back, NotOwned"))
		Expect(diff(defaults("entry: {protocol: htpp}"))).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("<stdin>:5: error"))))
		Expect(user.with(first).lictor("diff", "-f", "-", "--consul-address", fmt.Sprint("127.0.0.1:", Must(testbed.FreePort()))).Code).To(Equal(2))
	})

	It("diff prints the steps in order, and marks those that interrupt traffic", func() {
		mesh := func(protocol, metadata string, first int) string {
			return object("ServiceDefaults", "a", "entry: {protocol: "+protocol+"}") + object("ServiceDefaults", "b", "entry: {protocol: "+protocol+"}") +
				object("ServiceResolver", "a"+metadata, "entry: {redirect: {service: b}}") +
				object("ServiceResolver", "b", fmt.Sprintf("entry: {subsets: {v%d: {}}}", first)) +
				object("ServiceSplitter", "b", fmt.Sprintf("entry: {splits: [{weight: 100, serviceSubset: v%d}]}", first))
		}
		steps := func(manifests string) []string {
			printed := regexp.MustCompile(` \(<stdin>:\d+\)|(?m)^    .*\n`).ReplaceAllString(user.with(manifests).lictor("diff", "-f", "-").exits(1), "")
			return strings.Split(strings.TrimSpace(printed), "\n")
		}
		applied(mesh("http", "", 1))
		Expect(steps(mesh("http", "", 2))).To(HaveExactElements(
			"~ service-resolver/b: bridge, to a form between the old and the new", "~ service-splitter/b: update", "~ service-resolver/b: update"))
		Expect(steps(mesh("grpc", "", 1))).To(HaveEach(MatchRegexp("held back, .*lictor.dev/allow-unlink.*ServiceResolver default/a$")))
		Expect(steps(mesh("grpc", allowUnlink, 1))).To(HaveExactElements(
			"! service-resolver/a: unlink for a moment, which interrupts traffic",
			"~ service-defaults/a: update", "~ service-defaults/b: update", HavePrefix("~ service-resolver/a: ")))

		By("a group that lacks consent holds up no other")
		other := strings.NewReplacer(": a", ": c", ": b", ": d")
		applied(other.Replace(mesh("http", "", 1)))
		Expect(steps(mesh("grpc", allowUnlink, 1) + other.Replace(mesh("grpc", "", 1)))).To(ContainElements(
			"~ service-defaults/a: update", MatchRegexp("service-defaults/c: .*held back, .*ServiceResolver default/c$")))
	})

	It("approve carries out the held removal that it shows, and no other", func() {
		const count = 11
		all := func(prefix string) (manifests string) {
			for i := range count {
				manifests += object("ServiceDefaults", fmt.Sprint("s", i), fmt.Sprintf("name: %s%d, entry: {}", prefix, i))
			}
			return manifests
		}
		Must(k.Kubectl("patch", "consulcluster", "default", "--type=merge", "-p", `{"spec": {"removalGuard": {"maxPercent": 10}}}`))
		applied(all("old"))
		Expect(user.lictor("approve", "default").Code).To(Equal(2))
		Must(k.Apply(all("new")))
		shown := func() string { return user.lictor("approve", "default", "--dry-run").Stdout }
		// The total is that of the moment when the hold began, so it may lack some of the new entries.
		Eventually(shown).Should(And(MatchRegexp(`removes 11 of \d+ entries`), ContainSubstring("service-defaults/old10")))
		id := strings.Fields(shown())[0]
		Expect(user.lictor("approve", "default", id+"0")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring(id))))
		asked := user.lictor("approve", "default")
		Expect(asked).To(And(HaveField("Code", 2), HaveField("Stdout", ContainSubstring("old10")), HaveField("Stderr", ContainSubstring("Approve?"))))
		Eventually(stored).WithArguments(consul).Should(HaveLen(2 * count))
		user.lictor("approve", "default", id).exits(0)
		synced()
		Expect(stored(consul)).To(HaveLen(count))
	})

	It("diff keeps the sources that other teams contribute", func() {
		owner := object("ServiceIntentions", "db", "shareWith: {namespaceSelector: {}}, entry: {destination: {name: db}, sources: [{name: api, action: allow}]}")
		guest := func(source string) string {
			return object("ServiceIntentions", "guest", "contributeTo: {name: db}, entry: {destination: {name: db}, sources: [{name: "+source+", action: allow}]}")
		}
		applied(owner + guest("reports"))
		Expect(user.with(owner).lictor("diff", "-f", "-").exits(0)).To(BeEmpty())
		Expect(user.with(guest("audit")).lictor("diff", "-f", "-").exits(1)).To(And(
			ContainSubstring(`+ sources[audit].action: "allow"`), ContainSubstring(`- sources[reports].action`), Not(ContainSubstring("sources[api]"))))
	})

	It("graph draws the cluster as it draws the files, and marks what is not Ready", func() {
		Must(k.Kubectl("apply", "-f", samples()))
		synced()
		Expect(user.lictor("graph").exits(0)).To(Equal(user.lictor("graph", "-f", samples()).exits(0)))

		By("what kubectl get prints, in either version, is as good as the files")
		for _, format := range []string{"yaml", "json"} {
			live := user.with(Must(k.Kubectl("get", "-f", samples(), "-o", format, "--show-managed-fields")))
			Expect(live.lictor("validate", "-f", "-").exits(0)).To(Equal(user.lictor("validate", "-f", samples()).Stdout))
			Expect(live.lictor("diff", "-f", "-").exits(0)).To(BeEmpty())
		}

		Must(k.Apply(object("ServiceSplitter", "db", "entry: {splits: [{weight: 100}]}")))
		Eventually(func() string { return user.lictor("graph", "db").exits(0) }).Should(MatchRegexp(`db\n└── splitter  ✗ NOT READY WaitingForDependency: .*\n    └── 100% → db\n$`))
	})

	DescribeTable("validate agrees with the API server",
		func(kind, name, spec string) {
			manifest := object(kind, name, spec)
			_, refusal := k.Apply(manifest, "--dry-run=server")
			checked := validate(manifest, "--partial")
			want := 0
			if refusal != nil {
				want = 1
			}
			Expect(checked.Code).To(Equal(want), "server: %v\nvalidate: %s", refusal, checked.Stdout)
		},
		EntryDescription("%s %s {%s}"),
		Entry(nil, "ServiceDefaults", "a", "entry: {protocol: null, maxInboundConnections: 2.0}"),
		Entry(nil, "ServiceDefaults", "a", "entry: {maxInboundConnections: 2.5}"),
		Entry(nil, "ServiceDefaults", "a", "entry: {maxInboundConnections: '2'}"),
		Entry(nil, "ServiceDefaults", "a", "entry: {Protocol: http}"),
		Entry(nil, "ServiceDefaults", "a", "entry: null"),
		Entry(nil, "ServiceDefaults", "a", "entry: {}, suspend: yes"),
		Entry(nil, "ServiceDefaults", "a", "entry: {}, adopt: always"),
		Entry(nil, "ServiceDefaults", "A", "entry: {}"),
		Entry(nil, "ServiceDefaults", "a, labels: {version: 1}", "entry: {}"),
		Entry(nil, "ServiceDefaults", "a, labels: {lictor.dev/delete-protection: always}", "entry: {}"),
		Entry(nil, "ServiceDefaults", "a, label: {}", "entry: {}"),
		Entry(nil, "ServiceRouter", "a", "entry: {routes: [null]}"),
		Entry(nil, "ProxyDefaults", "global", "entry: {config: {any: [thing, {at: all}]}}"),
		Entry(nil, "ProxyDefaults", "global", "entry: {config: text}"),
		Entry(nil, "ProxyDefaults", "other", "entry: {}"),
		Entry(nil, "ConsulCluster", "b", "address: 'https://127.0.0.1:1'"),
		Entry(nil, "ConsulCluster", "b", "address: 'ftp://127.0.0.1', allowedNamespaces: {}"),
		Entry(nil, "Fleet", "b", ""),
		Entry(nil, "WebhookPolicy", "default", "defaults: {timeoutSeconds: 31}"),
		Entry(nil, "WebhookPolicy", "default", "resources: {pod: {}}"),
		Entry(nil, "Application", "b", "syncPolicies: [{name: a, entries: [{kind: ServiceDefaults, name: a, entry: {protocol: http}}]}]"),
		Entry(nil, "Application", "b", "syncPolicies: [{name: a, entries: [{kind: ServiceDefaults, name: a, entry: {protcol: http}}]}]"),
	)
})
