package sync_test

import (
	"maps"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
)

var _ = Describe("Conversion", func() {
	const annotation = v1beta1.FieldsAnnotation
	applyAs := func(manager string, o object) error {
		_, err := o.apply("--server-side", "--field-manager="+manager)
		return err
	}

	It("shows the annotation only where v1beta1 says more than its defaults", func() {
		o := defaults("web", "{protocol: http, maxInboundConnections: 0}").alpha().create().synced()
		Expect(o.live("v1beta1").spec()).To(Equal(map[string]any{
			"entry": map[string]any{"protocol": "http", "maxInboundConnections": int64(0)},
			"adopt": "Never", "deletionPolicy": "Delete", "suspend": false,
		}))
		onlyAdmissions := And(HaveLen(3), HaveKey(v1beta1.ChangedByAnnotation), HaveKey(v1beta1.AdminRightAnnotation), HaveKey(v1beta1.FirstRecordAnnotation))
		Expect(o.live("v1alpha1").GetAnnotations()).To(onlyAdmissions)
		o.live("v1beta1").patch("spec: {name: Web_API}").synced()
		Expect(o.live("v1alpha1").GetAnnotations()).To(HaveKeyWithValue(annotation, `{"name":"Web_API"}`))
		o.patch("spec: {protocol: grpc}").synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/Web_API"))
		Expect(o.live("v1beta1").GetAnnotations()).To(onlyAdmissions)
	})

	It("keeps the fields of two managers apart under server-side apply", func() {
		alpha := defaults("web", "{protocol: http, externalSNI: a.example.com, expose: {checks: false}}").alpha()
		beta := defaults("web", "maxInboundConnections: 0", "deletionPolicy: Orphan", "adopt: Never")
		for range 2 {
			Expect(applyAs("alpha", alpha)).To(Succeed())
			Expect(applyAs("beta", beta)).To(Succeed())
		}
		stored := func() map[string]any { return beta.live("v1beta1").spec() }
		Expect(stored()).To(And(HaveKeyWithValue("entry", HaveLen(4)), HaveKeyWithValue("deletionPolicy", "Orphan")))
		Expect(beta.live("v1beta1").GetGeneration()).To(BeEquivalentTo(2))

		By("a field of one conflicts for the other")
		Expect(applyAs("beta", defaults("web", "protocol: grpc"))).To(MatchError(containing("conflict", `"alpha"`)))
		Expect(applyAs("alpha", defaults("web", "{protocol: http, maxInboundConnections: 9}").alpha())).To(MatchError(containing("conflict", `"beta"`)))
		Expect(applyAs("third", defaults("web", "{}", "adopt: IfEqual"))).To(MatchError(containing("conflict", `"beta"`)))

		By("each drops only its own")
		Expect(applyAs("alpha", defaults("web", "protocol: http").alpha())).To(Succeed())
		Expect(stored()).To(And(
			HaveKeyWithValue("entry", And(HaveKey("protocol"), HaveKey("maxInboundConnections"), Not(HaveKey("externalSNI")))),
			HaveKeyWithValue("deletionPolicy", "Orphan")))
		Expect(applyAs("beta", defaults("web", "{}"))).To(Succeed())
		Expect(stored()).To(And(
			HaveKeyWithValue("entry", And(HaveKey("protocol"), Not(HaveKey("maxInboundConnections")))),
			HaveKeyWithValue("deletionPolicy", "Delete")))
		Expect(beta.synced().live("v1beta1").GetAnnotations()).NotTo(HaveKey(annotation))
	})

	It("lets a v1beta1 manager drop its fields one at a time, beside a v1alpha1 manager", func() {
		Expect(applyAs("alpha", defaults("web", "protocol: http").alpha())).To(Succeed())
		for _, fields := range []string{
			"{name: shop, deletionPolicy: Orphan, target: {fleet: default, clusterSelector: {matchLabels: {a: b}}}}",
			"{name: shop, deletionPolicy: Orphan, target: {fleet: default}}",
			"{name: shop, target: {cluster: default}}",
			"{name: shop}",
			"{}",
		} {
			beta, want := defaults("web", "{}", fields), fromYAML("{entry: {protocol: http}, adopt: Never, deletionPolicy: Delete, suspend: false}")
			maps.Copy(want, fromYAML(fields))
			Expect(applyAs("beta", beta)).To(Succeed())
			Expect(beta.live("v1beta1").spec()).To(Equal(want))
			Expect(applyAs("alpha", defaults("web", "protocol: http").alpha())).To(Succeed())
			Expect(beta.live("v1beta1").spec()).To(Equal(want))
		}
	})

	It("takes the null that server-side apply makes of an emptied v1alpha1 spec", func() {
		for _, body := range []string{"protocol: http", "{}"} {
			Expect(applyAs("alpha", defaults("web", body).alpha())).To(Succeed())
		}
		defaults("web", "{}").synced()
		Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("Protocol", ""))
	})

	DescribeTable("validates the annotation on create", func(value, field string) {
		Expect(faults(defaults("web", "{}").alpha().annotated(annotation, value).try())).To(ConsistOf("metadata.annotations[" + annotation + "]" + field))
	},
		Entry(nil, `{"adopt":"Always"}`, ".adopt"),
		Entry(nil, `{"suspend":"yes"}`, ".suspend"),
		Entry(nil, `{"target":{"cluster":"a","fleet":"b"}}`, ".target.fleet"),
		Entry(nil, `{"shareWith":{"namespaceSelector":{}}}`, ".shareWith"),
		Entry(nil, `{"entry":{"protocol":"htpp"}}`, ".entry"),
		Entry(nil, `{"name":`, ""),
	)

	It("lets the annotation past no rule, and no v1alpha1 update change it", func() {
		defaultCluster().patch("spec: {adminNamespaces: {matchLabels: {role: nobody}}}")
		Eventually(defaults("web", "{}").alpha().annotated(annotation, `{"adopt":"Overwrite"}`).dryRun).Should(MatchError(ContainSubstring("adminNamespaces")))
		Expect(defaults("web", "{}").annotated(annotation, `{"name":"x"}`).try()).To(MatchError(ContainSubstring("v1alpha1 only")))

		o := defaults("web", "{}").alpha().annotated(annotation, `{ "name": "shop" }`)
		for range 2 {
			Expect(o.apply()).Error().NotTo(HaveOccurred())
		}
		o.synced()
		for _, value := range []string{"null", `'{"name":"other"}'`, "junk"} {
			Expect(o.tryPatch("metadata: {annotations: {" + annotation + ": " + value + "}}")).To(MatchError(ContainSubstring("use v1beta1")))
		}
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop"))

		By("not even with admission off")
		junk := defaults("junk", "{}").alpha().annotated(annotation, `{"target":"prod"}`)
		withoutAdmission(func() { junk.create() })
		junk.reaches(v1beta1.ReasonRejected, annotation)
		Expect(mesh.all()).To(HaveLen(1))
	})
})
