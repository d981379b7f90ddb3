package webhooks_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// admissionPolicies returns every ValidatingAdmissionPolicy and binding.
func (b *bed) admissionPolicies() (all []metav1.PartialObjectMetadata) {
	GinkgoHelper()
	for _, kind := range []string{"ValidatingAdmissionPolicyList", "ValidatingAdmissionPolicyBindingList"} {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind(kind))
		Expect(b.Client.List(ctx, list)).To(Succeed())
		all = append(all, list.Items...)
	}
	return all
}

func (in *installation) enforcementSpecs() {
	const everywhere, byPolicy = `{defaults: {enforcement: AdmissionPolicy}}`, "ValidatingAdmissionPolicy"
	guarded := func() *unstructured.Unstructured { return pod("enforced", "guarded", webhooks.ProtectAlways) }
	BeforeAll(func() { in.create(namespace("enforced", webhooks.ProtectCascading), guarded()) })
	AfterEach(func() {
		Expect(in.operator.Start()).To(Succeed())
		Expect(client.IgnoreNotFound(in.Client.Delete(ctx, webhookPolicy("{}")))).To(Succeed())
		Eventually(in.admissionPolicies).Should(BeEmpty())
		Eventually(in.tryDelete(guarded())).Should(refusal("admission webhook", "is protected"))
	})

	It("decides as the webhook does, with no operator running", func() {
		idle, mirror, leaving := workload("StatefulSet", "idle", webhooks.ProtectCascading), pod("enforced", "mirror", webhooks.ProtectAlways), pod("enforced", "leaving", "")
		Expect(unstructured.SetNestedField(idle.Object, int64(0), "spec", "replicas")).To(Succeed())
		Expect(unstructured.SetNestedField(mirror.Object, "node", "spec", "nodeName")).To(Succeed())
		mirror.SetAnnotations(map[string]string{corev1.MirrorPodAnnotationKey: "hash"})
		leaving.SetFinalizers([]string{"example.com/hold"})
		refused := []client.Object{
			pod("enforced", "cascading", webhooks.ProtectCascading), namespace("enforced-always", webhooks.ProtectAlways),
			workload("Deployment", "busy", webhooks.ProtectCascading), workload("ReplicaSet", "kept", webhooks.ProtectAlways),
			foreignCRD("enforceds", webhooks.ProtectCascading), serviceDefaults("enforced", "enforced", webhooks.ProtectAlways),
			object("lictor.dev/v1beta1", "Fleet", "", "enforced", webhooks.ProtectCascading, "{}"),
		}
		allowed := []client.Object{
			idle, mirror, leaving, pod("enforced", "plain", ""),
			pod(metav1.NamespaceSystem, "enforced", webhooks.ProtectAlways), pod(testbed.Namespace, "enforced", webhooks.ProtectAlways),
		}
		in.create(slices.Concat(refused, allowed)...)
		Expect(in.Client.Delete(ctx, leaving)).To(Succeed())
		Expect(in.label(leaving, webhooks.ProtectAlways)).To(Succeed())
		own := namespace(testbed.Namespace, "")
		Expect(in.label(own, webhooks.ProtectAlways)).To(Succeed())
		DeferCleanup(in.label, own, "")
		check := func(by string) {
			GinkgoHelper()
			for _, object := range append(refused, guarded()) {
				Eventually(in.tryDelete(object)).Should(refusal(by, `"`+object.GetName()+`" is protected from deletion by the label`, "kubectl label "))
			}
			for _, object := range append(allowed, own) {
				Expect(in.tryDelete(object.DeepCopyObject().(client.Object))()).To(Succeed(), object.GetName())
			}
		}
		check("admission webhook")

		in.setPolicy(everywhere)
		Expect(Must(in.policyStatus()).Resources).To(And(
			HaveKeyWithValue("pods", HaveField("Enforcement", v1beta1.EnforceByAdmissionPolicy)), HaveKeyWithValue(webhooks.Eviction, HaveField("Enforcement", BeEmpty()))))
		Eventually(in.tryDelete(namespace("enforced", ""))).Should(refusal("admission webhook", "active pods"))
		in.operator.Kill()
		check(byPolicy)
		Expect(in.tryDelete(guarded())()).To(refusal("kubectl label pods guarded lictor.dev/delete-protection- -n enforced"))
		Expect(in.Client.DeleteAllOf(ctx, guarded(), client.InNamespace("enforced"), client.DryRunAll)).To(refusal(byPolicy))
		Expect(in.tryDelete(namespace("enforced", ""))()).To(Succeed(), "only the webhook can look into a namespace")

		typo := pod("enforced", "typo", "yes")
		in.create(typo)
		Expect(in.tryDelete(typo)()).To(refusal(byPolicy, "=yes"))
		Expect(in.label(typo, "")).To(Succeed())
		Expect(in.tryDelete(typo)()).To(Succeed())
	})

	DescribeTable("follows what narrows the webhook", func(settings string) {
		in.setPolicy(`{resources: {pods: {enforcement: AdmissionPolicy}}}`)
		Eventually(in.tryDelete(guarded())).Should(refusal(byPolicy))
		in.setPolicy(`{resources: {pods: {enforcement: AdmissionPolicy, ` + settings + `}}}`)
		Eventually(in.tryDelete(guarded())).Should(Succeed())
	},
		Entry(nil, `enabled: false`),
		Entry(nil, `namespaceSelector: {matchLabels: {a: b}}`),
		Entry(nil, `objectSelector: {matchLabels: {a: b}}`),
		Entry(nil, `matchConditions: [{name: others, expression: "request.userInfo.username != 'admin'"}]`),
	)

	It("is put back when it is edited or deleted, and otherwise not written", func() {
		in.setPolicy(`{resources: {pods: {enforcement: AdmissionPolicy}}}`)
		meta := metav1.ObjectMeta{Name: "lictor-protection-pods"}
		live := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta}
		Expect(in.patch(live, `{"spec":{"validations":[{"expression":"true"}]}}`)).To(Succeed())
		Expect(in.Client.Delete(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta})).To(Succeed())
		Eventually(in.admissionPolicies).Should(HaveExactElements(HaveField("Generation", live.Generation+1), HaveField("Name", meta.Name)))
		Eventually(in.tryDelete(guarded())).Should(refusal(byPolicy))

		writes := strings.Count(in.operator.Logs(), "Wrote part of")
		in.setPolicy(`{resources: {pods: {enforcement: AdmissionPolicy, timeoutSeconds: 4}}}`)
		Expect(strings.Count(in.operator.Logs(), "Wrote part of")).To(Equal(writes))
	})

	It("is refused for evictions", func() {
		Expect(in.applyPolicy(`{resources: {pods/eviction: {enforcement: AdmissionPolicy}}}`)).To(refusal("spec.resources[pods/eviction].enforcement"))
	})
}
