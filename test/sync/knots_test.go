package sync_test

import (
	"fmt"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
)

const consent = "metadata: {annotations: {" + v1beta1.AllowUnlinkAnnotation + ": 'true'}}"

func allSynced(objects ...object) {
	GinkgoHelper()
	for _, o := range objects {
		o.synced()
	}
}

// ring creates resolvers that each fail over to a subset of the next.
func ring(size int) []object {
	resolvers := make([]object, size)
	for i := range resolvers {
		body := fmt.Sprintf(`{subsets: {v1: {}}, failover: {"*": {service: r%d, serviceSubset: v1}}}`, (i+1)%size)
		resolvers[i] = declare("ServiceResolver", fmt.Sprint("r", i), body).create()
	}
	return resolvers
}

var _ = Describe("A change that Consul takes in no order", func() {
	AfterEach(func() { Expect(mesh.proxy.Refused()).To(BeEmpty()) })

	It("reaches the next canary through a resolver with all three subsets", func() {
		const splits = "splits: [{weight: 90, serviceSubset: v%d}, {weight: 10, serviceSubset: v%d}]"
		defaults("web", "protocol: http").create()
		resolver := declare("ServiceResolver", "web", "subsets: {v1: {}, v2: {}}").create()
		splitter := declare("ServiceSplitter", "web", fmt.Sprintf(splits, 1, 2)).create().synced()
		mesh.proxy.Reset()
		resolver.patch("spec: {entry: {subsets: {v1: null, v3: {}}}}")
		splitter.patch("spec: {entry: {" + fmt.Sprintf(splits, 2, 3) + "}}")
		allSynced(resolver, splitter)
		Expect(mesh.proxy.Changes()).To(HaveExactElements(
			HaveField("Body", containing("service-resolver", `"v1"`, `"v2"`, `"v3"`)),
			HaveField("Entry", "service-splitter/web"),
			HaveField("Body", And(containing("service-resolver"), Not(containing(`"v1"`)))),
		))
	})

	DescribeTable("creates a ring of failovers, restores it to an empty Consul, and deletes it", func(size int, withNamespace bool) {
		resolvers := ring(size)
		complete := func(g Gomega) {
			for _, o := range resolvers {
				g.Expect(mesh.get("service-resolver/" + o.GetName())).To(HaveKey("Failover"))
			}
		}
		allSynced(resolvers...)
		Eventually(complete).Should(Succeed())
		Expect(mesh.proxy.Refused()).To(BeEmpty())
		mesh.Kill()
		Expect(mesh.Start()).To(Succeed())
		Eventually(complete).Should(Succeed())

		allSynced(resolvers...)
		mesh.proxy.Reset()
		if withNamespace {
			deleteNamespace(ns)
		} else {
			for _, o := range resolvers {
				o.delete()
			}
		}
		for _, o := range resolvers {
			o.gone()
		}
		Expect(mesh.all()).To(BeEmpty())
	}, Entry("a pair", 2, false), Entry("four, with their namespace", 4, true))

	DescribeTable("exports a tcp service that fails over to a peer", func(first int) {
		objects := []object{
			declare("ExportedServices", "default", "services: [{name: db, consumers: [{peer: west}]}]"),
			declare("ServiceResolver", "db", `failover: {"*": {targets: [{peer: east}]}}`),
		}
		objects[first].create().synced()
		objects[1-first].create()
		allSynced(objects...)
		Eventually(mesh.entry("exported-services/default")).Should(HaveKeyWithValue("Services", HaveLen(1)))
		Expect(mesh.get("service-resolver/db")).To(HaveKey("Failover"))
	}, Entry("the export first", 0), Entry("the resolver first", 1))

	It("changes a service and its listener once the gateway consents", func() {
		const listeners = "listeners: [{port: 80, protocol: %s, services: [{name: web}]}]"
		web := defaults("web", "protocol: http").create()
		gateway := declare("IngressGateway", "edge", fmt.Sprintf(listeners, "http")).create().synced()
		mesh.proxy.Reset()
		web.patch("spec: {entry: {protocol: grpc}}")
		gateway.patch("spec: {entry: {" + fmt.Sprintf(listeners, "grpc") + "}}")
		web.reaches(v1beta1.ReasonBlockedByDependent, v1beta1.AllowUnlinkAnnotation, "IngressGateway "+ns+"/edge")
		Expect(mesh.proxy.Writes()).To(BeEmpty())
		allSynced(gateway.patch(consent), web)
		Expect(mesh.get("ingress-gateway/edge")).To(HaveKeyWithValue("Listeners", ConsistOf(HaveKeyWithValue("Protocol", "grpc"))))
	})

	It("plans again after taking out a link has failed", func() {
		a, b := defaults("a", "protocol: http").create(), defaults("b", "protocol: http").create()
		link := declare("ServiceResolver", "a", "redirect: {service: b}").create()
		allSynced(a, b, link)
		a.patch("spec: {entry: {protocol: grpc}}")
		b.patch("spec: {entry: {protocol: grpc}}").reaches(v1beta1.ReasonBlockedByDependent, "annotation")
		var failed atomic.Bool
		mesh.proxy.Intercept(nil, func(w rig.Write) bool {
			return w.Entry == "service-resolver/a" && !strings.Contains(w.Body, "Redirect") && !failed.Swap(true)
		})
		allSynced(link.patch(consent), a, b)
		Expect(failed.Load()).To(BeTrue())
		Expect(mesh.get("service-resolver/a")).To(HaveKey("Redirect"))
		mesh.proxy.Reset()
	})

	It("takes an Application's consent for its objects", func() {
		entries := func(protocol string) string {
			return policy("canary", "canary", shop(protocol, "{kind: ServiceResolver, name: shop, entry: {redirect: {service: till}}}",
				"{kind: ServiceDefaults, name: till, entry: {protocol: "+protocol+"}}"))
		}
		formProd()
		app := application(entries("http")).create().synced()
		app.revise(entries("grpc")).reaches(v1beta1.ReasonBlockedByDependent, v1beta1.AllowUnlinkAnnotation, "Application "+ns+"/shop")
		app.patch(consent).synced()
	})

	It("asks before it takes out a link that was only just adopted, and does not take it for new once it is back", func() {
		mesh.put("{Kind: service-resolver, Name: a, Redirect: {Service: b}}")
		awaitSeen("ServiceResolver", "a")
		link := declare("ServiceResolver", "a", "redirect: {service: b}", "adopt: IfEqual").create().synced()
		mesh.proxy.Reset()
		defaults("a", "protocol: http").create()
		b := defaults("b", "protocol: http").create().reaches(v1beta1.ReasonBlockedByDependent, v1beta1.AllowUnlinkAnnotation)
		Expect(mesh.proxy.Writes()).To(BeEmpty())

		link.patch(consent)
		b.synced()
		Eventually(mesh.entry("service-resolver/a")).Should(HaveKey("Redirect"))
		link.patch("spec: {entry: {connectTimeout: 3s}}").synced() // so that the status is of a later time
		Expect(statusOf[v1beta1.EntryStatus](link.live("v1beta1")).Clusters).To(ConsistOf(HaveField("Owns.Linked", BeZero())))
	})
})

var _ = It("keeps a redirect when Consul refuses the defaults that it would make way for", func() {
	declare("ServiceResolver", "a", "redirect: {service: b}").create().synced()
	defaults("a", "protocol: http").create()
	defaults("b", "{protocol: http, mutualTLSMode: strict}").create().reaches(v1beta1.ReasonUnsupported)
	Eventually(mesh.entry("service-resolver/a")).Should(HaveKey("Redirect"))
	mesh.stillness()
	Expect(mesh.get("service-resolver/a")).To(HaveKey("Redirect"))
})
