package uninstall

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/kube/names"
)

// operatorSteps removes the operator and its admission webhooks. Whatever would put a part back goes before that part.
func operatorSteps(ctx context.Context, c Cluster) ([]Step, error) {
	f := &finder{client: c, listed: map[string]bool{}}
	for _, find := range []func(context.Context) error{f.olm, f.helm, f.deployments, f.webhooks, f.packaged, f.pods} {
		if err := find(ctx); err != nil {
			return nil, err
		}
	}
	return f.steps, nil
}

type finder struct {
	client client.Client
	steps  []Step
	listed map[string]bool
}

func describe(kind, namespace, name string) string {
	return kind + " " + strings.TrimPrefix(namespace+"/"+name, "/")
}

func (f *finder) delete(apiVersion, kind, namespace, name string) {
	object := &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiVersion, Kind: kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
	}
	if described := describe(kind, namespace, name); !f.listed[described] {
		f.listed[described] = true
		f.steps = append(f.steps, Step{Delete, described, func(ctx context.Context) error {
			return f.client.Delete(ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground))
		}})
	}
}

// list returns nothing for a kind that the cluster lacks.
func (f *finder) list(ctx context.Context, apiVersion, kind string, options ...client.ListOption) ([]unstructured.Unstructured, error) {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion(apiVersion)
	list.SetKind(kind + "List")
	if err := f.client.List(ctx, list, options...); err != nil && !meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("listing each %s: %w", kind, err)
	}
	return list.Items, nil
}

func text(object unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}

func (f *finder) olm(ctx context.Context) error {
	extensions, err := f.list(ctx, "olm.operatorframework.io/v1", "ClusterExtension")
	if err != nil {
		return err
	}
	for _, extension := range extensions {
		if text(extension, "spec", "source", "catalog", "packageName") == names.Product && extension.GetDeletionTimestamp() == nil {
			return errOLMv1
		}
	}

	const apiVersion = "operators.coreos.com/v1alpha1"
	subscriptions, err := f.list(ctx, apiVersion, "Subscription")
	if err != nil {
		return err
	}
	for _, s := range subscriptions {
		if text(s, "spec", "name") == names.Product {
			f.delete(apiVersion, s.GetKind(), s.GetNamespace(), s.GetName())
		}
	}
	// OLM copies a ClusterServiceVersion into every namespace, and removes the copies itself.
	originals := &client.ListOptions{Raw: &metav1.ListOptions{LabelSelector: "!olm.copiedFrom"}}
	versions, err := f.list(ctx, apiVersion, "ClusterServiceVersion", originals)
	for _, v := range versions {
		if strings.HasPrefix(v.GetName(), names.Product+".v") {
			f.delete(apiVersion, v.GetKind(), v.GetNamespace(), v.GetName())
		}
	}
	return err
}

func (f *finder) deployments(ctx context.Context) error {
	deployments, err := installation.Deployments(ctx, f.client)
	for _, d := range deployments {
		f.delete("apps/v1", "Deployment", d.Namespace, d.Name)
	}
	return err
}

func (f *finder) webhooks(ctx context.Context) error {
	configurations, err := installation.Configurations(ctx, f.client)
	for _, c := range configurations {
		f.delete("admissionregistration.k8s.io/v1", c.Kind, "", c.Name)
	}
	return err
}

// packagedKinds are the other kinds that the chart, the kustomize base or the operator itself makes.
var packagedKinds = [][2]string{
	{"v1", "Service"}, {"policy/v1", "PodDisruptionBudget"}, {"batch/v1", "Job"}, {"networking.k8s.io/v1", "NetworkPolicy"},
	{"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding"}, {"admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy"},
	{"monitoring.coreos.com/v1", "PodMonitor"}, {"monitoring.coreos.com/v1", "PrometheusRule"},
	{"rbac.authorization.k8s.io/v1", "ClusterRoleBinding"}, {"rbac.authorization.k8s.io/v1", "ClusterRole"},
	{"rbac.authorization.k8s.io/v1", "RoleBinding"}, {"rbac.authorization.k8s.io/v1", "Role"},
	{"v1", "ServiceAccount"}, {"v1", "Secret"},
}

var ourLabel = client.MatchingLabels{"app.kubernetes.io/name": names.Product}

// packaged goes by label and name together, since an overlay may put the label on a user's own objects.
func (f *finder) packaged(ctx context.Context) error {
	for _, kind := range packagedKinds {
		objects, err := f.list(ctx, kind[0], kind[1], ourLabel)
		if err != nil {
			return err
		}
		for _, o := range objects {
			ours := strings.HasPrefix(o.GetName(), names.Product+"-")
			if o.GetKind() == "Secret" { // a token or a client certificate is the user's
				ours = strings.HasPrefix(o.GetName(), names.Operator) && strings.HasSuffix(o.GetName(), "-cert") ||
					text(o, "type") == string(corev1.SecretTypeServiceAccountToken) && ours
			}
			if ours {
				f.delete(kind[0], kind[1], o.GetNamespace(), o.GetName())
			}
		}
	}
	return nil
}

func (f *finder) pods(ctx context.Context) error {
	var pods corev1.PodList
	if err := f.client.List(ctx, &pods, client.MatchingLabels(names.Labels())); err != nil {
		return fmt.Errorf("listing the operator's pods: %w", err)
	}
	for _, pod := range pods.Items {
		if !slices.Contains([]corev1.PodPhase{corev1.PodSucceeded, corev1.PodFailed}, pod.Status.Phase) {
			f.steps = append(f.steps, Step{Action: AwaitExit, Object: describe("Pod", pod.Namespace, pod.Name)})
		}
	}
	return nil
}
