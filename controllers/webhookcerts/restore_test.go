package webhookcerts_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// BenchmarkRestore times, with two replicas, from the end of a write that wipes a caBundle until a watch sees it put back.
// Each round's patch fails unless the round before did restore it.
func BenchmarkRestore(b *testing.B) {
	g := NewWithT(b)
	k, err := testbed.StartKubernetes(testbed.KubernetesOptions{Admission: true})
	g.Expect(err).NotTo(HaveOccurred())
	b.Cleanup(k.Close)
	for range 2 {
		port, err := testbed.FreePort()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(testbed.StartOperator(k, testbed.OperatorOptions{WebhookPort: port, Flags: []string{
			"--leader-elect", "--manage-certificates", "--webhook-cert-secret=cert", "--webhook-cert-dir=" + b.TempDir(),
		}})).Error().NotTo(HaveOccurred())
	}
	g.Eventually(func() error {
		return k.Client.Get(b.Context(), client.ObjectKey{Name: webhooks.ProtectionConfiguration}, &admissionv1.ValidatingWebhookConfiguration{})
	}, time.Minute, 100*time.Millisecond).Should(Succeed())

	const hook, conversion = "/webhooks/0/clientConfig/caBundle", "/spec/conversion/webhook/clientConfig/caBundle"
	for _, target := range []struct {
		kind       schema.GroupVersionKind
		name, path string
	}{
		{admissionv1.SchemeGroupVersion.WithKind("ValidatingWebhookConfiguration"), webhooks.ValidatingConfiguration, hook},
		{admissionv1.SchemeGroupVersion.WithKind("MutatingWebhookConfiguration"), webhooks.MutatingConfiguration, hook},
		{admissionv1.SchemeGroupVersion.WithKind("ValidatingWebhookConfiguration"), webhooks.ProtectionConfiguration, hook},
		{apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"), kinds.ServiceDefaults.CRDName(), conversion},
	} {
		b.Run(target.name, func(b *testing.B) {
			g := NewWithT(b)
			object, list := &unstructured.Unstructured{}, &metav1.PartialObjectMetadataList{}
			object.SetGroupVersionKind(target.kind)
			object.SetName(target.name)
			list.SetGroupVersionKind(target.kind.GroupVersion().WithKind(target.kind.Kind + "List"))
			var worst time.Duration
			for b.Loop() {
				b.StopTimer()
				g.Expect(k.Client.Patch(b.Context(), object, client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op":"remove","path":%q}]`, target.path)))).To(Succeed())
				b.StartTimer()
				wiped := time.Now()
				changes, err := k.Client.Watch(b.Context(), list, client.MatchingFields{"metadata.name": target.name},
					&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: object.GetResourceVersion()}})
				g.Expect(err).NotTo(HaveOccurred())
				<-changes.ResultChan()
				changes.Stop()
				worst = max(worst, time.Since(wiped))
			}
			b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
		})
	}
}
