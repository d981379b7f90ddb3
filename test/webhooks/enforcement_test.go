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

// everyPolicy is how many objects admissionPolicies returns when nothing is set.
var everyPolicy = 2 * len(webhooks.AdmissionPolicies())

// admissionPolicies returns the policies and bindings that an uninstall removes.
func (b *bed) admissionPolicies() []metav1.PartialObjectMetadata {
	GinkgoHelper()
	return slices.DeleteFunc(b.allAdmissionPolicies(), func(part metav1.PartialObjectMetadata) bool {
		return slices.Contains(webhooks.ConversionGuard(), part.Name)
	})
}

// resetPolicy deletes the WebhookPolicy, and returns once the operator has registered the defaults.
func (b *bed) resetPolicy() {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(b.Client.Delete(ctx, webhookPolicy("{}")))).To(Succeed())
	// Only a policy's status tells when the operator has finished.
	b.setPolicy("{}")
	Expect(b.Client.Delete(ctx, webhookPolicy("{}"))).To(Succeed())
	Expect(b.admissionPolicies()).To(HaveLen(everyPolicy))
}

// allAdmissionPolicies returns every ValidatingAdmissionPolicy and binding.
func (b *bed) allAdmissionPolicies() (all []metav1.PartialObjectMetadata) {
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
	const byPolicy = "ValidatingAdmissionPolicy"
	guarded := func() *unstructured.Unstructured { return pod("enforced", "guarded", webhooks.ProtectAlways) }
	BeforeAll(func() { in.create(namespace("enforced", webhooks.ProtectCascading), guarded()) })
	AfterEach(func() {
		Expect(in.operator.Start()).To(Succeed())
		in.resetPolicy()
		Eventually(in.tryDelete(guarded())).Should(refusal(byPolicy, "is protected"))
	})

	It("decides as the webhook does, with no setting and no operator running", func() {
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
		in.setPolicy(`{defaults: {enforcement: Webhook}}`)
		Expect(in.admissionPolicies()).To(HaveEach(HaveField("Name", webhooks.ACLDeletionPolicy)))
		check("admission webhook")

		in.setPolicy("{}")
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
		Expect(in.tryDelete(typo)()).To(refusal(byPolicy, "=yes, an unknown value that acts as Always"))
		Expect(in.label(typo, "")).To(Succeed())
		Expect(in.tryDelete(typo)()).To(Succeed())
	})

	DescribeTable("follows what narrows the webhook", func(settings string) {
		Eventually(in.tryDelete(guarded())).Should(refusal(byPolicy))
		in.setPolicy(`{resources: {pods: {` + settings + `}}}`)
		Eventually(in.tryDelete(guarded())).Should(Succeed())
	},
		Entry(nil, `enabled: false`),
		Entry(nil, `namespaceSelector: {matchLabels: {a: b}}`),
		Entry(nil, `objectSelector: {matchLabels: {a: b}}`),
		Entry(nil, `matchConditions: [{name: others, expression: "request.userInfo.username != 'admin'"}]`),
	)

	It("is put back when it is edited or deleted, and otherwise not written", func() {
		meta := metav1.ObjectMeta{Name: "lictor-protection-pods"}
		live := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: meta}
		Expect(in.patch(live, `{"spec":{"validations":[{"expression":"true"}]}}`)).To(Succeed())
		Expect(in.Client.Delete(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: meta})).To(Succeed())
		Eventually(in.admissionPolicies).Should(And(HaveLen(everyPolicy), ContainElement(And(HaveField("Name", meta.Name), HaveField("Generation", live.Generation+1)))))
		Eventually(in.tryDelete(guarded())).Should(refusal(byPolicy))

		in.setPolicy("{}")
		writes := strings.Count(in.operator.Logs(), "Wrote part of")
		in.setPolicy(`{resources: {pods: {timeoutSeconds: 4}}}`)
		Expect(strings.Count(in.operator.Logs(), "Wrote part of")).To(Equal(writes))
	})

	It("lets kubectl apply --force delete no object whose label is mistyped", func() {
		forced := func(object *unstructured.Unstructured, value string) error {
			object = object.DeepCopy()
			object.SetLabels(map[string]string{webhooks.ProtectionLabel: value})
			_, err := in.Apply(string(Must(object.MarshalJSON())), "--force")
			return err
		}
		objects := []*unstructured.Unstructured{namespace("forced", ""), workload("Deployment", "forced", ""), serviceDefaults("enforced", "forced", "")}
		var created []*unstructured.Unstructured
		for _, object := range objects {
			created = append(created, object.DeepCopy())
			in.create(created[len(created)-1])
			Expect(forced(object, "always")).To(refusal(`Unsupported value: "always"`))
		}

		By("nor while the operator is down, when only Lictor's kinds are refused")
		in.operator.Kill()
		Expect(forced(objects[0], "always")).To(Succeed())
		Expect(forced(objects[1], "always")).To(Succeed())
		Expect(forced(objects[2], "always")).To(refusal("failed calling webhook"))
		for _, object := range created {
			uid := object.GetUID()
			Expect(in.Client.Get(ctx, client.ObjectKeyFromObject(object), object)).To(Succeed())
			Expect(object.GetUID()).To(Equal(uid))
			Expect(object.GetDeletionTimestamp()).To(BeNil())
		}
	})

	It("is refused for evictions", func() {
		Expect(in.applyPolicy(`{resources: {pods/eviction: {enforcement: AdmissionPolicy}}}`)).To(refusal("spec.resources[pods/eviction].enforcement"))
	})
}
