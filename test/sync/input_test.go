package sync_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
)

// lax creates an object as Argo CD and Helm do, without asking the API server for strictness.
func (o object) lax() error {
	return kube.Client.Create(ctx, o.DeepCopy(), client.FieldValidation("Ignore"))
}

var _ = Describe("An unknown field", Label("input"), func() {
	const (
		public   = "{destination: {name: web}, sources: [{name: gw, permissions: [{action: allow, http: {pathPrefix: /public, methods: [GET]}}]}]}"
		mistyped = "sources: [{name: gw, permissions: [{action: allow, http: {pathPrefx: /public, methods: [GET]}}]}]"
		within   = "sources[0].permissions[0].http.pathPrefx"
	)

	It("is refused with its path and what was meant, in any kind and version", func() {
		callers := declare("ServiceIntentions", "web", "{destination: {name: web}, "+mistyped+"}")
		stray := defaults("web", "{}").alpha()
		stray.Object["spce"] = fromYAML("protocol: http")
		policy := manifest("WebhookPolicy", "default", "resources: {pods: {enabld: false}}").in("")
		for _, c := range []struct {
			object     object
			path, hint string
		}{
			{callers, "spec.entry." + within, "pathPrefix"},
			{callers.alpha(), "spec." + within, "pathPrefix"},
			{embedding("app", "{kind: ServiceIntentions, name: web, entry: {"+mistyped+"}}"), "spec.syncPolicies[0].entries[0].entry." + within, "pathPrefix"},
			{embedding("app", "{kind: ServiceDefaults, name: web, adpot: Never, entry: {}}"), "spec.syncPolicies[0].entries[0].adpot", "adopt"},
			{defaults("web", "{}", "traget: {cluster: dev}"), "spec.traget", "target"},
			{defaults("web", "{}", "destination: {fleet: prod}"), "spec.destination", "use spec.target"},
			{defaults("web", "{}", "target: {fleet: a, clusterSelector: {matchLables: {a: b}}}"), "spec.target.clusterSelector.matchLables", "matchLabels"},
			{manifest("ServiceDefaults", "web", "protocol: http"), "spec.protocol", "belongs at spec.entry.protocol"},
			{stray, "spce", "spec"},
			{declare("ACLToken", "web", "polices: [{name: a}]"), "spec.entry.polices", "policies"},
			{consulCluster("dev", spares[0].proxy.URL, "adminNamespace: {}"), "spec.adminNamespace", "adminNamespaces"},
			{manifest("ConsulCluster", "dev", "{addrss: 'http://127.0.0.1:1', allowedNamespaces: {}}"), "spec.addrss", "address"},
			{manifest("Fleet", "prod", "allowedNamespace: {}"), "spec.allowedNamespace", "allowedNamespaces"},
			{policy, "spec.resources.pods.enabld", "enabled"},
		} {
			err := c.object.lax()
			Expect(faults(err)).To(ContainElement(c.path))
			Expect(err).To(MatchError(containing("unknown field", c.hint)), c.path)
		}

		By("on update and by server-side apply too")
		Expect(faults(defaultCluster().tryPatch("spec: {suspnd: true}"))).To(ConsistOf("spec.suspnd"))
		o := defaults("web", "{}").create()
		Expect(faults(o.alpha().tryPatch("spec: {protcol: http}"))).To(ConsistOf("spec.protcol"))
		Expect(defaults("web", "{}", "suspnd: true").apply("--server-side", "--validate=false")).Error().To(MatchError(containing("spec.suspnd", "suspend")))
		Expect(kube.Kubectl("explain", "servicedefaults.spec")).To(And(ContainSubstring("deletionPolicy"), Not(ContainSubstring("externalSNI"))))
	})

	It("rejects an object that was stored with it, whose entry stays", func() {
		defaults("web", "protocol: http").create()
		callers := declare("ServiceIntentions", "web", public, "deletionPolicy: Orphan").create().synced()
		moved := defaults("moved", "{}").create().synced()
		app := embedding("app", "{kind: ServiceDefaults, name: db, entry: {}}").create().synced()
		mesh.proxy.Reset()
		withoutAdmission(func() {
			callers.alpha().patch("spec: {" + mistyped + "}")
			moved.patch("spec: {name: elsewhere, traget: {cluster: dev}}")
			app.patch("spec: {" + policies("{name: all, entires: [{kind: ServiceDefaults, name: db, entry: {}}]}") + "}")
		})
		callers.reaches(v1beta1.ReasonRejected, within)
		moved.reaches(v1beta1.ReasonRejected, "spec.traget")
		app.reaches(v1beta1.ReasonRejected, "entires")
		restartOperator()
		Consistently(mesh.proxy.Changes).Should(BeEmpty())

		By("and which loses nothing in the other version, and can be suspended and mended")
		Eventually(moved.alpha().tryPatch).WithArguments("metadata: {labels: {a: b}}").Should(Succeed())
		Expect(moved.live("v1beta1").spec()).To(And(HaveKey("traget"), HaveKeyWithValue("name", "elsewhere")))
		moved.patch("spec: {suspend: true}").patch("spec: {suspend: false, name: null, traget: null}").synced()
	})

	It("stops the writes to a cluster that has one, or whose Fleet has", func() {
		for _, limits := range []object{defaultCluster(), manifest("Fleet", "default", "").create()} {
			withoutAdmission(func() { limits.patch("spec: {allowedNamespace: " + only("platform") + "}") })
			defaultCluster().reaches(v1beta1.ReasonRejected, limits.GetKind(), "spec.allowedNamespace")
			o := defaults("web", "{}").create().reaches(v1beta1.ReasonRejected, "spec.allowedNamespace")
			Expect(mesh.all()).To(BeEmpty())
			limits.patch("spec: {allowedNamespace: null}")
			o.synced().delete().gone()
		}
	})
})

var _ = Describe("A refused update under --force", Label("input"), func() {
	It("deletes nothing, whether the schema, the metadata or a rule is at fault", func() {
		labelled := func(o object, key, value string) object {
			o.SetLabels(map[string]string{key: value})
			return o
		}
		web := func(options ...string) object { return defaults("web", "protocol: http", options...) }
		app := func(fields string) object { return embedding("app", "{kind: ServiceDefaults, name: db, "+fields+"}") }
		dev := func(options ...string) object { return consulCluster("dev", spares[0].proxy.URL, options...) }
		stored := []object{web(), app("entry: {}"), dev(), manifest("Fleet", "prod", "")}
		var uids []string
		for _, o := range stored {
			Must(o.apply())
			uids = append(uids, string(o.live("v1beta1").GetUID()))
		}
		allSynced(stored[:2]...)
		for path, o := range map[string]object{
			"spec.adopt":                            web("adopt: ifEqual"),
			"spec.suspend":                          web(`suspend: "no"`),
			"spec.traget":                           web("traget: {}"),
			"spec.entry: Required":                  manifest("ServiceDefaults", "web", "suspend: false"),
			"spec.entry.protocol":                   defaults("web", "protocol: htpp"),
			"spec.entry.expose.paths[0]":            defaults("web", "expose: {paths: [null]}"),
			"spec.maxInboundConnections":            defaults("web", "maxInboundConnections: many").alpha(),
			"metadata.labels":                       labelled(web(), "team", "a b"),
			"metadata.annotations":                  web().annotated("a b", "c"),
			"spec.syncPolicies[0].entries[0].adopt": app("adopt: never, entry: {}"),
			"spec.unlistedServices":                 dev("unlistedServices: firstClaim"),
			"spec.removalGuard.maxEntries":          dev("removalGuard: {maxEntries: 9999999999}"),
			"spec.serviceOwners":                    manifest("Fleet", "prod", "serviceOwners: {}"),
		} {
			Expect(o.apply("--force", "--timeout=5s")).Error().To(MatchError(ContainSubstring(path)))
		}

		By("nor while the operator is down")
		operator.Kill()
		Expect(web("adopt: ifEqual").apply("--force", "--timeout=5s")).Error().To(MatchError(ContainSubstring("failed calling webhook")))
		Expect(operator.Start()).To(Succeed())
		for i, o := range stored {
			Expect(o.live("v1beta1").GetUID()).To(BeEquivalentTo(uids[i]))
			Expect(o.live("v1beta1").GetDeletionTimestamp()).To(BeNil())
		}
		Expect(mesh.proxy.Deletes()).To(BeEmpty())
	})
})

var _ = Describe("A manifest that changes its version", Label("input"), func() {
	const path = "service-resolver/web"
	redirected := func() object {
		return declare("ServiceResolver", "web", "{connectTimeout: 2s, redirect: {service: old}}")
	}
	direct := func() object { return declare("ServiceResolver", "web", "connectTimeout: 2s") }
	losesTheRedirect := func() {
		GinkgoHelper()
		direct().synced()
		Expect(mesh.get(path)).To(And(HaveKey("ConnectTimeout"), Not(HaveKey("Redirect"))))
	}

	DescribeTable("loses the field that it drops", func(flags ...string) {
		for _, steps := range [][]object{
			{redirected().alpha(), direct()},
			{redirected().alpha(), redirected(), direct()},
			{redirected(), direct().alpha()},
		} {
			for _, o := range steps {
				Must(o.apply(flags...))
				o.synced()
			}
			losesTheRedirect()
			direct().delete().gone()
		}
	}, Entry("under client-side apply"), Entry("under server-side apply", "--server-side"))

	It("is unchanged when it is applied again, and loses an option that it drops", func() {
		named := direct().alpha().annotated(v1beta1.FieldsAnnotation, `{"deletionPolicy":"Orphan"}`)
		Must(named.apply())
		Expect(named.apply()).To(ContainSubstring("unchanged"))
		Must(direct().apply())
		Expect(direct().apply()).To(ContainSubstring("unchanged"))
		Expect(direct().live("v1beta1").spec()).To(HaveKeyWithValue("deletionPolicy", "Delete"))
	})

	It("loses it from an object that an earlier release stored", func() {
		applied := string(Must(redirected().alpha().MarshalJSON()))
		o := redirected().annotated(corev1.LastAppliedConfigAnnotation, applied).create().synced()
		restartOperator()
		Eventually(func() string { return o.live("v1beta1").GetAnnotations()[corev1.LastAppliedConfigAnnotation] }).Should(ContainSubstring(`"entry"`))
		Must(direct().apply())
		losesTheRedirect()
	})
})
