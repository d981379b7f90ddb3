package webhooks_test

import (
	"crypto/x509"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging/standalone"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

func (b *bed) certSecret() (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	return secret, b.Client.Get(ctx, client.ObjectKey{Namespace: testbed.Namespace, Name: standalone.CertSecretName}, secret)
}

// publishesItsCA succeeds if every webhook and every converted CRD trusts what the Secret says.
func (b *bed) publishesItsCA(g Gomega) {
	secret, err := b.certSecret()
	g.Expect(err).NotTo(HaveOccurred())
	ca := secret.Data[certs.CAKey]
	g.Expect(ca).NotTo(BeEmpty())
	trusts := HaveField("ClientConfig.CABundle", ca)
	var mutating admissionv1.MutatingWebhookConfiguration
	g.Expect(b.Client.Get(ctx, client.ObjectKey{Name: webhooks.MutatingConfiguration}, &mutating)).To(Succeed())
	g.Expect(mutating.Webhooks).To(HaveEach(trusts))
	g.Expect(b.configuration(webhooks.ValidatingConfiguration)).To(HaveField("Webhooks", HaveEach(trusts)))
	g.Expect(b.protection()).To(HaveField("Webhooks", HaveEach(HaveField("ClientConfig.CABundle", ContainSubstring(string(ca))))))
	g.Expect(b.conversions()).To(HaveEach(HaveField("Webhook", trusts)))
}

var _ = Describe("With a certificate of its own", Ordered, func() {
	var (
		b        *bed
		ports    []int
		replicas []*testbed.Operator
	)
	inSecret := func() *x509.Certificate { return certs.ParseBundle(Must(b.certSecret()).Data[corev1.TLSCertKey])[0] }
	allServeTheSecret := func(g Gomega) {
		for _, port := range ports {
			g.Expect(servedAt(port)()).To(HaveField("SerialNumber", inSecret().SerialNumber))
		}
	}
	store := func(issued certs.Issued) {
		secret := Must(b.certSecret())
		secret.Data = map[string][]byte{certs.CAKey: issued.CA, corev1.TLSCertKey: issued.Cert, corev1.TLSPrivateKeyKey: issued.Key}
		Expect(b.Client.Update(ctx, secret)).To(Succeed())
	}
	restart := func(flags ...string) {
		for _, replica := range replicas {
			replica.Stop()
			replica.Args = append(replica.Args, flags...)
		}
		for _, replica := range replicas {
			Expect(replica.Start()).To(Succeed())
		}
	}

	BeforeAll(func() {
		b = startBed(testbed.KubernetesOptions{Admission: true})
		user := b.operatorUser("operator", standalone.CertClusterRules(), standalone.CertNamespaceRules())
		ports = []int{b.WebhookPort, Must(testbed.FreePort())}
		for _, port := range ports {
			replicas = append(replicas, b.start(testbed.OperatorOptions{User: user, WebhookPort: port, Flags: []string{
				"--leader-elect", "--manage-certificates", "--webhook-cert-secret=" + standalone.CertSecretName,
				"--webhook-cert-dir=/nonexistent", "--certificate-validity=24h",
			}}))
		}
	})
	JustAfterEach(func() { b.showLogs() })

	It("issues one, which replicas share and the API server trusts", func() {
		Eventually(b.publishesItsCA).Should(Succeed())
		Eventually(allServeTheSecret).Should(Succeed())
		b.setPolicy(`{defaults: {enforcement: Webhook, failurePolicy: Fail, timeoutSeconds: 30}, resources: {pods/eviction: {enabled: true}}}`)
		b.create(object("lictor.dev/v1beta1", "ConsulCluster", "", "default", "", `{address: "http://127.0.0.1:1", allowedNamespaces: {}, suspend: true}`))
	})

	It("restores a wiped caBundle", func() {
		const wipe = `[{"op":"remove","path":"/webhooks/0/clientConfig/caBundle"}]`
		named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
		Expect(b.patch(&admissionv1.ValidatingWebhookConfiguration{ObjectMeta: named(webhooks.ValidatingConfiguration)}, wipe)).To(Succeed())
		Expect(b.patch(&admissionv1.ValidatingWebhookConfiguration{ObjectMeta: named(webhooks.ProtectionConfiguration)}, wipe)).To(Succeed())
		Expect(b.patch(&admissionv1.MutatingWebhookConfiguration{ObjectMeta: named(webhooks.MutatingConfiguration)}, wipe)).To(Succeed())
		Expect(b.patch(Must(b.crd(kinds.Mesh.CRDName())), `{"spec":{"conversion":{"webhook":{"clientConfig":{"caBundle":null}}}}}`)).To(Succeed())
		Expect(b.patch(Must(b.crd(kinds.RateLimit.CRDName())), `{"spec":{"conversion":null}}`)).To(Succeed())
		Eventually(b.publishesItsCA).Should(Succeed())
	})

	It("replaces a deleted Secret", func() {
		old := inSecret()
		Expect(b.Client.Delete(ctx, Must(b.certSecret()))).To(Succeed())
		Eventually(b.publishesItsCA).Should(Succeed())
		Eventually(allServeTheSecret).Should(Succeed())
		Expect(inSecret().Equal(old)).To(BeFalse())
	})

	It("replaces an expired certificate at start", func() {
		for _, replica := range replicas {
			replica.Stop()
		}
		store(Must(certs.Issue("127.0.0.1", time.Now().Add(-48*time.Hour), 24*time.Hour)))
		restart()
		Expect(Must(servedAt(b.WebhookPort)()).NotAfter).To(BeTemporally(">", time.Now()))
		Eventually(b.publishesItsCA).Should(Succeed())
	})

	It("renews under traffic with no failed request, and keeps trusting the old CA", func() {
		traffic := b.startTraffic()
		old, oldCA := inSecret(), Must(b.certSecret()).Data[certs.CAKey]
		// To a replica that wants a year, the day that is left is within the last third.
		replicas[1].Stop()
		replicas[1].Args = append(replicas[1].Args, "--certificate-validity=8760h")
		Expect(replicas[1].Start()).To(Succeed())

		Eventually(inSecret).WithPolling(250 * time.Millisecond).ShouldNot(HaveField("SerialNumber", old.SerialNumber))
		Eventually(allServeTheSecret).Should(Succeed())
		// A change of registration makes the API server connect afresh, and so meet the new certificate.
		b.registerOnly("v1")
		Expect(traffic.stop()).To(BeEmpty())
		Eventually(b.publishesItsCA).Should(Succeed())
		Expect(Must(b.certSecret()).Data[certs.CAKey]).To(And(HavePrefix(string(oldCA)), WithTransform(func(pem []byte) certs.Bundle { return certs.ParseBundle(pem) }, HaveLen(2))))
	})
})
