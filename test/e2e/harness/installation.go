package harness

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/catalog"
)

// Installation is Lictor in one namespace. The methods on its pods serve every packaging; the rest need OLM.
type Installation struct {
	*Cluster
	Namespace string
	// subscription is kept to subscribe again.
	subscription *olm.Subscription
}

// In returns the installation that something else has made in a namespace.
func (c *Cluster) In(namespace string) *Installation {
	return &Installation{Cluster: c, Namespace: namespace}
}

// Subscribe creates the namespace and installs the first bundle from a catalog of them all.
// The others wait for UpgradeTo or Approve.
func (c *Cluster) Subscribe(namespace string, bundles ...*bundle.Bundle) *Installation {
	GinkgoHelper()
	return c.SubscribeWith(nil, namespace, bundles...)
}

// SubscribeWith is Subscribe with the Subscription's spec.config.
func (c *Cluster) SubscribeWith(config *olm.SubscriptionConfig, namespace string, bundles ...*bundle.Bundle) *Installation {
	GinkgoHelper()
	install := catalog.NewInstall(namespace, c.CatalogImage(bundles...))
	install.Subscription.Spec.Config = config
	if len(bundles) > 1 {
		install.Subscription.Spec.InstallPlanApproval = olm.ApprovalManual
	}
	return c.SubscribeTo(install, bundles[0].Version())
}

// SubscribeTo creates the objects of an installation, and waits until the version runs.
func (c *Cluster) SubscribeTo(install catalog.Install, version string) *Installation {
	GinkgoHelper()
	c.createNamespace(install.Namespace)
	Expect(c.Client.Create(ctx, install.Source)).To(Succeed())
	Expect(c.Client.Create(ctx, install.Group)).To(Succeed())
	i := &Installation{Cluster: c, Namespace: install.Namespace.Name, subscription: install.Subscription}
	i.Install(version)
	return i
}

// Install subscribes to a version, as Subscribe does and again after Uninstall, and waits until it runs.
func (i *Installation) Install(version string) {
	GinkgoHelper()
	subscription := i.subscription.DeepCopy()
	subscription.Spec.StartingCSV = bundle.CSVName(version)
	Expect(i.Client.Create(ctx, subscription)).To(Succeed())
	i.UpgradeTo(version)
}

// UpgradeTo approves the next version, and waits until it alone runs.
func (i *Installation) UpgradeTo(version string) {
	GinkgoHelper()
	i.Approve(version)
	i.AwaitVersion(version)
}

// MoveToCatalogOf points the CatalogSource at a catalog that has only the next release, and waits until that runs.
func (i *Installation) MoveToCatalogOf(next *bundle.Bundle) {
	GinkgoHelper()
	source := &olm.CatalogSource{ObjectMeta: i.meta(names.Product)}
	Expect(i.Client.Patch(ctx, source, MergePatch(fmt.Sprintf(`{"spec":{"image":%q}}`, i.CatalogImage(next))))).To(Succeed())
	i.UpgradeTo(next.Version())
}

// Approve approves a version's InstallPlan, and waits until OLM has applied it.
func (i *Installation) Approve(version string) {
	GinkgoHelper()
	By("approving " + version)
	Eventually(func(g Gomega) {
		var plans olm.InstallPlanList
		g.Expect(i.Client.List(ctx, &plans, client.InNamespace(i.Namespace))).To(Succeed())
		planned, complete := false, false
		for _, plan := range plans.Items {
			if plan.Status.Phase == olm.InstallPlanPhaseFailed {
				StopTrying("the InstallPlan failed").Attach(plan.Name, plan.Status.Conditions).Now()
			}
			if !slices.Contains(plan.Spec.ClusterServiceVersionNames, bundle.CSVName(version)) {
				continue
			}
			if !plan.Spec.Approved {
				g.Expect(i.Client.Patch(ctx, &plan, MergePatch(`{"spec":{"approved":true}}`))).To(Succeed())
			}
			planned, complete = true, complete || plan.Status.Phase == olm.InstallPlanPhaseComplete
		}
		if !planned {
			g.Expect(i.touchSubscription()).To(Succeed())
		}
		g.Expect(complete).To(BeTrue(), "no InstallPlan of %s is complete", version)
	}).Should(Succeed())
}

// touchSubscription has OLM resolve again, at most every 15 seconds. Right after one upgrade, it can otherwise
// take over five minutes to plan the next.
func (i *Installation) touchSubscription() error {
	subscription := &olm.Subscription{ObjectMeta: metav1.ObjectMeta{Namespace: i.Namespace, Name: names.Product}}
	stamp := time.Now().Truncate(15 * time.Second).Unix()
	return i.Client.Patch(ctx, subscription, MergePatch(fmt.Sprintf(`{"metadata":{"annotations":{"lictor.dev/e2e-touched":"%d"}}}`, stamp)))
}

// AwaitVersion waits until a version has Succeeded, the one before is gone, and the pods have rolled.
func (i *Installation) AwaitVersion(version string) {
	GinkgoHelper()
	By("waiting for " + version)
	Eventually(func(g Gomega) {
		g.Expect(i.succeeded(i.Key(bundle.CSVName(version)))).To(Succeed())
		g.Expect(len(i.CSVs())).To(Equal(1), "ClusterServiceVersions") //nolint:ginkgolinter // HaveLen would print them whole
	}).Should(Succeed())
	i.AwaitPods()
}

// CSVs returns Lictor's ClusterServiceVersions in the namespace, without OLM's copies.
func (i *Installation) CSVs() []olm.ClusterServiceVersion {
	GinkgoHelper()
	var csvs olm.ClusterServiceVersionList
	Expect(i.Client.List(ctx, &csvs, client.InNamespace(i.Namespace))).To(Succeed())
	return slices.DeleteFunc(csvs.Items, func(csv olm.ClusterServiceVersion) bool { return csv.IsCopied() })
}

// Uninstall does what a console does: it deletes the Subscription and the CSV. It waits until the pods are gone.
func (i *Installation) Uninstall() {
	GinkgoHelper()
	By("uninstalling from " + i.Namespace)
	Expect(i.Client.DeleteAllOf(ctx, &olm.Subscription{}, client.InNamespace(i.Namespace))).To(Succeed())
	Eventually(func(g Gomega) {
		csvs := i.CSVs()
		for _, csv := range csvs {
			g.Expect(client.IgnoreNotFound(i.Client.Delete(ctx, &csv))).To(Succeed())
		}
		g.Expect(len(csvs)+len(i.Pods())).To(BeZero(), "ClusterServiceVersions and pods")
	}).Should(Succeed())
}

// CA returns the CA of OLM's serving certificate, or nothing while there is no Secret.
func (i *Installation) CA() []byte {
	GinkgoHelper()
	var secret corev1.Secret
	Expect(client.IgnoreNotFound(i.Client.Get(ctx, i.Key(bundle.CertSecretName), &secret))).To(Succeed())
	return secret.Data["olmCAKey"]
}

// RotateCertificate deletes OLM's Secret, and waits until pods with a new one run.
func (i *Installation) RotateCertificate() {
	GinkgoHelper()
	By("deleting the certificate")
	old, pods := i.CA(), i.Pods()
	Expect(i.Client.Delete(ctx, &corev1.Secret{ObjectMeta: i.meta(bundle.CertSecretName)})).To(Succeed())
	Eventually(i.CA).ShouldNot(Or(BeEmpty(), Equal(old)))
	i.awaitGone(pods)
	i.AwaitVersion(i.CSVs()[0].Spec.Version.String())
}

// Pods returns the operator's pods, terminating ones too.
func (i *Installation) Pods() []corev1.Pod {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(i.Client.List(ctx, &pods, client.InNamespace(i.Namespace), client.MatchingLabels(names.Labels()))).To(Succeed())
	return pods.Items
}

// AwaitPods waits until the Deployment has rolled out and no other pod of it is left.
func (i *Installation) AwaitPods() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		var deployment appsv1.Deployment
		g.Expect(i.Client.Get(ctx, i.Key(names.Operator), &deployment)).To(Succeed())
		want, status := *deployment.Spec.Replicas, deployment.Status
		g.Expect(status.ObservedGeneration).To(Equal(deployment.Generation))
		g.Expect([]int32{status.UpdatedReplicas, status.ReadyReplicas, int32(len(i.Pods()))}).To(HaveEach(want), "updated, ready and all pods")
	}).Should(Succeed())
}

// DeletePods deletes every pod of the operator with no grace, and waits for their replacements.
func (i *Installation) DeletePods() {
	GinkgoHelper()
	By("deleting every pod")
	pods := i.Pods()
	for _, pod := range pods {
		Expect(i.Client.Delete(ctx, &pod, client.GracePeriodSeconds(1))).To(Succeed())
	}
	i.awaitGone(pods)
	i.AwaitPods()
}

// Scale sets the number of pods, and waits for it. With 0 the operator stays down until OLM next reinstalls it.
func (i *Installation) Scale(replicas int) {
	GinkgoHelper()
	deployment := &appsv1.Deployment{ObjectMeta: i.meta(names.Operator)}
	Expect(i.Client.Patch(ctx, deployment, MergePatch(fmt.Sprintf(`{"spec":{"replicas":%d}}`, replicas)))).To(Succeed())
	i.AwaitPods()
}

func (i *Installation) awaitGone(pods []corev1.Pod) {
	GinkgoHelper()
	for _, pod := range pods {
		i.AwaitGone(&pod)
	}
}

// Key returns the key of an object in the installation's namespace.
func (i *Installation) Key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: i.Namespace, Name: name}
}

func (i *Installation) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: i.Namespace, Name: name}
}

// MergePatch returns a JSON merge patch.
func MergePatch(patch string) client.Patch {
	return client.RawPatch(types.MergePatchType, []byte(patch))
}
