package sync_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

func (o object) contributions() []v1beta1.ContributionStatus {
	return statusOf[v1beta1.EntryStatus](o.live("v1beta1")).Contributions
}

var _ = Describe("Grants", func() {
	var pay, shop, toOwner string
	var owner object
	grants := func(fields string) string {
		return "{grants: [{namespaceSelector: " + only(shop) + ", " + fields + "}]}"
	}
	reading := func(name, source, prefix string) object {
		body := fmt.Sprintf("{destination: {name: pay}, sources: [{name: %s, permissions: [{action: allow, http: {pathPrefix: %s}}]}]}", source, prefix)
		return declare("ServiceIntentions", name, body, toOwner).in(shop)
	}
	BeforeEach(func() {
		pay, shop = tenants()
		toOwner = "contributeTo: {namespace: " + pay + ", name: pay}"
		defaults("pay", "protocol: http").in(pay).create()
		owner = declare("ServiceIntentions", "pay", `{destination: {name: pay}, sources: [{name: "*", action: deny}]}`,
			"shareWith: "+grants("sources: [shop], permissions: [{action: allow, http: {pathPrefix: /v1}}]")).in(pay).create().synced()
	})
	prefixes := func() string { return fmt.Sprint(mesh.get("service-intentions/pay")["Sources"]) }

	It("admit what fits, tell the owner what would admit the rest, and withdraw what no longer fits", func() {
		guest := reading("web", "shop", "/v1/carts").create().synced()
		Eventually(owner.contributions).Should(ConsistOf(v1beta1.ContributionStatus{Namespace: shop, Name: "web", InForce: true, AdmittedBy: "grants[0]"}))

		guest.patch("spec: {entry: {sources: "+allow("shop")+"}}").reaches(v1beta1.ReasonWaitingForDependency, "no grant", "source shop")
		other := reading("till", "shop-till", "/v2")
		Expect(other.apply()).To(containing("Warning", "no grant"))
		Eventually(owner.contributions).Should(HaveExactElements(
			And(HaveField("InForce", true), HaveField("Message", ContainSubstring("no grant"))),
			And(HaveField("Name", "till"), HaveField("InForce", false), HaveField("Grant", containing(shop, "shop-till", "/v2")))))
		Expect(prefixes()).To(And(ContainSubstring("/v1/carts"), Not(ContainSubstring("till"))))

		By("taking that grant in place of the first")
		owner.patch("spec: {shareWith: {grants: [" + owner.contributions()[1].Grant + "]}}")
		other.synced()
		Expect(mesh.sources("pay")()).To(ConsistOf("shop-till", "* deny"))
		By("narrowing it")
		owner.patch("spec: {shareWith: " + grants("sources: ['shop*'], permissions: [{action: allow, http: {pathPrefix: /v2/a}}]") + "}")
		Eventually(mesh.sources("pay")).Should(ConsistOf("* deny"))
	})

	It("let a namespace add only its own sources, which pass to a new owner with no gap", func() {
		owner.patch("spec: {shareWith: {namespaceSelector: {}}}")
		Expect(reading("web", "PAY-batch", "/").try()).To(MatchError(containing("spec.entry.sources[0].name", "belongs to namespace", pay)))
		former, next := reading("web", "shop", "/old").create().synced(), newNamespace(nil)
		defaultCluster().editWithWarning(serviceOwners("pay*", pay, "shop*", next), shop+"/web")
		former.reaches(v1beta1.ReasonRejected, next)
		Expect(prefixes()).To(ContainSubstring("/old"))
		reading("web", "shop", "/new").in(next).create().synced()
		former.delete().gone()
		Expect(prefixes()).To(ContainSubstring("/new"))
		Expect(mesh.proxy.Changes()[2:]).To(HaveEach(HaveField("Body", ContainSubstring(`"shop"`))))
	})

	It("list so few of one namespace's requests that another's still shows", func() {
		for i := range 12 {
			reading(fmt.Sprint("ask-", i), fmt.Sprint("shop-", i), "/").create()
		}
		late := newNamespace(nil)
		reading("late", "late", "/").in(late).create()
		Eventually(owner.contributions).Should(And(HaveLen(6), ContainElement(HaveField("Namespace", late))))
		Expect(statusOf[v1beta1.EntryStatus](owner.live("v1alpha1")).MoreContributions).To(BeTrue())
	})
})
