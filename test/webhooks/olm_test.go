package webhooks_test

import (
	"encoding/json"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

func (b *bed) setConversion(kind *kinds.Kind, conversion *apiextensionsv1.CustomResourceConversion) {
	GinkgoHelper()
	Expect(b.patch(Must(b.crd(kind.CRDName())), `[{"op":"add","path":"/spec/conversion","value":%s}]`, Must(json.Marshal(conversion)))).To(Succeed())
}

// These specs cover how the operator reacts to single changes. The e2e suite has real OLM make them.
func (in *installation) olmSpecs() {
	var next *admissionv1.ValidatingWebhookConfiguration
	shipped := webhooks.Endpoint{Namespace: "placeholder", Service: "lictor"}.Conversion()
	conversionOf := func(kind *kinds.Kind) func() *apiextensionsv1.CustomResourceConversion {
		return func() *apiextensionsv1.CustomResourceConversion { return Must(in.crd(kind.CRDName())).Spec.Conversion }
	}

	It("has its conversion restored, where a user's is left alone", func() {
		in.setConversion(kinds.Mesh, shipped)
		Consistently(conversionOf(kinds.Mesh), 1500*time.Millisecond, 250*time.Millisecond).Should(Equal(shipped))
		Expect(in.patch(Must(in.configuration(webhooks.ValidatingConfiguration)), `{"metadata":{"labels":{"olm.owner":"lictor.v1"}}}`)).To(Succeed())
		Eventually(conversionOf(kinds.Mesh)).Should(Equal(in.Endpoint().Conversion()))
	})

	It("keeps what OLM writes on purpose: another CA, and None", func() {
		rotated := in.Endpoint()
		rotated.CABundle = slices.Concat(Must(testbed.NewAuthority()).PEM, in.Authority.PEM)
		none := &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
		in.setConversion(kinds.RateLimit, rotated.Conversion())
		in.setConversion(kinds.JWTProvider, none)
		in.setConversion(kinds.Mesh, shipped)
		Eventually(conversionOf(kinds.Mesh)).Should(Equal(in.Endpoint().Conversion()))
		Expect(conversionOf(kinds.RateLimit)()).To(Equal(rotated.Conversion()))
		Expect(conversionOf(kinds.JWTProvider)()).To(Equal(none))
	})

	It("serves a rotated Secret at once, trusted by the protection webhooks", func() {
		authority := Must(testbed.NewAuthority())
		pair := Must(authority.Issue(testbed.Subject{Name: "rotated"}))
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: "from-olm"},
			Data: map[string][]byte{corev1.TLSCertKey: pair.Cert, corev1.TLSPrivateKeyKey: pair.Key, "olmCAKey": authority.PEM}}
		port := Must(testbed.FreePort())
		replica := in.start(testbed.OperatorOptions{WebhookPort: port, Flags: []string{"--webhook-cert-secret=" + secret.Name}})
		DeferCleanup(replica.Kill)

		in.create(secret)
		Eventually(servedAt(port)).Should(HaveField("Subject.CommonName", "rotated"))
		Eventually(in.protection).Should(HaveField("Webhooks", HaveEach(HaveField("ClientConfig.CABundle",
			And(ContainSubstring(string(authority.PEM)), ContainSubstring(string(in.Authority.PEM)))))))
	})

	It("passes the protection webhooks from one release to the next, trusting both CAs", func() {
		in.setPolicy(`{resources: {pods: {failurePolicy: Fail}}}`)
		uid, old := Must(in.protection()).UID, Must(in.configuration(webhooks.ValidatingConfiguration))
		endpoint := in.Endpoint()
		endpoint.CABundle = Must(testbed.NewAuthority()).PEM
		next, _ = webhooks.Configurations(endpoint, admissionv1.Ignore)
		next.Name = "next-release"
		in.create(next)
		Eventually(in.protection).Should(HaveField("OwnerReferences", ConsistOf(HaveField("UID", old.UID), HaveField("UID", next.UID))))
		Eventually(in.admissionPolicies).Should(And(HaveLen(everyPolicy), HaveEach(HaveField("OwnerReferences", HaveLen(2)))))

		Expect(in.Client.Delete(ctx, old)).To(Succeed())
		Eventually(in.protection).Should(And(HaveField("UID", uid), HaveField("OwnerReferences", HaveLen(1)), HaveField("Annotations", HaveKey("lictor.dev/retired-ca-until")),
			HaveField("Webhooks", HaveEach(HaveField("ClientConfig.CABundle", And(HavePrefix(string(endpoint.CABundle)), ContainSubstring(string(in.Authority.PEM))))))))
		Expect(in.tryCreate(pod("default", "probe", "typo"))()).To(refusal("Unsupported value"))

		By("the overlap ending")
		Expect(in.patch(Must(in.protection()), `{"metadata":{"annotations":{"lictor.dev/retired-ca-until":%q}}}`,
			time.Now().Add(time.Second).UTC().Format(time.RFC3339))).To(Succeed())
		Eventually(in.protection).Should(HaveField("Webhooks", HaveEach(HaveField("ClientConfig.CABundle", endpoint.CABundle))))
	})

	It("leaves no protection webhook once the last is deleted, with the operator down, and makes none after", func() {
		in.operator.Kill()
		Expect(in.Client.Delete(ctx, next)).To(Succeed())
		gone := func() error { _, err := in.protection(); return err }
		Eventually(gone).Should(Satisfy(apierrors.IsNotFound))
		Eventually(in.admissionPolicies).Should(BeEmpty())
		Expect(in.conversionGuard()).To(HaveLen(len(webhooks.ConversionGuard())))
		Expect(in.operator.Start()).To(Succeed())
		Eventually(in.policyStatus).Should(hasReason(v1beta1.ReasonNotRegistered))
		Expect(gone()).To(Satisfy(apierrors.IsNotFound))
		Expect(in.admissionPolicies()).To(BeEmpty())
	})
}
