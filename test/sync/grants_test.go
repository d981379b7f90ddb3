package sync_test

import (
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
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

	It("end a source with a denial, so that the default policy lets nothing more through", Label("rights"), func() {
		guest := reading("web", "shop", "/v1/carts").create().synced()
		last := func() string {
			return gjson.GetBytes(Must(json.Marshal(mesh.get("service-intentions/pay"))), `Sources.#(Name=="shop").Permissions|@reverse|0`).Raw
		}
		Expect(last()).To(MatchJSON(`{"Action": "deny", "HTTP": {"PathPrefix": "/"}}`))
		mesh.stillness()
		guest.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended)
		mesh.stillness()
		guest.patch("spec: {suspend: false}")
		owner.patch("spec: {shareWith: " + grants("sources: [shop]") + "}")
		Eventually(last).Should(ContainSubstring("/v1/carts"))
	})

	DescribeTable("are revoked while the owner", Label("rights"), func(reason v1beta1.Reason, mistake string) {
		owner.patch("spec: {shareWith: " + grants("sources: ['shop*']") + "}")
		allSynced(reading("web", "shop", "/").create(), reading("till", "shop-till", "/").create())
		withoutAdmission(func() { owner.patch("spec: " + mistake) })
		owner.reaches(reason)
		Expect(mesh.sources("pay")()).To(HaveLen(3))

		owner.patch("spec: {shareWith: " + grants("sources: [shop-till]") + "}")
		Eventually(mesh.sources("pay")).Should(ConsistOf("shop-till", "* deny"))
		owner.reaches(reason)
		reading("till", "shop-till", "/").reaches(v1beta1.ReasonWaitingForDependency)
		owner.patch("spec: {shareWith: null}")
		Eventually(mesh.sources("pay")).Should(ConsistOf("* deny"))
		mesh.stillness()
	},
		Entry("is invalid", v1beta1.ReasonRejected, `{entry: {sources: [{name: "*", action: dney}]}}`),
		Entry("is suspended", v1beta1.ReasonSuspended, `{suspend: true, entry: {sources: [{name: "*", action: allow}]}}`),
		Entry("has what Consul lacks", v1beta1.ReasonUnsupported, `{entry: {jwt: {providers: [{name: none}]}}}`),
		Entry("targets no cluster", v1beta1.ReasonClusterUnavailable, "{target: {cluster: none}}"),
	)

	It("are revoked while the owner waits, and tell a contributor nothing of the owner's entry", Label("rights"), func() {
		tcp := intentions("db", "pay-db", []string{"pay"}, "shareWith: {namespaceSelector: {}}").in(pay).create().synced()
		guest := intentions("db", "pay-db", []string{"shop"}, "contributeTo: {namespace: "+pay+", name: db}").in(shop).create().synced()
		tcp.patch("spec: {entry: {sources: [{name: pay, permissions: [{action: allow, http: {pathPrefix: /}}]}]}}").reaches(v1beta1.ReasonWaitingForDependency)
		Eventually(guest.state).Should(HaveSuffix("/db is WaitingForDependency"))
		tcp.patch("spec: {shareWith: null}")
		Eventually(mesh.sources("pay-db")).Should(ConsistOf("pay allow"))
	})

	It("are not revoked by a mistyped shareWith, and cannot be orphaned", Label("rights"), func() {
		guest := reading("web", "shop", "/v1").create().synced()
		Expect(faults(guest.tryPatch("spec: {deletionPolicy: Orphan}"))).To(ConsistOf("spec.deletionPolicy"))
		for _, mistake := range []string{"{shareWith: {grants: null, grnts: []}}", "{shareWith: null, sharWith: {}}"} {
			withoutAdmission(func() { owner.patch("spec: " + mistake) })
			owner.reaches(v1beta1.ReasonRejected, "unknown field")
			Consistently(mesh.sources("pay")).Should(ContainElement("shop"))
		}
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
