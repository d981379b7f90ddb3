package sync_test

import (
	"math/rand/v2"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/examples"
)

// awaitSeen returns once Lictor knows of someone else's entry. Until then it might send a write that Consul refuses.
func awaitSeen(kind, name string) {
	GinkgoHelper()
	declare(kind, "probe", "{}", "name: "+name).create().reaches(v1beta1.ReasonNotOwned).delete().gone()
}

// failingOver is a resolver with a subset, which fails over to the same subset of another service.
func failingOver(service string) string {
	return "{subsets: {v1: {}}, failover: {'*': {service: " + service + ", serviceSubset: v1}}}"
}

var _ = Describe("Order", func() {
	AfterEach(func() { Expect(mesh.proxy.Refused()).To(BeEmpty()) })

	It("holds a gateway until its service has the protocol", func() {
		gateway := declare("IngressGateway", "edge", "listeners: [{port: 80, protocol: http, services: [{name: frontend}]}]")
		Expect(gateway.apply()).To(containing("Warning", "service frontend needs protocol http"))
		gateway.reaches(v1beta1.ReasonWaitingForDependency, "service frontend needs protocol http")
		defaults("frontend", "protocol: http").create()
		gateway.synced()
	})

	It("is woken by entries that others write to Consul", func() {
		o := router("web", "serviceSubset: v2").create()
		o.reaches(v1beta1.ReasonWaitingForDependency, "service web needs an HTTP protocol", "needs subset v2")
		mesh.put("{Kind: proxy-defaults, Name: global, Config: {protocol: http}}")
		Eventually(o.state).ShouldNot(ContainSubstring("HTTP protocol"))
		mesh.put("{Kind: service-resolver, Name: web, Subsets: {v2: {}}}")
		o.synced()
	})

	It("names both services of a router that mixes protocols", func() {
		defaults("x", "protocol: http").create()
		defaults("b", "protocol: grpc").create().synced()
		o := router("x", "service: b")
		Expect(o.apply()).To(containing("Warning", "x (http) and b (grpc)"))
		o.reaches(v1beta1.ReasonWaitingForDependency, "x (http) and b (grpc)")
	})

	It("names a cycle", func() {
		declare("ServiceResolver", "a", "redirect: {service: b}").create().synced()
		o := declare("ServiceResolver", "b", "redirect: {service: a}")
		Expect(o.apply()).To(containing("Warning", "a -> b -> a"))
		o.reaches(v1beta1.ReasonWaitingForDependency, "a -> b -> a")
	})

	It("changes the protocol of linked services once the link consents", func() {
		a, b := defaults("a", "protocol: http").create().synced(), defaults("b", "protocol: http").create().synced()
		link := declare("ServiceResolver", "a", "redirect: {service: b}").create().synced()
		for _, o := range []object{a, b} {
			o.patch("spec: {entry: {protocol: grpc}}")
		}
		for _, o := range []object{a, b} {
			o.reaches(v1beta1.ReasonBlockedByDependent, "one at a time", v1beta1.AllowUnlinkAnnotation, "ServiceResolver "+ns+"/a")
		}
		Expect(mesh.proxy.Writes()).To(HaveLen(3))
		link.patch(consent)
		a.synced()
		b.synced()
		Eventually(mesh.entry("service-resolver/a")).Should(HaveKey("Redirect"))
		Expect(mesh.proxy.Changes()).To(HaveLen(7))
	})

	It("makes way for first defaults that arrive just after the link between their services", func() {
		link := declare("ServiceResolver", "a", "{redirect: {service: b}, connectTimeout: 3s}").create().synced()
		a := defaults("a", "protocol: http").create().reaches(v1beta1.ReasonBlockedByDependent, "service-resolver/a")
		Expect(mesh.proxy.Writes()).To(HaveLen(1))
		defaults("b", "protocol: http").create().synced()
		a.synced()
		Eventually(mesh.entry("service-resolver/a")).Should(HaveKey("Redirect"))
		link.synced()
		Expect(mesh.proxy.Deletes()).To(BeEmpty())
	})

	DescribeTable("makes way for first defaults also where making the links took a bridge", func(link func()) {
		link()
		allSynced(defaults("a", "protocol: http").create(), defaults("b", "protocol: http").create())
		Eventually(mesh.entry("service-resolver/a")).Should(HaveKey("Failover"))
		Eventually(mesh.entry("service-resolver/b")).Should(HaveKey("Failover"))
	},
		Entry("between new resolvers", func() {
			allSynced(declare("ServiceResolver", "a", failingOver("b")).create(), declare("ServiceResolver", "b", failingOver("a")).create())
		}),
		Entry("between resolvers that were there", func() {
			a, b := declare("ServiceResolver", "a", "{}").create().synced(), declare("ServiceResolver", "b", "{}").create().synced()
			allSynced(a.patch("spec: {entry: "+failingOver("b")+"}"), b.patch("spec: {entry: "+failingOver("a")+"}"))
		}),
	)

	It("does not touch a link that is not its own", func() {
		mesh.put("{Kind: service-resolver, Name: a, Redirect: {Service: b}}")
		awaitSeen("ServiceResolver", "a")
		mesh.proxy.Reset()
		defaults("a", "protocol: http").create()
		defaults("b", "protocol: http").create().reaches(v1beta1.ReasonBlockedByDependent, "service-resolver/a")
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	})

	It("names what blocks a delete, even of the whole namespace, and goes on once that has gone", func() {
		o := defaults("web", "protocol: http").create().synced()
		mesh.put("{Kind: service-router, Name: web}")
		awaitSeen("ServiceRouter", "web")
		deleteNamespace(ns)
		o.reaches(v1beta1.ReasonBlockedByDependent, "service-router/web")
		mesh.remove("service-router/web")
		o.gone()
		Expect(mesh.all()).To(BeEmpty())
	})

	It("lets a blocked delete be turned into an orphan", func() {
		o := declare("ServiceResolver", "web", "subsets: {v1: {}}").create().synced()
		mesh.put("{Kind: service-resolver, Name: alias, Redirect: {Service: web, ServiceSubset: v1}}")
		awaitSeen("ServiceResolver", "alias")
		o.delete().reaches(v1beta1.ReasonBlockedByDependent, "service-resolver/alias", "subset v1")
		o.patch("spec: {deletionPolicy: Orphan}").gone()
		Expect(mesh.all()).To(HaveLen(2))
	})

	It("keeps a subset until nothing uses it", func() {
		defaults("web", "protocol: http").create()
		resolver := declare("ServiceResolver", "web", "subsets: {v1: {}, v2: {}}").create()
		user := router("web", "serviceSubset: v2").create().synced()
		resolver.patch("spec: {entry: {subsets: {v2: null}}}").reaches(v1beta1.ReasonBlockedByDependent, "service-router/web")
		user.patch("spec: {entry: {routes: []}}")
		resolver.synced()
	})

	DescribeTable("converges on random graphs, applied and deleted in random order", Label("long"), func(seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		set := examples.Mesh(random, "s", 10)
		if seed%2 == 0 {
			set = append(set, examples.Example{Kind: "ProxyDefaults", Name: "global", Entry: fromYAML("config: {protocol: http}")})
		}
		inRandomOrder := func(do func(object)) {
			for _, i := range random.Perm(len(set)) {
				do(fromExample(set[i]))
				// Long enough for the operator to act on each alone, some of the time.
				time.Sleep(time.Duration(random.IntN(12)) * time.Millisecond)
			}
		}
		inRandomOrder(func(o object) { o.create() })
		var want []string
		for _, example := range set {
			fromExample(example).synced()
			want = append(want, pathOf(example))
		}
		Expect(mesh.all()).To(ConsistOf(want))
		Expect(mesh.proxy.Deletes()).To(BeEmpty())

		inRandomOrder(func(o object) { o.delete() })
		for _, example := range set {
			fromExample(example).gone()
		}
		Expect(mesh.all()).To(BeEmpty())
	}, Entry(nil, uint64(1)), Entry(nil, uint64(2)), Entry(nil, uint64(3)), Entry(nil, uint64(4)), Entry(nil, uint64(5)), Entry(nil, uint64(6)))
})
