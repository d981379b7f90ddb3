package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
)

var _ = Describe("Ownership", func() {
	const global, web = "proxy-defaults/global", "service-defaults/web"

	It("leaves a foreign entry untouched, says how it differs, and overwrites it only when told", func() {
		renewEventAllowance()
		mesh.put("{Kind: proxy-defaults, Name: global, MeshGateway: {Mode: remote}, Meta: {team: platform}}")
		// A new connection has read everything, so no write can come from not knowing the entry.
		restartOperator()
		defaultCluster().patch("spec: {adminNamespaces: " + only(ns) + "}").reaches(v1beta1.ReasonConnected)
		o := declare("ProxyDefaults", "global", "meshGateway: {mode: local}").create()
		o.reaches(v1beta1.ReasonNotOwned, `meshGateway.mode is "remote" in Consul but "local" here`, "Overwrite")
		Expect(meta.IsStatusConditionTrue(statusOf[v1beta1.EntryStatus](o.live("v1beta1")).Conditions, v1beta1.ConditionStalled)).To(BeTrue())
		o.patch("spec: {adopt: IfEqual}").reaches(v1beta1.ReasonNotOwned, "meshGateway.mode")
		o.delete().gone()
		Expect(mesh.proxy.Writes()).To(BeEmpty())

		o.create().patch("spec: {adopt: Overwrite}").synced()
		Expect(mesh.get(global)).To(And(
			HaveKeyWithValue("MeshGateway", HaveKeyWithValue("Mode", "local")), HaveKeyWithValue("Meta", HaveKeyWithValue("team", "platform"))))
		Eventually(o.events).Should(ContainElement(containing("Adopted", "meshGateway.mode")))
	})

	It("adopts an equal entry only when asked, and does not count a field that Lictor lacks as equal", func() {
		newer := rig.NewProxy(rig.Renaming(mesh.Address, "BalanceOutboundConnections", "FutureSetting"))
		DeferCleanup(newer.Close)
		defaultCluster().patch("spec: {address: '" + newer.URL + "'}").reaches(v1beta1.ReasonConnected)
		mesh.put("{Kind: service-defaults, Name: web, Protocol: http, UpstreamConfig: {Defaults: {BalanceOutboundConnections: exact_balance}}}")
		o := defaults("web", "protocol: HTTP", "adopt: IfEqual").create().reaches(v1beta1.ReasonNotOwned, "FutureSetting")
		o.patch("spec: {adopt: Never}").reaches(v1beta1.ReasonNotOwned)
		mesh.put("{Kind: service-defaults, Name: web, Protocol: http}")
		o.reaches(v1beta1.ReasonNotOwned, "IfEqual")
		o.patch("spec: {adopt: IfEqual}").synced()
		Expect(mesh.owner(web)).To(Equal(installation() + "/" + ns + "/web"))
	})

	It("takes consul-k8s's annotation as IfEqual, drops its mark, and lets later edits through", func() {
		mesh.put("{Kind: service-defaults, Name: web, Protocol: http, Meta: {external-source: kubernetes, consul.hashicorp.com/source-datacenter: dc1}}")
		o := defaults("web", "protocol: http").alpha().create().reaches(v1beta1.ReasonNotOwned, "consul-k8s")
		o.patch(`metadata: {annotations: {consul.hashicorp.com/migrate-entry: "true"}}`).synced()
		Expect(mesh.get(web)["Meta"]).To(HaveLen(2))
		o.patch("spec: {protocol: grpc}").synced()
		Expect(mesh.get(web)).To(HaveKeyWithValue("Protocol", "grpc"))
	})

	It("gets the name once a foreign entry has gone", func() {
		mesh.put("{Kind: service-defaults, Name: WEB, Protocol: tcp}")
		o := defaults("web", "protocol: http").create().reaches(v1beta1.ReasonNotOwned)
		mesh.remove(web)
		o.synced()
	})

	It("never takes or deletes another installation's entry, and --owner-id takes one's own back", func() {
		o := defaults("web", "protocol: http", "deletionPolicy: Orphan").create().synced()
		o.delete().gone()
		mesh.proxy.Reset()

		restartWith("--owner-id=second")
		o = defaults("web", "protocol: grpc", "adopt: Overwrite").create().reaches(v1beta1.ReasonNotOwned, "another Lictor installation", installation())
		o.delete().gone()
		Expect(mesh.proxy.Writes()).To(BeEmpty())

		operator.Args = append(operator.Args, "--owner-id="+installation())
		restartOperator()
		defaults("web", "protocol: http").create().synced()
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	})

	It("does not carry over to another Consul behind the same ConsulCluster", func() {
		o := defaults("web", "protocol: http").create().synced()
		spares[0].put("{Kind: service-defaults, Name: web, Protocol: tcp}")
		defaultCluster().patch("spec: {address: '" + spares[0].proxy.URL + "'}")
		defaultCluster().approve(defaultCluster().holds(1))
		o.reaches(v1beta1.ReasonNotOwned).delete().gone()
		Expect(spares[0].proxy.Writes()).To(BeEmpty())
	})

	It("yields an entry that another installation has marked since", func() {
		o := defaults("web", "protocol: http", "adopt: Overwrite").create().synced()
		mesh.put("{Kind: service-defaults, Name: web, Protocol: tcp, Meta: {lictor.dev/owner: second/a/b}}")
		o.reaches(v1beta1.ReasonNotOwned).delete().gone()
		Expect(mesh.proxy.Writes()).To(HaveLen(1))
	})

	It("settles a race between two claims, for whoever has the entry, and hands it on", func() {
		defaultCluster().patch("spec: {unlistedServices: PerKind}").reaches(v1beta1.ReasonConnected)
		first := defaults("z-first", "protocol: http", "name: web").create().synced()
		second := defaults("a-second", "protocol: grpc", "name: Web", "adopt: Overwrite").in(newNamespace(nil))
		withoutAdmission(func() { second.create() })
		second.reaches(v1beta1.ReasonConflict, ns+"/z-first")
		restartOperator()
		mesh.remove(web)
		Eventually(mesh.entry(web)).ShouldNot(BeNil())
		mesh.stillness()
		first.delete().gone()
		second.synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/Web"))
	})

	It("does not delete what an earlier object of the same name orphaned", func() {
		defaults("web", "protocol: http", "deletionPolicy: Orphan").create().synced().delete().gone()
		o := defaults("web", "protocol: http", "name: shop").create().synced()
		o.patch("spec: {entry: {protocol: grpc}}").synced().delete().gone()
		Expect(mesh.all()).To(ConsistOf(web))
	})
})
