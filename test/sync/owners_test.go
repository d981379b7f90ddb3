package sync_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

func only(namespace string) string {
	return "{matchLabels: {kubernetes.io/metadata.name: " + namespace + "}}"
}

// serviceOwners writes that field from pairs of a pattern and a namespace.
func serviceOwners(pairs ...string) string {
	var items []string
	for pair := range slices.Chunk(pairs, 2) {
		items = append(items, fmt.Sprintf("{services: [%q], namespaceSelector: %s}", pair[0], only(pair[1])))
	}
	return "serviceOwners: [" + strings.Join(items, ", ") + "]"
}

// tenants makes ns the admin, and gives "pay*" and "shop*" a namespace each.
func tenants() (pay, shop string) {
	GinkgoHelper()
	pay, shop = newNamespace(nil), newNamespace(nil)
	defaultCluster().patch("spec: {adminNamespaces: " + only(ns) + ", " + serviceOwners("pay*", pay, "shop*", shop) + "}").reaches(v1beta1.ReasonConnected)
	return pay, shop
}

// editWithWarning applies a cluster's new spec. Admission warns from its cache, so dry runs wait for that first.
func (o object) editWithWarning(spec string, fragments ...string) {
	GinkgoHelper()
	patch := func(dryRun string) (string, error) {
		return kube.Kubectl("patch", o.GetKind(), o.GetName(), "--type=merge", "--patch=spec: {"+spec+"}", "--dry-run="+dryRun)
	}
	Eventually(patch).WithArguments("server").Should(containing(fragments...))
	Expect(patch("none")).To(containing(fragments...))
}

var _ = Describe("A service with an owner", func() {
	var pay, shop string
	BeforeEach(func() { pay, shop = tenants() })

	It("is written only by that one or an admin, in any case, version or Application, even past admission", func() {
		steal := declare("ServiceResolver", "mine", "redirect: {service: shop}", "name: PAY-api").in(shop)
		app := manifest("Application", "app", policies("{name: all, entries: [{kind: ServiceDefaults, name: pay-db, entry: {}}]}")).in(shop)
		thefts := []object{steal, intentions("open", "pay-api", []string{"shop"}).alpha().in(shop), app}
		for _, o := range thefts {
			Expect(o.try()).To(MatchError(containing("belongs to namespace", pay)), o.GetKind())
		}
		withoutAdmission(func() {
			for _, o := range thefts {
				o.create()
			}
		})
		for _, o := range thefts {
			o.reaches(v1beta1.ReasonRejected, "belongs to namespace", pay)
		}
		Expect(mesh.all()).To(BeEmpty())

		allSynced(
			declare("ServiceResolver", "pay-api", "connectTimeout: 1s").in(pay).create(), defaults("pay-db", "{}").create(),
			declare("ServiceResolver", "shop", "redirect: {service: pay-api}").in(shop).create(), defaults("unlisted", "{}").in(shop).create())
	})

	It("passes to a new owner with no gap, contributions included", func() {
		const shared = "shareWith: {namespaceSelector: {}}"
		old, next := intentions("api", "pay-api", []string{"gw"}, shared).in(pay).create().synced(), newNamespace(nil)
		toOld := "contributeTo: {namespace: " + pay + ", name: api}"
		guest := intentions("api", "pay-api", []string{"shop"}, toOld).in(shop).create().synced()
		defaultCluster().editWithWarning(serviceOwners("pay*", next, "shop*", shop), "Warning", "shuts out", "ServiceIntentions "+pay+"/api")
		old.reaches(v1beta1.ReasonRejected, "belongs to namespace", next)

		heir := intentions("api", "pay-api", []string{"gw"}, shared).in(next).create().reaches(v1beta1.ReasonNotOwned, "adopt")
		heir.patch("spec: {adopt: IfEqual}").synced()
		old.delete().gone()
		guest.patch("spec: {contributeTo: {namespace: " + next + "}}").synced()
		Expect(mesh.owner("service-intentions/pay-api")).To(HaveSuffix(next + "/api"))
		Expect(mesh.proxy.Changes()[1:]).To(HaveEach(HaveField("Body", containing("gw", "shop"))))
		nothingDeleted()
	})

	It("is adopted only by that one or an admin, who alone see the difference", func() {
		for _, name := range []string{"pay-api", "legacy"} {
			mesh.put("{Kind: service-intentions, Name: " + name + ", Sources: [{Name: secret-caller, Action: deny}]}")
		}
		deny := func(name string) object {
			return declare("ServiceIntentions", name, "{destination: {name: "+name+"}, sources: [{name: secret-caller, action: deny}]}", "adopt: IfEqual")
		}
		tenant := deny("legacy").in(shop).create().reaches(v1beta1.ReasonNotOwned, "may adopt it")
		tenant.patch("spec: {entry: {sources: " + allow("shop") + "}}").reaches(v1beta1.ReasonNotOwned)
		Expect(tenant.state()).NotTo(Or(ContainSubstring("secret-caller"), ContainSubstring("differs")))
		Expect(tenant.tryPatch("spec: {adopt: Overwrite}")).To(MatchError(ContainSubstring("adminNamespaces")))
		tenant.delete().gone()
		Expect(mesh.proxy.Changes()).To(BeEmpty())

		owner := intentions("pay-api", "pay-api", []string{"web"}, "adopt: IfEqual").in(pay).create().reaches(v1beta1.ReasonNotOwned, "secret-caller")
		owner.delete().gone()
		allSynced(deny("pay-api").in(pay).create(), deny("legacy").create())
	})

	It("stays with a namespace that adopted it before it lost the right to", func() {
		defaultCluster().patch("spec: {adminNamespaces: null}")
		mesh.put("{Kind: service-defaults, Name: legacy}")
		adopted := defaults("legacy", "{}", "adopt: IfEqual").in(shop).create().synced()
		defaultCluster().patch("spec: {adminNamespaces: " + only(ns) + "}")
		restartOperator()
		Eventually(adopted.tryPatch).WithArguments("spec: {entry: {protocol: http}}").Should(Succeed())
		adopted.synced()
	})

	It("keeps its entries through a mistyped list, and refuses an ambiguous one", func() {
		api := defaults("pay-api", "{}").in(pay).create().synced()
		Expect(defaultCluster().tryPatch("spec: {" + serviceOwners("pay-*", pay, "*-api", shop) + "}")).To(
			MatchError(containing("spec.serviceOwners[1].services[0]", "ambiguous", "pay-x-api")))
		fleet := manifest("Fleet", "default", serviceOwners("pay*", "pya"))
		Expect(fleet.apply()).To(containing("Warning", "ServiceDefaults "+pay+"/pay-api"))
		api.reaches(v1beta1.ReasonRejected, `Fleet "default"`)
		fleet.patch("spec: {serviceOwners: null}")
		api.synced()
		defaultCluster().editWithWarning("unlistedServices: Refuse, "+serviceOwners("pya*", pay), pay+"/pay-api")
		api.reaches(v1beta1.ReasonRejected, "refuses unlisted services").delete().reaches(v1beta1.ReasonRemovalHeld, "lost the right")
		Expect(mesh.proxy.Changes()).To(HaveLen(1))
	})

	It("may get one by its first claim, which no older object can take over", func() {
		defaultCluster().patch("spec: {unlistedServices: PerKind}").reaches(v1beta1.ReasonConnected)
		older := declare("ServiceResolver", "old", "{}").in(shop).create().synced()
		first := defaults("web", "{}").in(pay).create().synced()
		time.Sleep(time.Second) // creation times are in whole seconds
		second := intentions("web", "web", []string{"shop"}).in(shop).create().synced()
		defaultCluster().patch("spec: {unlistedServices: null}").reaches(v1beta1.ReasonConnected)
		second.patch("spec: {entry: {sources: " + allow("till") + "}}").synced()
		Expect(mesh.sources("web")()).To(ConsistOf("till allow"))
		second.delete().gone()
		Expect(mesh.sources("web")()).To(BeEmpty())

		const rename = "spec: {name: WEB, entry: {redirect: {service: shop}}}"
		Expect(older.tryPatch(rename)).To(MatchError(ContainSubstring("claimed it first")))
		withoutAdmission(func() { older.patch(rename) })
		older.reaches(v1beta1.ReasonRejected, "claimed it first")
		restartOperator()
		Consistently(mesh.entry("service-resolver/web")).Should(BeNil())
		first.synced().delete().gone()
		older.synced()
		Expect(mesh.get("service-defaults/web")).To(BeNil())
	})
})
