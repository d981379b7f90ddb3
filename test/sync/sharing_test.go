package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

func relabel(namespace, labels string) {
	Expect(kube.Client.Patch(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, merge("metadata: {labels: "+labels+"}"))).To(Succeed())
}

var _ = Describe("Shared intentions", func() {
	const consent = "shareWith: {namespaceSelector: {matchLabels: {trusted: 'yes'}}}"
	var owner object
	var team, toOwner string
	BeforeEach(func() {
		owner = declare("ServiceIntentions", "api", `{destination: {name: api}, sources: [{name: gw, action: allow}, {name: "*", action: deny}]}`, consent)
		team, toOwner = newNamespace(map[string]string{"trusted": "yes"}), "contributeTo: {namespace: "+ns+", name: api}"
	})

	It("wait for consent, and are withdrawn with it or with their object", func() {
		team = newNamespace(nil)
		guest := intentions("guest", "api", []string{"web"}, toOwner).in(team)
		Expect(guest.apply()).To(containing("Warning", "does not exist"))
		guest.reaches(v1beta1.ReasonWaitingForDependency, ns+"/api")
		owner.create().synced()
		guest.reaches(v1beta1.ReasonWaitingForDependency, "shareWith")
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "* deny"))

		for _, revoke := range []func(){
			func() { relabel(team, "{trusted: null}") },
			func() { owner.patch("spec: {shareWith: null}") },
		} {
			relabel(team, "{trusted: 'yes'}")
			guest.synced()
			Expect(mesh.sources("api")()).To(HaveExactElements("gw allow", "web allow", "* deny"))
			revoke()
			guest.reaches(v1beta1.ReasonWaitingForDependency, "shareWith")
			Eventually(mesh.sources("api")).Should(ConsistOf("gw allow", "* deny"))
		}
		owner.patch("spec: {" + consent + "}")
		guest.synced().patch("spec: {entry: {sources: " + allow("shop") + "}}").synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "shop allow", "* deny"))
		guest.delete().gone()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "* deny"))
	})

	It("take only exact sources that nobody has named, and no other second claim", func() {
		owner.create().synced()
		Expect(faults(intentions("guest", "api", []string{"*"}, toOwner).in(team).try())).To(ConsistOf("spec.entry.sources[0].name"))
		Expect(faults(intentions("guest", "api", []string{"web", "GW"}, toOwner).in(team).try())).To(ConsistOf("spec.entry.sources[1].name"))
		Expect(intentions("guest", "api", []string{"web"}).in(team).try()).To(MatchError(containing("already claimed", "contributeTo")))
		intentions("astray", "billing", []string{"web"}, toOwner).in(team).create().reaches(v1beta1.ReasonWaitingForDependency, `not "billing"`)

		first := intentions("a", "api", []string{"web", "shop"}, toOwner).in(team).create().synced()
		intentions("b", "api", []string{"web"}, toOwner).in(team).create().reaches(v1beta1.ReasonConflict, "web")
		owner.patch("spec: {entry: {sources: [{name: shop, action: deny}]}}")
		first.reaches(v1beta1.ReasonConflict, "shop")
		Expect(mesh.sources("api")()).To(ConsistOf("shop deny", "web allow"))

		wild := intentions("wild", "api", []string{"*"}, toOwner).in(team)
		withoutAdmission(func() { wild.create() })
		wild.reaches(v1beta1.ReasonRejected)
		Expect(mesh.sources("api")()).To(ConsistOf("shop deny", "web allow"))
	})

	It("let no contribution hold up the owner or the others", func() {
		owner.create()
		source := func(name, fields string) object {
			return declare("ServiceIntentions", name, "{destination: {name: api}, sources: [{name: "+name+", "+fields+"}]}", toOwner).in(team).create()
		}
		early := source("early", "permissions: [{action: allow, http: {pathPrefix: /}}]")
		early.reaches(v1beta1.ReasonWaitingForDependency, "service api needs an HTTP protocol")
		source("modern", "action: allow, namespace: other").reaches(v1beta1.ReasonUnsupported, "namespace")
		source("plain", "action: allow").synced()
		owner.patch("spec: {entry: {sources: [{name: gw, action: deny}]}}").synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw deny", "plain allow"))
		defaults("api", "protocol: http").create()
		early.synced()
		Expect(mesh.sources("api")()).To(ConsistOf("gw deny", "plain allow", "early"))
		mesh.stillness()
	})

	DescribeTable("keep the sources of a contribution", func(mistake string) {
		formProd()
		owner.spec()["target"] = fromYAML("fleet: prod")
		owner.create()
		guest := intentions("guest", "api", []string{"web"}, toOwner, onMain).in(team).create().synced()
		guest.patch("spec: " + mistake)
		Eventually(guest.state).Should(Or(HavePrefix("Waiting"), HavePrefix("ClusterUnavailable"), HavePrefix("Suspended")))
		restartOperator()
		owner.patch("spec: {entry: {sources: [{name: gw, action: deny}]}}").synced()
		Expect(spares[0].sources("api")()).To(ConsistOf("gw deny", "web allow"))
		guest.patch("spec: {suspend: false}").delete().gone()
		Eventually(spares[0].sources("api")).Should(ConsistOf("gw deny"))
	},
		Entry("with a mistyped selector", "{target: {clusterSelector: {matchLabels: {ring: mian}}}}"),
		Entry("with a mistyped fleet", "{target: {fleet: prdo}}"),
		Entry("with a mistyped owner", "{contributeTo: {name: aip}}"),
		Entry("with a mistyped destination", "{entry: {destination: {name: aip}}}"),
		Entry("that drops them while suspended", "{suspend: true, entry: {sources: [{name: shop, action: allow}]}}"),
	)

	It("keep a suspended contribution as it is", func() {
		owner.create()
		guest := intentions("guest", "api", []string{"web"}, toOwner).in(team).create().synced()
		guest.patch("spec: {suspend: true, entry: {sources: [{name: web, action: deny}, {name: shop, action: allow}]}}").reaches(v1beta1.ReasonSuspended)
		mesh.stillness()
		Expect(mesh.sources("api")()).To(ConsistOf("gw allow", "web allow", "* deny"))
	})
})
