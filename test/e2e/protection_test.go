package e2e

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/test/e2e/harness"
	"lictor.dev/lictor/webhooks"
)

var (
	beProtected   = MatchError(ContainSubstring("is protected from"))
	beUnreachable = MatchError(ContainSubstring("failed calling webhook"))
)

// labelledPod returns a pod with the protection label, which no node will run.
func labelledPod(namespace, name, value string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{webhooks.ProtectionLabel: value}},
		Spec: corev1.PodSpec{
			SchedulingGates: []corev1.PodSchedulingGate{{Name: "e2e.lictor.dev/never"}},
			Containers:      []corev1.Container{{Name: "none", Image: "registry.example.com/none"}},
		},
	}
}

// guardedPod creates a namespace with a protected pod in it.
func guardedPod(namespace string) *corev1.Pod {
	GinkgoHelper()
	pod := labelledPod(cluster.Namespace(namespace), "guarded", webhooks.ProtectAlways)
	Expect(cluster.Client.Create(ctx, pod)).To(Succeed())
	return pod
}

func tryDelete(object client.Object) func() error {
	return func() error { return cluster.Client.Delete(ctx, object, client.DryRunAll) }
}

func tryCreate(pod *corev1.Pod) func() error {
	return func() error { return cluster.Client.Create(ctx, pod.DeepCopy(), client.DryRunAll) }
}

func protection() (*admissionv1.ValidatingWebhookConfiguration, error) {
	configuration := &admissionv1.ValidatingWebhookConfiguration{}
	return configuration, cluster.Client.Get(ctx, client.ObjectKey{Name: webhooks.ProtectionConfiguration}, configuration)
}

// admissionPolicies names Lictor's ValidatingAdmissionPolicies and their bindings.
func admissionPolicies() []string {
	GinkgoHelper()
	all := cluster.Must("kubectl", "get", "validatingadmissionpolicies,validatingadmissionpolicybindings", "--output=jsonpath={.items[*].metadata.name}")
	return slices.DeleteFunc(strings.Fields(all), func(name string) bool {
		return !slices.Contains(webhooks.AdmissionPolicies(), name) && !slices.Contains(webhooks.ConversionGuard(), name)
	})
}

// expectV1alpha1Refused checks the guard that an uninstall leaves behind.
func expectV1alpha1Refused(namespace string) {
	GinkgoHelper()
	entry := &v1alpha1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "unconverted"}}
	Eventually(func() error { return cluster.Client.Create(ctx, entry.DeepCopy(), client.DryRunAll) }).Should(MatchError(ContainSubstring("conversion is off")))
}

// podSettings reads the settings for pods from the live configuration.
func podSettings() (v1beta1.WebhookSettings, error) {
	configuration, err := protection()
	return policy.InEffect(configuration.Webhooks)["pods"], err
}

func failWith(policy admissionv1.FailurePolicyType) types.GomegaMatcher {
	return HaveField("FailurePolicy", HaveValue(Equal(policy)))
}

// takeDown deletes every pod of the operator and lets none be created, until the function returned is called.
// Unlike scaling to zero, this makes the Deployment unavailable, which OLM answers by installing it again.
func takeDown(lictor *harness.Installation) (allow func()) {
	GinkgoHelper()
	By("taking the operator down")
	quota := &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Namespace: lictor.Namespace, Name: "no-pods"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}},
	}
	Expect(cluster.Client.Create(ctx, quota)).To(Succeed())
	Eventually(func(g Gomega) {
		pods := lictor.Pods()
		for _, pod := range pods {
			g.Expect(client.IgnoreNotFound(cluster.Client.Delete(ctx, &pod, client.GracePeriodSeconds(1)))).To(Succeed())
		}
		g.Expect(len(pods)).To(BeZero()) //nolint:ginkgolinter // BeEmpty would print them whole
	}).Should(Succeed())
	return func() {
		Expect(cluster.Client.Delete(ctx, quota)).To(Succeed())
		// A change wakes the ReplicaSet, which the quota's refusals have put to sleep for minutes.
		cluster.Must("kubectl", "annotate", "replicasets", "--all", "--namespace", lictor.Namespace, "--overwrite", "e2e.lictor.dev/woken="+string(quota.UID))
	}
}

// expectMoved checks that the running pods have a port and a certificate folder, and serve a certificate from that folder.
func expectMoved(lictor *harness.Installation, port int, dir string) {
	GinkgoHelper()
	Expect(lictor.Pods()).To(HaveEach(HaveField("Spec.Containers", ConsistOf(And(
		HaveField("Args", ContainElements(fmt.Sprint("--webhook-port=", port), "--webhook-cert-dir="+dir)),
		HaveField("Ports", ContainElement(HaveField("ContainerPort", BeEquivalentTo(port)))),
		HaveField("VolumeMounts", ContainElement(HaveField("MountPath", dir))),
	)))))
	for _, pod := range lictor.Pods() {
		Expect(cluster.Must("kubectl", "logs", "--namespace", lictor.Namespace, pod.Name)).To(ContainSubstring(`"from":%q`, dir))
	}
}
