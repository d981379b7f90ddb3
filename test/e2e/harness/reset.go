package harness

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/webhooks"
)

// EveryKind names all of Lictor's kinds for kubectl, also in a release that lacks the category lictor-all.
const EveryKind = "lictor,consulclusters.lictor.dev,fleets.lictor.dev,webhookpolicies.lictor.dev"

// Reset removes Lictor, whatever state it is in, and every namespace that the harness made.
// It relies on none of the product's own clean-up, which is under test.
func (c *Cluster) Reset() {
	GinkgoHelper()
	By("resetting the cluster")
	c.remove(c.ownNamespaces())
	// Helm would refuse to take over a role that another installation has left.
	c.Must("kubectl", "delete", "clusterroles,clusterrolebindings", "--selector=app.kubernetes.io/name="+names.Product)
}

// LoseAllButConsul leaves what a new Kubernetes cluster would find: the Consul servers, as they were.
func (c *Cluster) LoseAllButConsul() {
	GinkgoHelper()
	By("losing the cluster")
	c.remove(slices.DeleteFunc(c.ownNamespaces(), func(n corev1.Namespace) bool { return strings.HasPrefix(n.Name, consulNamespace) }))
}

func (c *Cluster) remove(namespaces []corev1.Namespace) {
	GinkgoHelper()
	// What writes webhook configurations goes first.
	for _, namespace := range namespaces {
		for _, kind := range []client.Object{&olm.Subscription{}, &olm.ClusterServiceVersion{}, &appsv1.Deployment{}} {
			Expect(c.Client.DeleteAllOf(ctx, kind, client.InNamespace(namespace.Name))).To(Succeed())
		}
	}
	Eventually(func(g Gomega) {
		for _, configuration := range c.WebhookConfigurations() {
			g.Expect(client.IgnoreNotFound(c.Client.Delete(ctx, configuration))).To(Succeed())
		}
		crds := c.CRDs()
		for _, crd := range crds {
			g.Expect(client.IgnoreNotFound(c.removeCRD(&crd))).To(Succeed())
		}
		g.Expect(len(crds)).To(BeZero(), "CRDs") //nolint:ginkgolinter // BeEmpty would print them whole
	}).Should(Succeed())
	for _, namespace := range namespaces {
		Expect(client.IgnoreNotFound(c.Client.Delete(ctx, &namespace))).To(Succeed())
	}
	for _, namespace := range namespaces {
		c.AwaitGone(&namespace)
	}
}

func (c *Cluster) removeCRD(crd *apiextensionsv1.CustomResourceDefinition) error {
	if err := c.Client.Patch(ctx, crd, MergePatch(`{"spec":{"conversion":{"strategy":"None","webhook":null}}}`)); err != nil {
		return err
	}
	kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: v1beta1.GroupVersion.Version, Kind: crd.Spec.Names.Kind}
	objects := &metav1.PartialObjectMetadataList{}
	objects.SetGroupVersionKind(kind.GroupVersion().WithKind(crd.Spec.Names.ListKind))
	if err := c.Client.List(ctx, objects); err != nil {
		return err
	}
	for _, object := range objects.Items {
		object.SetGroupVersionKind(kind)
		if err := c.Client.Patch(ctx, &object, MergePatch(`{"metadata":{"finalizers":null}}`)); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return c.Client.Delete(ctx, crd)
}

// WebhookConfigurations returns every validating and mutating configuration that is Lictor's.
func (c *Cluster) WebhookConfigurations() []client.Object {
	GinkgoHelper()
	var (
		validating admissionv1.ValidatingWebhookConfigurationList
		mutating   admissionv1.MutatingWebhookConfigurationList
		found      []client.Object
	)
	Expect(c.Client.List(ctx, &validating)).To(Succeed())
	Expect(c.Client.List(ctx, &mutating)).To(Succeed())
	suffix := "." + v1beta1.GroupVersion.Group
	for _, item := range validating.Items {
		if item.Name == webhooks.ProtectionConfiguration ||
			slices.ContainsFunc(item.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return strings.HasSuffix(hook.Name, suffix) }) {
			found = append(found, &item)
		}
	}
	for _, item := range mutating.Items {
		if slices.ContainsFunc(item.Webhooks, func(hook admissionv1.MutatingWebhook) bool { return strings.HasSuffix(hook.Name, suffix) }) {
			found = append(found, &item)
		}
	}
	return found
}

// AwaitGone waits until an object no longer exists.
func (c *Cluster) AwaitGone(object client.Object) {
	GinkgoHelper()
	key := client.ObjectKeyFromObject(object)
	Eventually(func() error { return c.Client.Get(ctx, key, object) }).Should(Satisfy(apierrors.IsNotFound), "%T %s is still there", object, key)
}

func (c *Cluster) ownNamespaces() []corev1.Namespace {
	GinkgoHelper()
	var namespaces corev1.NamespaceList
	Expect(c.Client.List(ctx, &namespaces, client.HasLabels{ownLabel})).To(Succeed())
	return namespaces.Items
}

// Dump prints what explains most failures.
func (c *Cluster) Dump() {
	show := func(args ...string) {
		output, _ := c.Run("", "kubectl", args...)
		GinkgoWriter.Printf("\n$ kubectl %s\n%s", strings.Join(args, " "), output)
	}
	show("get", "pods,subscription,installplan", "--all-namespaces")
	show("get", EveryKind, "--all-namespaces", `--output=jsonpath={range .items[?(@.metadata.deletionTimestamp)]}{@}{"\n"}{end}`)
	for _, namespace := range c.ownNamespaces() {
		if installation := c.In(namespace.Name); len(installation.CSVs())+len(installation.Pods()) == 0 {
			continue
		}
		in := "--namespace=" + namespace.Name
		show("get", "csv", in, "--selector=!olm.copiedFrom", "--output=custom-columns=NAME:.metadata.name,PHASE:.status.phase,WHY:.status.message")
		show("get", "subscription,operatorcondition", in, "--output=jsonpath={.items[*].status.conditions}")
		show("get", "events", in, "--field-selector=type=Warning")
		show("logs", in, "--selector=app.kubernetes.io/name=lictor", "--tail=40", "--prefix")
	}
}
