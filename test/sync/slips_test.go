package sync_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

var _ = Describe("Nothing is lost", func() {
	It("by a typo in the name of a virtual service, or in an Application's first rollout", func() {
		mesh.run("api", 1)
		virtual := declare("ServiceResolver", "shop", "redirect: {service: api0}").create().synced()
		const stage = `{name: first, entries: [{kind: ServiceIntentions, name: %s, entry: {sources: [{name: "*", action: deny}]}}]}`
		const gate = "{name: last, suspend: true}"
		app := manifest("Application", "shop", policies(fmt.Sprintf(stage, "api0"), gate)).create().reaches(v1beta1.ReasonSuspended)

		virtual.patch("spec: {name: shpo}")
		app.revise(fmt.Sprintf(stage, "aip0"), gate)
		defaultCluster().holdsFor(v1beta1.HoldUnknownService, 2)
		Expect(mesh.proxy.Deletes()).To(BeEmpty())

		By("a second typo, after which the Application itself keeps the record of the held entry")
		app.revise(fmt.Sprintf(stage, "apo0"), gate)
		Eventually(mesh.all).ShouldNot(ContainElement("service-intentions/aip0"))
		app.reaches(v1beta1.ReasonRemovalHeld, "service-intentions/api0")

		By("undoing both, which needs no approval")
		virtual.patch("spec: {name: null}")
		app.revise(fmt.Sprintf(stage, "api0"), gate)
		Eventually(mesh.all).Should(ConsistOf("service-resolver/shop", "service-intentions/api0"))
		defaultCluster().reaches(v1beta1.ReasonConnected)
		Expect(mesh.proxy.Deletes()).To(HaveLen(3))
	})

	It("by a mass deletion with a contribution in it, which says that it is held until a copy replaces it", func() {
		intentions("api", "api0", []string{"gw"}, "shareWith: {namespaceSelector: {}}").create().synced()
		toShared := "contributeTo: {namespace: " + ns + ", name: api}"
		contribution := intentions("web", "api0", []string{"web"}, toShared).create().synced()
		objects := many("run", 11)
		mesh.run("run", 11)
		mesh.run("api", 1)
		mesh.proxy.Reset()
		for _, o := range objects {
			o.delete()
		}
		defaultCluster().holds(11)
		contribution.delete()
		contribution.reaches(v1beta1.ReasonRemovalHeld, "service-intentions/api0 stays")

		for _, o := range objects {
			o.patch("spec: {deletionPolicy: Orphan}")
		}
		defaultCluster().holds(1)
		copied := intentions("web-copy", "api0", []string{"web"}, toShared).create()
		contribution.gone()
		copied.synced()
		defaultCluster().reaches(v1beta1.ReasonConnected)
		Expect(mesh.sources("api0")()).To(ConsistOf("gw allow", "web allow"))
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	})

	It("by a move to another namespace, old one first", func() {
		old := deny("api", "api").create().synced()
		const embedded = "{kind: ServiceDefaults, name: web, entry: {}}"
		oldApp := embedding("web", embedded).create().synced()
		home := newNamespace(nil)
		old.delete()
		oldApp.delete()
		moved := []object{deny("api", "api").in(home).create(), embedding("web", embedded).in(home).create()}
		allSynced(moved...)
		old.gone()
		oldApp.gone()
		Eventually(mesh.owner).WithArguments("service-intentions/api").Should(HaveSuffix(home + "/api"))
		Expect(mesh.proxy.Deletes()).To(BeEmpty())
	})

	It("by setting the owner id after entries were written", Label("secure"), func() {
		s := joinSecure("default", nil)
		grantSecrets(ns)
		objects := []object{
			declare("TerminatingGateway", "egress", "services: [{name: db}]", "aclRole: egress"),
			declare("ACLRole", "egress", "{}"),
			identityToken("web", ""),
			external("db", "one", ""),
			declare("PeeringAcceptor", "west", "peer: {secret: {name: west}}"),
		}
		for _, o := range objects {
			o.create()
		}
		allSynced(objects...)
		tokens := s.issued()

		restartWith("--owner-id=later")
		Eventually(s.owner).WithArguments("terminating-gateway/egress").Should(HavePrefix("later/"))
		Eventually(func() string { return s.tokenOf(tokens[0]).Description }).Should(ContainSubstring("owner=later/"))
		allSynced(objects...)
		Expect(s.issued()).To(Equal(tokens))

		for _, o := range objects {
			o.delete()
		}
		for _, o := range objects {
			o.gone()
		}
		Expect(s.all()).To(BeEmpty())
		Expect(s.issued()).To(BeEmpty())
		Expect(s.policyNames()).NotTo(ContainElement("lictor-gateway-egress"))
		Expect(s.externalNodes()).To(BeEmpty())
		Eventually(s.peering("west")).Should(BeNil())
	})

	It("when a Registration forgets a check of its node that another now declares", func() {
		const ping = "{name: ping, onNode: true, status: passing}"
		keeper := withChecks("api", "").create().synced()
		keeper.patch("spec: {entry: {nodeMeta: {rack: a}}}").synced()
		guest := withChecks("db", ping).create().synced()
		guest.patch("spec: {entry: {checks: null, nodeMeta: {rack: b}}}").synced()
		marks := func() map[string]string {
			instances, _, err := mesh.Client.Catalog().Service("db", "", nil)
			return Must(instances, err)[0].ServiceMeta
		}
		Expect(marks()).To(HaveKey("lictor-checks-1"))

		keeper.patch("spec: {entry: {checks: [" + ping + "]}}").synced()
		Eventually(marks).ShouldNot(HaveKey("lictor-checks-1"))
		node, _, err := mesh.Client.Catalog().Node("one", nil)
		Expect(Must(node, err).Node.Meta).To(And(HaveKeyWithValue("rack", "a"), HaveKeyWithValue("lictor-owner", HaveSuffix("/api"))))
		Expect(mesh.checks("one")()).To(ConsistOf("ping passing"))
		guest.delete().gone()
		keeper.delete().gone()
	})
})
