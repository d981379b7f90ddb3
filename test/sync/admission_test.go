package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

var _ = Describe("Admission", func() {
	It("reports every error at once, at the paths of the version that was written", func() {
		o := declare("ServiceRouter", "web", `routes:
- destination: {requestTimeout: 2 sec}
- match: {http: {pathPrefix: admin, methods: [GET, get]}}`)
		Expect(faults(o.try())).To(ConsistOf("spec.entry.routes[0].destination.requestTimeout",
			"spec.entry.routes[1].match.http.pathPrefix", "spec.entry.routes[1].match.http.methods[1]"))
		Expect(faults(o.alpha().try())).To(ConsistOf("spec.routes[0].destination.requestTimeout",
			"spec.routes[1].match.http.pathPrefix", "spec.routes[1].match.http.methods[1]"))
		Expect(declare("ServiceResolver", "web", "connectTimeout: 2").try()).To(MatchError(ContainSubstring("spec.entry.connectTimeout")))
		Expect(faults(declare("ProxyDefaults", "mine", "{}").try())).To(ConsistOf("metadata.name"))
		Expect(manifest("ServiceDefaults", "web", "name: web").try()).To(MatchError(ContainSubstring("spec.entry")))
		declare("ProxyDefaults", "mine", "{}", "name: global").create().synced()
	})

	It("refuses a second claim on one name on one cluster, whatever its case or namespace", func() {
		first := defaults("web", "{}").create().synced()
		team := newNamespace(nil)
		Expect(faults(defaults("web", "{}").in(team).alpha().try())).To(ConsistOf("metadata.name"))
		Expect(defaults("other", "{}", "name: WEB").try()).To(MatchError(containing("spec.name", ns+"/web")))
		other := defaults("other", "{}").create()
		Expect(faults(other.tryPatch("spec: {name: Web}"))).To(ConsistOf("spec.name"))

		By("but not on another cluster, nor once the first has gone")
		join("dev", spares[0], nil)
		defaults("web", "protocol: grpc", "target: {cluster: dev}").in(team).create().synced()
		Expect(spares[0].get("service-defaults/web")).To(HaveKeyWithValue("Protocol", "grpc"))
		first.delete()
		other.patch("spec: {name: Web}").synced()
	})

	It("enforces allowedNamespaces and adminNamespaces, and the reconciler does so again", func() {
		admins, tenants := newNamespace(map[string]string{"mesh": "admin"}), newNamespace(map[string]string{"mesh": "tenant"})
		early := defaults("early", "protocol: http").create().synced()
		defaultCluster().patch(`spec:
  allowedNamespaces: {matchExpressions: [{key: mesh, operator: Exists}]}
  adminNamespaces: {matchLabels: {mesh: admin}}`)
		early.reaches(v1beta1.ReasonRejected, "allowedNamespaces")
		Expect(defaults("web", "{}").try()).To(MatchError(ContainSubstring("allowedNamespaces")))
		for _, o := range []object{
			declare("ProxyDefaults", "global", "{}"), declare("Mesh", "mesh", "{}"),
			intentions("all", "*", []string{"web"}), defaults("taken", "{}", "adopt: Overwrite"),
		} {
			Expect(o.in(tenants).try()).To(MatchError(ContainSubstring("adminNamespaces")))
			o.in(admins).create().synced()
		}
		defaults("web", "{}").in(tenants).create().synced()

		By("a namespace without rights can neither squat on a name nor change the mesh")
		squatter := defaults("squat", "{}")
		withoutAdmission(func() { squatter.create() })
		squatter.reaches(v1beta1.ReasonRejected)
		defaults("squat", "{}").in(tenants).create().synced()
		early.delete().reaches(v1beta1.ReasonRemovalHeld, "lost the right").patch("spec: {deletionPolicy: Orphan}").gone()
		Expect(mesh.get("service-defaults/early")).NotTo(BeNil())
	})

	It("refuses a free-form value that would crash Consul, and so does the reconciler", func() {
		const harmful = "config: {a: {b: [1, null]}}"
		o := declare("ProxyDefaults", "global", harmful)
		app := manifest("Application", "shop", policies("{name: all, entries: [{kind: ProxyDefaults, entry: {"+harmful+"}}]}"))
		Expect(faults(o.try())).To(ConsistOf("spec.entry.config.a.b[1]"))
		Expect(faults(o.alpha().try())).To(ConsistOf("spec.config.a.b[1]"))
		Expect(faults(app.try())).To(ConsistOf("spec.syncPolicies[0].entries[0].entry.config.a.b[1]"))
		withoutAdmission(func() {
			o.create()
			app.create()
		})
		o.reaches(v1beta1.ReasonRejected, "null item")
		app.reaches(v1beta1.ReasonRejected, "null item")
		Expect(mesh.proxy.Writes()).To(BeEmpty())
	})

	It("does not validate an unchanged spec again, so that an invalid object can be released", func() {
		o := defaults("web", "protocol: http").create().synced()
		withoutAdmission(func() { o.patch("spec: {entry: {protocol: htpp}}") })
		o.reaches(v1beta1.ReasonRejected, "spec.entry.protocol")
		Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("Protocol", "http"))
		o.patch("metadata: {labels: {a: b}}").alpha().patch("metadata: {labels: {a: c}}")
		Expect(faults(o.tryPatch("spec: {entry: {externalSNI: x}}"))).To(ConsistOf("spec.entry.protocol"))
		o.patch("spec: {deletionPolicy: Orphan}").delete().gone()
	})
})
