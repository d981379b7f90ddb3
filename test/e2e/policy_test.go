package e2e

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/test/e2e/harness"
	"lictor.dev/lictor/webhooks"
)

// failEverywhere is the harshest policy there is. One namespace is left out by a selector of the administrator's.
// Pods have no admission policy, so that it is their webhook that answers.
const failEverywhere = `
apiVersion: lictor.dev/v1beta1
kind: WebhookPolicy
metadata: {name: default}
spec:
  defaults:
    failurePolicy: Fail
    timeoutSeconds: 5
    namespaceSelector:
      matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [lictor-e2e-unguarded]}]
  resources:
    pods/eviction: {enabled: true}
    pods: {enforcement: Webhook}
`

var _ = Describe("A WebhookPolicy under OLM", Ordered, Label("policy"), func() {
	const first, second, port, certDir = "0.1.1", "0.1.2", 10443, "/etc/lictor/tls"
	var (
		lictor             *harness.Installation
		guarded, unguarded *corev1.Pod
		kept               = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "lictor-e2e-kept"}}
	)
	// release moves the port and the folder, and gives the operator's own pods the protection label.
	release := func(version, replaces string) *bundle.Bundle {
		b := cluster.Bundle(version, replaces, func(o *bundle.Options) { o.WebhookPort, o.CertDir = port, certDir })
		b.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Labels[webhooks.ProtectionLabel] = webhooks.ProtectAlways
		return b
	}
	expectPolicyHolds := func() {
		GinkgoHelper()
		Eventually(podSettings).Should(failWith(admissionv1.Fail))
		Eventually(tryDelete(guarded)).Should(beProtected)
		Eventually(tryDelete(unguarded)).Should(Succeed())
		Eventually(tryDelete(kept)).Should(beProtected)
	}
	expectNothingLeft := func() {
		GinkgoHelper()
		Eventually(cluster.WebhookConfigurations).Should(BeEmpty())
		Eventually(tryDelete(guarded)).Should(Succeed())
		Eventually(tryDelete(kept)).Should(Succeed())
		Eventually(admissionPolicies).Should(HaveEach(HavePrefix(webhooks.ConversionPolicy)))
	}

	BeforeAll(func() {
		DeferCleanup(cluster.Reset)
		lictor = cluster.Subscribe("lictor-e2e-policy", release(first, ""), release(second, first))
		guarded, unguarded = guardedPod("lictor-e2e-guarded"), guardedPod("lictor-e2e-unguarded")
		cluster.Must("kubectl", "label", "namespace", cluster.Namespace(kept.Name), webhooks.ProtectionLabel+"="+webhooks.ProtectAlways)
		DeferCleanup(func() { cluster.Must("kubectl", "label", "namespace", kept.Name, webhooks.ProtectionLabel+"-") })
	})

	It("is not needed for protection, with the bundle's port and folder changed", func() {
		expectMoved(lictor, port, certDir)
		Eventually(tryDelete(guarded)).Should(beProtected)
		Expect(protection()).To(HaveField("OwnerReferences", ConsistOf(HaveField("Name", HavePrefix(webhooks.AnchorHook)))))
		Expect(podSettings()).To(failWith(admissionv1.Ignore))
	})

	It("by default lets labelled pods be created with the operator down, and goes on protecting", func() {
		allow := takeDown(lictor)
		Expect(tryCreate(labelledPod(guarded.Namespace, "new", webhooks.ProtectAlways))()).To(Succeed())
		Expect(tryCreate(labelledPod(guarded.Namespace, "new", "typo"))()).To(Succeed())
		Expect(tryDelete(guarded)()).To(beProtected)
		Expect(tryDelete(kept)()).To(beProtected)
		allow()
		lictor.AwaitVersion(first)
	})

	It("holds through the loss of every pod, while OLM installs the operator again", Label("scenario-14", "scenario-15"), func() {
		Eventually(func() error { _, err := cluster.Apply("default", failEverywhere); return err }).Should(Succeed())
		cluster.Must("kubectl", "wait", "webhookpolicy/default", "--for=condition=Ready", "--timeout=5m")
		expectPolicyHolds()

		down := time.Now()
		allow := takeDown(lictor)
		Eventually(func() []olm.ClusterServiceVersionCondition { return lictor.CSVs()[0].Status.Conditions }).Should(ContainElement(And(
			HaveField("Phase", olm.CSVPhaseInstalling), HaveField("LastTransitionTime.Time", BeTemporally(">=", down.Truncate(time.Second))))))
		Expect(podSettings()).To(failWith(admissionv1.Fail))
		Expect(tryDelete(guarded)()).To(beUnreachable)
		Expect(tryCreate(labelledPod(guarded.Namespace, "new", "typo"))()).To(beUnreachable)
		Expect(tryCreate(labelledPod(guarded.Namespace, "new", webhooks.ProtectAlways))()).To(Succeed())
		Expect(tryDelete(unguarded)()).To(Succeed())
		Expect(tryDelete(kept)()).To(beProtected)
		allow()

		lictor.AwaitVersion(first)
		Expect(lictor.Pods()).To(HaveEach(HaveField("Labels", HaveKey(webhooks.ProtectionLabel))))
		expectPolicyHolds()
	})

	It("lets the operator's node be drained of it, and the operator come back", Label("scenario-15"), func() {
		node := lictor.Pods()[0].Spec.NodeName
		DeferCleanup(func() { cluster.Must("kubectl", "uncordon", node) })
		// With no other node, the disruption budget holds the last pod and the drain times out.
		drained, _ := cluster.Run("", "kubectl", "drain", node, "--timeout=20s", "--pod-selector="+labels.Set(names.Labels()).String())
		Expect(drained).To(And(MatchRegexp(`pod/lictor-operator-\S+ evicted`), Not(ContainSubstring("webhook"))))
		cluster.Must("kubectl", "delete", "pods", "--namespace", lictor.Namespace, "--grace-period=1", "--selector="+labels.Set(names.Labels()).String())
		cluster.Must("kubectl", "uncordon", node)
		lictor.AwaitVersion(first)
		expectPolicyHolds()
	})

	It("holds through a rotation of the certificate", Label("scenario-14"), func() {
		probe := startProbe(guarded)
		lictor.RotateCertificate()
		probe.stop("a rotation by OLM")
		Eventually(protection).Should(HaveField("Webhooks", HaveEach(HaveField("ClientConfig.CABundle", ContainSubstring(string(lictor.CA()))))))
		expectPolicyHolds()
	})

	It("holds through an upgrade, with no moment unguarded and no new CA", func() {
		before, err := protection()
		Expect(err).NotTo(HaveOccurred())
		ca, probe := lictor.CA(), startProbe(guarded)
		lictor.UpgradeTo(second)
		Eventually(protection).Should(And(HaveField("UID", before.UID), HaveField("OwnerReferences", ConsistOf(Not(Equal(before.OwnerReferences[0]))))))
		Consistently(lictor.CA, 10*time.Second).Should(Equal(ca))
		probe.stop("an upgrade by OLM")
		expectPolicyHolds()
	})

	It("leaves no webhook after an uninstall", Label("scenario-7"), func() {
		lictor.Uninstall()
		expectNothingLeft()
	})

	It("leaves no webhook after an uninstall with the operator down", Label("scenario-7"), func() {
		lictor.Install(second)
		expectPolicyHolds()
		allow := takeDown(lictor)
		Expect(tryDelete(guarded)()).To(beUnreachable)
		lictor.Uninstall()
		expectNothingLeft()
		allow()
	})

	It("lets the operator's namespace be deleted, and leaves no webhook then", Label("scenario-7", "scenario-8"), func() {
		lictor.Install(second)
		expectPolicyHolds()
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: lictor.Namespace}}
		Expect(cluster.Client.Patch(ctx, namespace, harness.MergePatch(
			fmt.Sprintf(`{"metadata":{"labels":{%q:%q}}}`, webhooks.ProtectionLabel, webhooks.ProtectAlways)))).To(Succeed())
		Expect(cluster.Client.Delete(ctx, namespace)).To(Succeed())
		cluster.AwaitGone(namespace)
		expectNothingLeft()
	})
})
