package sync_test

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

// policy returns a sync policy for one ring of the fleet. Its fields follow the selector.
func policy(name, ring, fields string) string {
	return fmt.Sprintf("{name: %s, destination: {clusterSelector: {matchLabels: {ring: %s}}}, %s}", name, ring, fields)
}

func shop(protocol string, more ...string) string {
	return "entries: [" + strings.Join(append(more, "{kind: ServiceDefaults, name: shop, entry: {protocol: "+protocol+"}}"), ", ") + "]"
}

const shopRouter = "{kind: ServiceRouter, name: shop, entry: {routes: [{}]}}"

func policies(list ...string) string { return "syncPolicies: [" + strings.Join(list, ", ") + "]" }

func application(list ...string) object {
	return manifest("Application", "shop", "destination: {fleet: prod}\n"+policies(list...))
}

func (o object) revise(list ...string) object {
	GinkgoHelper()
	return o.patch("spec: {" + policies(list...) + "}")
}

// deleteChildren deletes an Application's objects by hand, and waits until each is gone or made again.
// The wait of older kubectl releases can mistake the new object for the old one, and never end.
func deleteChildren(resources string) {
	GinkgoHelper()
	Expect(kube.Kubectl("delete", resources, "-n", ns, "--all", "--wait=false")).To(ContainSubstring("deleted"))
	Eventually(kube.Kubectl).WithArguments("get", resources, "-n", ns, "-o", "jsonpath={..deletionTimestamp}").Should(BeEmpty())
}

var _ = Describe("An Application", func() {
	var p prod
	BeforeEach(func() { p = formProd() })
	AfterEach(func() {
		for _, s := range append(spares, mesh) {
			Expect(s.proxy.Refused()).To(BeEmpty())
		}
	})

	It("rolls out in stages, through minReadySeconds and a manual gate", func() {
		app := application(policy("canary", "canary", "minReadySeconds: 3600, "+shop("http")), policy("main", "main", shop("http"))).create()
		app.reaches(v1beta1.ReasonProgressing, "stage canary", "minReadySeconds")
		Consistently(protocols("shop")).Should(Equal("http - -"))
		app.revise(policy("canary", "canary", "minReadySeconds: 2, "+shop("http")), policy("main", "main", shop("http"))).synced()
		Expect(protocols("shop")()).To(Equal("http http http"))

		app.revise(policy("canary", "canary", shop("grpc")), policy("main", "main", "suspend: true, "+shop("grpc")))
		app.reaches(v1beta1.ReasonSuspended, "stage main")
		Expect(kube.Kubectl("get", "applications", "-n", ns)).To(MatchRegexp(`shop +False +1/2 +Suspended +\S+ +stage main: suspended`))
		By("the revision before stays in force behind the gate")
		spares[0].remove("service-defaults/shop")
		Eventually(protocols("shop")).Should(Equal("grpc http http"))
		app.revise(policy("canary", "canary", shop("grpc")), policy("main", "main", shop("grpc"))).synced()
		Expect(protocols("shop")()).To(Equal("grpc grpc grpc"))
	})

	It("halts on a canary that fails, or that selects no cluster", func() {
		mesh.put("{Kind: service-defaults, Name: shop, Protocol: tcp}")
		app := application(policy("canary", "nowhere", shop("http")), policy("main", "main", shop("http"))).create()
		app.reaches(v1beta1.ReasonClusterUnavailable, "stage canary", "no member")
		app.revise(policy("canary", "canary", shop("http")), policy("main", "main", shop("http")))
		app.reaches(v1beta1.ReasonNotOwned, "stage canary", "ServiceDefaults shop on cluster default")
		Consistently(protocols("shop")).Should(Equal("tcp - -"))
		mesh.remove("service-defaults/shop")
		app.synced()
	})

	It("prunes entries, policies and finally everything, in a safe order", func() {
		app := application(policy("canary", "canary", shop("http", shopRouter)), policy("main", "main", shop("http", shopRouter))).create().synced()
		app.revise(policy("canary", "canary", shop("http"))).synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop"))
		Expect(protocols("shop")()).To(Equal("http - -"))
		app.revise(policy("canary", "canary", shop("http", shopRouter, "{kind: ServiceDefaults, name: kept, deletionPolicy: Orphan, entry: {}}"))).synced()
		app.delete().gone()
		Expect(mesh.all()).To(ConsistOf("service-defaults/kept"))
	})

	It("prunes what a new revision cannot be written without", func() {
		app := application(policy("canary", "canary", shop("http", shopRouter)), policy("main", "main", shop("http", shopRouter))).create().synced()
		app.revise(policy("canary", "canary", shop("tcp")), policy("main", "main", "suspend: true, "+shop("tcp"))).reaches(v1beta1.ReasonSuspended)
		Expect(protocols("shop")()).To(Equal("tcp http http"))
		Expect(spares[0].all()).To(HaveLen(2))
	})

	It("prunes from a halted stage only what blocks a write, and only if that is enough", func() {
		const unrelated = "{kind: ServiceIntentions, name: db, entry: {sources: [{name: shop, action: allow}]}}"
		const splitter = "{kind: ServiceSplitter, name: shop, entry: {splits: [{weight: 100}]}}"
		before := shop("http", shopRouter, splitter, unrelated)
		app := application(policy("canary", "canary", before), policy("main", "main", before)).create().synced()
		mesh.put("{Kind: ingress-gateway, Name: edge, Listeners: [{Port: 80, Protocol: http, Services: [{Name: shop}]}]}")
		awaitSeen("IngressGateway", "edge")
		app.revise(policy("canary", "canary", shop("tcp")), policy("main", "main", "suspend: true, "+shop("tcp"))).reaches(v1beta1.ReasonBlockedByDependent)
		nothingDeleted()

		mesh.remove("ingress-gateway/edge")
		app.reaches(v1beta1.ReasonSuspended)
		mesh.stillness()
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop"))
		Expect(mesh.proxy.Deletes()).To(HaveLen(3))
		Expect(spares[0].all()).To(HaveLen(4))

		By("a revert brings it back")
		app.revise(policy("canary", "canary", before), policy("main", "main", before)).synced()
		Expect(mesh.all()).To(HaveLen(4))
	})

	It("keeps its entries on the clusters that a policy leaves until the rollout is complete, and for good if it selects none", func() {
		const other = "entries: [{kind: ServiceDefaults, name: other, entry: {}}]"
		app := application(policy("first", "canary", shop("http")), policy("last", "main", other)).create().synced()
		typo := application(policy("first", "cnary", shop("http")), policy("last", "main", other))
		Expect(typo.apply()).To(containing("Warning", "stage first: no member"))
		app.reaches(v1beta1.ReasonClusterUnavailable, "no member")
		app.revise(policy("first", "main", shop("http")), policy("last", "main", "suspend: true, "+other)).reaches(v1beta1.ReasonSuspended)
		nothingDeleted()
		app.revise(policy("first", "main", shop("http")), policy("last", "main", other)).synced()
		Eventually(protocols("shop")).Should(Equal("- http http"))
	})

	It("goes with its namespace, and takes its entries along", func() {
		var namespaces []string
		for i := range 4 {
			entries := strings.ReplaceAll(shop("http", shopRouter), "shop", fmt.Sprint("shop", i))
			app := application(policy("canary", "canary", entries), policy("main", "main", entries)).in(newNamespace(nil)).create().synced()
			namespaces = append(namespaces, app.GetNamespace())
		}
		for _, name := range namespaces {
			deleteNamespace(name)
		}
		Eventually(kube.Kubectl).WithArguments("get", "--ignore-not-found", "namespace", namespaces[0], namespaces[1], namespaces[2], namespaces[3]).Should(BeEmpty())
		Expect(slices.Concat(mesh.all(), spares[0].all(), spares[1].all())).To(BeEmpty())
	})

	DescribeTable("removes the entries of objects that were deleted before", func(takeBack func(object)) {
		app := application(policy("canary", "canary", shop("http", shopRouter))).create().synced()
		app.revise(policy("canary", "canary", "suspend: true, "+shop("http", shopRouter))).reaches(v1beta1.ReasonSuspended)
		deleteChildren("servicedefaults,servicerouters")
		restartOperator()
		nothingDeleted()
		takeBack(app)
		Eventually(mesh.all).Should(BeEmpty())
		Eventually(app.state).Should(Or(Equal("gone"), HavePrefix("Synced")))
	},
		Entry("when it is deleted", func(app object) { app.delete() }),
		Entry("when its namespace is", func(object) { deleteNamespace(ns) }),
		Entry("when it drops them", func(app object) { app.revise(policy("canary", "canary", "entries: []")) }),
		Entry("also once a renamed policy has taken them over", func(app object) {
			app.revise(policy("first", "canary", shop("grpc", shopRouter))).synced()
			nothingDeleted()
			app.delete()
		}),
		Entry("also once it has made them again", func(app object) {
			app.revise(policy("canary", "canary", shop("http", shopRouter))).synced().delete()
		}),
	)

	It("never takes an entry out of Consul to move it", func() {
		app := application(policy("canary", "canary", shop("http")), policy("main", "main", shop("grpc"))).create().synced()
		By("a cluster changes ring")
		p.east.patch("metadata: {labels: {ring: canary}}")
		Eventually(protocols("shop")).Should(Equal("http http grpc"))
		By("a policy is renamed")
		app.revise(policy("first", "canary", shop("http")), policy("main", "main", shop("grpc"))).synced()
		By("two policies swap their clusters, the second behind a gate")
		app.revise(policy("first", "main", shop("http")), policy("main", "canary", "suspend: true, "+shop("grpc"))).reaches(v1beta1.ReasonSuspended)
		Expect(protocols("shop")()).To(Equal("http http http"))
		app.revise(policy("first", "main", shop("http")), policy("main", "canary", shop("grpc"))).synced()
		Expect(protocols("shop")()).To(Equal("grpc grpc http"))
		By("the entry moves to a later policy")
		app.revise(policy("first", "main", "entries: []"), policy("main", "canary", shop("grpc")), policy("last", "main", shop("http2"))).synced()
		Expect(protocols("shop")()).To(Equal("grpc grpc http2"))
		By("one of its objects is deleted by hand")
		Expect(kube.Kubectl("delete", "servicedefaults", "-n", ns, "-l", "lictor.dev/sync-policy=last", "--wait=false")).To(ContainSubstring("deleted"))
		Consistently(protocols("shop")).Should(Equal("grpc grpc http2"))
		app.synced()
		nothingDeleted()
	})

	It("reports Conflict where two policies, or another object, claim one entry on one cluster", func() {
		app := application(policy("one", "main", shop("http")), policy("two", "main", shop("grpc"))).create()
		app.reaches(v1beta1.ReasonConflict, "one and two", "service-defaults/shop")
		Expect(protocols("shop")()).To(Equal("- - -"))
		defaults("shop", "protocol: tcp", "target: {cluster: east}").create().synced()
		app.revise(policy("one", "main", shop("http"))).reaches(v1beta1.ReasonConflict, ns+"/shop")
	})

	It("goes to the default cluster where no fleet is named, and waits for a fleet that is missing", func() {
		manifest("Application", "plain", policies("{name: all, "+shop("http")+"}")).create().synced()
		Expect(protocols("shop")()).To(Equal("http - -"))
		app := manifest("Application", "early", policies("{name: all, destination: {fleet: later}, "+shop("grpc")+"}"))
		Expect(app.apply()).To(containing("Warning", `Fleet "later" does not exist`))
		app.reaches(v1beta1.ReasonClusterUnavailable, `Fleet "later" does not exist`)
		manifest("Fleet", "later", "").create()
		p.west.patch("metadata: {labels: {lictor.dev/fleet: later}}")
		app.synced()
	})

	It("is refused with every error and its path, on create and on update", func() {
		bad := []string{
			"{name: a, destination: {fleet: other}, entries: [{kind: ServiceDefaults, name: x, entry: {protocol: htpp, protcol: http}}]}",
			"{name: a, entries: [{kind: Service, name: x, entry: {}}, {kind: ServiceResolver, name: x, entry: {connectTimeout: 2}}]}",
		}
		want := []string{
			"spec.syncPolicies[0].destination.fleet", "spec.syncPolicies[0].entries[0].entry.protocol", "spec.syncPolicies[0].entries[0].entry.protcol",
			"spec.syncPolicies[1].name", "spec.syncPolicies[1].entries[0].kind", "spec.syncPolicies[1].entries[1].entry.connectTimeout",
		}
		Expect(faults(application(bad...).try())).To(ConsistOf(want))
		Expect(faults(application(policy("a", "main", shop("http"))).create().tryPatch("spec: {" + policies(bad...) + "}"))).To(ConsistOf(want))
	})

	It("gives no rights of its own", func() {
		user, grant := newUser()
		grant(may("create", "lictor.dev", "applications"))
		grant(may("create", "lictor.dev", "servicedefaults"))
		create := func() error {
			return user.Create(ctx, application(policy("a", "main", shop("http", shopRouter))).DeepCopy(), client.DryRunAll)
		}
		Eventually(create).Should(MatchError(And(containing("entries[0].kind", "may not create servicerouters"), Not(ContainSubstring("servicedefaults")))))
		grant(may("create", "lictor.dev", "servicerouters"))
		Eventually(create).Should(Succeed())
		p.east.patch("spec: {allowedNamespaces: {matchLabels: {role: nobody}}}")
		Eventually(create).Should(MatchError(ContainSubstring("allowedNamespaces")))
	})
})
