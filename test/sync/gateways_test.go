package sync_test

import (
	"encoding/json"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

// pick returns what a path selects in an entry, as JSON.
func (s *server) pick(entry, path string) func() string {
	return func() string { return gjson.GetBytes(Must(json.Marshal(s.get(entry))), path).Raw }
}

var _ = Describe("A shared gateway", func() {
	var pay, shop string
	BeforeEach(func() { pay, shop = tenants() })
	to := func(name string) string { return fmt.Sprintf("contributeTo: {namespace: %s, name: %s}", ns, name) }

	Context("for ingress", func() {
		var edge object
		listed := func(namespace, service, hosts string) object {
			body := fmt.Sprintf("listeners: [{port: 80, protocol: http, services: [{name: %s, hosts: [%s]}]}]", service, hosts)
			return declare("IngressGateway", service, body, "name: edge", to("edge")).in(namespace)
		}
		hosts := func() string { return mesh.pick("ingress-gateway/edge", "Listeners.0.Services.#.Hosts|@flatten")() }
		BeforeEach(func() {
			edge = declare("IngressGateway", "edge", "listeners: [{port: 80, protocol: http}, {port: 81}]",
				"shareWith: {grants: [{namespaceSelector: {}, hosts: ['*.example.com']}]}").create().synced()
			allSynced(defaults("pay", "protocol: http").in(pay).create(), defaults("shop", "protocol: http").in(shop).create())
		})
		AfterEach(func() { Expect(mesh.proxy.Refused()).To(BeEmpty()) })

		It("takes each team's own services and granted hosts, and lets no edit take another's", func() {
			Expect(listed(shop, "pay", "").try()).To(MatchError(containing("listeners[0].services[0].name", "belongs to namespace")))
			older := listed(shop, "shop", "shop.example.com").create().synced()
			time.Sleep(time.Second) // creation times are in whole seconds
			younger := listed(pay, "pay", "pay.example.com").create().synced()
			Expect(hosts()).To(Equal(`["pay.example.com","shop.example.com"]`))
			mesh.proxy.Reset()

			const rehost = "spec: {entry: {listeners: [{port: %d, protocol: http, services: [{name: shop, hosts: [%s]}]}]}}"
			older.patch(fmt.Sprintf(rehost, 80, "PAY.example.com")).reaches(v1beta1.ReasonConflict, "host PAY.example.com")
			older.patch(fmt.Sprintf(rehost, 80, "bank.example.org")).reaches(v1beta1.ReasonWaitingForDependency, "no grant")
			older.patch(fmt.Sprintf(rehost, 8080, "shop.example.com")).reaches(v1beta1.ReasonWaitingForDependency, "no listener with port 8080")
			restartOperator()
			allSynced(edge, younger)
			mesh.stillness()
			Expect(mesh.proxy.Changes()).To(BeEmpty())

			deleteNamespace(shop)
			older.gone()
			Eventually(mesh.entry("service-defaults/shop")).Should(BeNil())
			Expect(hosts()).To(Equal(`["pay.example.com"]`))
		})

		It("is held up by no contribution, and gives a tcp port to one service", func() {
			waiting := listed(shop, "shop-new", "new.example.com").create().reaches(v1beta1.ReasonWaitingForDependency, "shop-new")
			listed(pay, "pay", "pay.example.com").create().synced()
			tcp := func(namespace, service string) object {
				return declare("IngressGateway", service, "listeners: [{port: 81, services: [{name: "+service+"}]}]", "name: edge", to("edge")).in(namespace).create()
			}
			tcp(pay, "pay-db").synced()
			tcp(shop, "shop-db").reaches(v1beta1.ReasonConflict, "tcp port 81")
			edge.patch("spec: {entry: {defaults: {maxConnections: 5}}}").synced()
			defaults("shop-new", "protocol: http").in(shop).create()
			waiting.synced()
			Expect(hosts()).To(Equal(`["pay.example.com","new.example.com"]`))
		})

		It("refuses what is the owner's to set", func() {
			body := "{tls: {enabled: true}, listeners: [{port: 80, protocol: http, tls: {enabled: false}, services: [{name: '*'}]}]}"
			Expect(faults(declare("IngressGateway", "edge", body, to("edge")).in(shop).try())).To(
				ConsistOf("spec.entry.tls", "spec.entry.listeners[0].tls", "spec.entry.listeners[0].services[0].name"))
			Expect(declare("IngressGateway", "own", "listeners: [{port: 82, services: [{name: shop-db}]}]").in(shop).try()).To(MatchError(ContainSubstring("adminNamespaces")))
		})
	})

	DescribeTable("works alike on a fleet, from v1alpha1, and after a restore", func(kind, name, path, service string) {
		formProd()
		names := func(s *server) func() string { return s.pick(path, "Services.#.Name") }
		body := func(name string) string { return "services: [" + fmt.Sprintf(service, name) + "]" }
		owner := declare(kind, name, body("base"), "shareWith: {namespaceSelector: {}}", "target: {fleet: prod}").create()
		first := declare(kind, name, body("shop-db"), to(name), "target: {fleet: prod}").in(shop).create()
		second := declare(kind, name, body("pay-db")).alpha().in(pay).
			annotated(v1beta1.FieldsAnnotation, fmt.Sprintf(`{"contributeTo": {"namespace": %q, "name": %q}}`, ns, name)).create()
		allSynced(owner, first, second)
		Expect(names(mesh)()).To(Equal(`["base","pay-db","shop-db"]`))
		Expect(names(spares[0])()).To(Equal(`["base","shop-db"]`))

		loseObjects()
		forgetWrites()
		defaultCluster().create()
		formProd()
		owner.create().reaches(v1beta1.ReasonSynced, "pay-db,shop-db")
		allSynced(first.create(), second.create())
		Expect(allWrites()).To(BeEmpty())
		first.delete().gone()
		Expect(names(mesh)()).To(Equal(`["base","pay-db"]`))
	},
		Entry("for a terminating gateway", "TerminatingGateway", "egress", "terminating-gateway/egress", "{name: %s}"),
		Entry("for exports", "ExportedServices", "default", "exported-services/default", "{name: %s, consumers: [{peer: east}]}"),
	)
})
