package webhooks_test

import (
	"encoding/json"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

var refusedUnconverted = And(Satisfy(apierrors.IsForbidden), refusal("conversion is off", "Write it as lictor.dev/v1beta1"))

// conversionGuard returns the policy that guards objects while conversion is off, and its bindings.
func (b *bed) conversionGuard() []metav1.PartialObjectMetadata {
	GinkgoHelper()
	return slices.DeleteFunc(b.allAdmissionPolicies(), func(part metav1.PartialObjectMetadata) bool {
		return !slices.Contains(webhooks.ConversionGuard(), part.Name)
	})
}

// No admission webhook is registered here, so every refusal is the policy's.
var _ = Describe("A write in v1alpha1", Ordered, func() {
	var (
		b        *bed
		operator *testbed.Operator
	)
	off := &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
	alpha := func(kind, name, spec string) *unstructured.Unstructured {
		return object("lictor.dev/v1alpha1", kind, "default", name, "", spec)
	}
	web := func() *unstructured.Unstructured { return alpha("ServiceDefaults", "web", `{protocol: grpc}`) }
	stored := func() *v1beta1.ServiceDefaults {
		defaults := &v1beta1.ServiceDefaults{}
		Expect(b.Client.Get(ctx, client.ObjectKeyFromObject(web()), defaults)).To(Succeed())
		return defaults
	}

	BeforeAll(func() {
		b = startBed(testbed.KubernetesOptions{GarbageCollector: true})
		operator = b.start(testbed.OperatorOptions{ShippedRBAC: true})
		Eventually(b.conversionGuard).Should(HaveLen(len(webhooks.ConversionGuard())))
		b.create(object("lictor.dev/v1beta1", "ServiceDefaults", "default", "web", "", `{deletionPolicy: Orphan, entry: {protocol: http}}`))
	})
	JustAfterEach(func() { b.showLogs() })

	It("has a guard that is put back when it is edited or deleted", func() {
		policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{Name: webhooks.ConversionPolicy}}
		Expect(b.patch(policy, `{"spec":{"validations":[{"expression":"true"}]}}`)).To(Succeed())
		Expect(b.Client.Delete(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: metav1.ObjectMeta{Name: webhooks.ConversionBinding(kinds.Mesh)}})).To(Succeed())
		Eventually(b.conversionGuard).Should(And(HaveLen(len(webhooks.ConversionGuard())),
			ContainElement(And(HaveField("Name", policy.Name), HaveField("Generation", policy.Generation+1)))))
	})

	It("is refused only for the kind whose conversion is off", func() {
		b.setConversion(kinds.Mesh, off)
		Eventually(b.tryCreate(alpha("Mesh", "mesh", "{}"))).Should(refusedUnconverted)
		Expect(b.tryCreate(alpha("ServiceDefaults", "new", `{protocol: grpc}`))()).To(Succeed())
		Expect(b.patch(web(), `{"metadata":{"labels":{"a":"b"}}}`)).To(Succeed())
	})

	It("is refused for every kind and in every form once the operator is gone, and changes nothing", func() {
		operator.Kill()
		before := stored()
		for _, kind := range kinds.WithV1alpha1() {
			b.setConversion(kind, off)
			Eventually(b.tryCreate(alpha(kind.Name, "new", "{}"))).Should(refusedUnconverted, kind.Name)
		}
		Expect(b.patch(web(), `{"spec":{"protocol":"grpc"}}`)).To(refusedUnconverted)
		Expect(b.patch(web(), `{"metadata":{"labels":{"c":"d"}}}`)).To(refusedUnconverted)
		Expect(b.Client.Status().Patch(ctx, web(), client.RawPatch(types.MergePatchType, []byte(`{"status":{"observedGeneration":7}}`)))).To(refusedUnconverted)
		manifest := string(Must(json.Marshal(web())))
		for _, flags := range [][]string{nil, {"--force"}, {"--server-side", "--force-conflicts"}} {
			Expect(b.Apply(manifest, flags...)).Error().To(refusal("conversion is off"))
		}
		Expect(stored()).To(Equal(before))
	})

	It("is still refused after the API server has restarted", func() {
		Expect(b.RestartAPIServer()).To(Succeed())
		Eventually(b.tryCreate(alpha("ServiceDefaults", "new", "{}"))).Should(refusedUnconverted)
	})

	It("is admitted again after a reinstall", func() {
		b.setConversion(kinds.ServiceDefaults, b.Endpoint().Conversion())
		Expect(operator.Start()).To(Succeed())
		// The API server may admit a write a moment before it converts one.
		Eventually(func() (map[string]any, error) {
			converted := web()
			err := b.Client.Get(ctx, client.ObjectKeyFromObject(converted), converted)
			return converted.Object, err
		}).Should(HaveKeyWithValue("spec", HaveKeyWithValue("protocol", "http")))
		Eventually(func() error { return b.patch(web(), `{"spec":{"protocol":"grpc"}}`) }).Should(Succeed())
		Expect(stored().Spec).To(And(HaveField("Entry.Protocol", BeEquivalentTo("grpc")), HaveField("DeletionPolicy", v1beta1.DeletionOrphan)))
	})

	It("is no obstacle to writing, releasing and deleting as v1beta1", func() {
		operator.Kill()
		b.setConversion(kinds.ServiceDefaults, off)
		Eventually(b.tryCreate(alpha("ServiceDefaults", "new", "{}"))).Should(refusedUnconverted)
		Expect(b.patch(stored(), `{"metadata":{"finalizers":null},"spec":{"entry":{"protocol":"http2"}}}`)).To(Succeed())
		Expect(b.Client.Delete(ctx, stored())).To(Succeed())
	})

	It("is admitted where v1alpha1 is the stored version, which needs no conversion", func() {
		Expect(b.patch(Must(b.crd(kinds.Mesh.CRDName())),
			`[{"op":"replace","path":"/spec/versions/0/storage","value":true},{"op":"replace","path":"/spec/versions/1/storage","value":false}]`)).To(Succeed())
		Eventually(b.tryCreate(alpha("Mesh", "mesh", "{}"))).Should(Succeed())
	})

	It("has a guard that goes with the CRDs", func() {
		for _, kind := range kinds.WithV1alpha1() {
			Expect(b.Client.Delete(ctx, Must(b.crd(kind.CRDName())))).To(Succeed())
		}
		Eventually(b.allAdmissionPolicies).Should(BeEmpty())
	})
})
