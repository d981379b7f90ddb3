package catalog

import (
	operatorsv1 "github.com/operator-framework/api/pkg/operators/v1"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
)

// Install is the objects that make OLM install Lictor from a catalog image.
// All are in one namespace, so they do not depend on where OLM keeps its global catalogs.
type Install struct {
	Namespace    *corev1.Namespace
	Source       *olm.CatalogSource
	Group        *operatorsv1.OperatorGroup
	Subscription *olm.Subscription
}

// NewInstall returns an installation into a namespace that enforces restricted Pod Security.
func NewInstall(namespace, catalogImage string) Install {
	meta := metav1.ObjectMeta{Name: names.Product, Namespace: namespace}
	return Install{
		Namespace: &corev1.Namespace{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
			ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}},
		},
		Source: &olm.CatalogSource{
			TypeMeta:   metav1.TypeMeta{APIVersion: olm.SchemeGroupVersion.String(), Kind: olm.CatalogSourceKind},
			ObjectMeta: meta,
			Spec: olm.CatalogSourceSpec{
				SourceType:    olm.SourceTypeGrpc,
				Image:         catalogImage,
				DisplayName:   "Lictor",
				GrpcPodConfig: &olm.GrpcPodConfig{SecurityContextConfig: olm.Restricted},
			},
		},
		// With no target namespaces, the group covers all.
		Group: &operatorsv1.OperatorGroup{
			TypeMeta:   metav1.TypeMeta{APIVersion: operatorsv1.SchemeGroupVersion.String(), Kind: operatorsv1.OperatorGroupKind},
			ObjectMeta: meta,
		},
		Subscription: &olm.Subscription{
			TypeMeta:   metav1.TypeMeta{APIVersion: olm.SchemeGroupVersion.String(), Kind: olm.SubscriptionKind},
			ObjectMeta: meta,
			Spec: &olm.SubscriptionSpec{
				CatalogSource:          names.Product,
				CatalogSourceNamespace: namespace,
				Package:                names.Product,
				Channel:                bundle.Channel,
				InstallPlanApproval:    olm.ApprovalAutomatic,
			},
		},
	}
}

// Files renders the objects, named so that 'kubectl apply -f' takes them in order.
func (i Install) Files() (packaging.Files, error) {
	files := packaging.Files{}
	for name, object := range map[string]runtime.Object{
		"1-namespace.yaml":     i.Namespace,
		"2-catalogsource.yaml": i.Source,
		"3-operatorgroup.yaml": i.Group,
		"4-subscription.yaml":  i.Subscription,
	} {
		data, err := packaging.YAML(object)
		if err != nil {
			return nil, err
		}
		files[name] = data
	}
	return files, nil
}
