package crds

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/kube/register"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

// Guard registers the admission policy that refuses writes in v1alpha1 while conversion is off. The CRDs own it, so
// it outlasts an uninstall and goes when they go. The client must not be a cached one.
func Guard(ctx context.Context, c client.Client) error {
	var guarded []*kinds.Kind
	var owners []metav1.OwnerReference
	for _, kind := range kinds.WithV1alpha1() {
		owner := metav1.OwnerReference{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition", Name: kind.CRDName()}
		definition := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: owner.APIVersion, Kind: owner.Kind}}
		err := c.Get(ctx, client.ObjectKey{Name: owner.Name}, definition)
		if apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return fmt.Errorf("reading CRD %s: %w", owner.Name, err)
		}
		owner.UID = definition.UID
		guarded = append(guarded, kind)
		owners = append(owners, owner)
	}
	if len(guarded) == 0 {
		return nil
	}

	if err := register.Policy(ctx, c, webhooks.ConversionPolicy, policy.ConversionGuard(), ownedBy(owners...)); err != nil {
		return err
	}
	for i, kind := range guarded {
		if err := register.Binding(ctx, c, webhooks.ConversionBinding(kind), policy.ConversionGuardBinding(kind), ownedBy(owners[i])); err != nil {
			return err
		}
	}
	return nil
}

// ownedBy leaves out the label app.kubernetes.io/name, by which lictor uninstall finds what to delete.
func ownedBy(owners ...metav1.OwnerReference) register.Mark {
	return func(object *metav1.ObjectMeta) {
		metav1.SetMetaDataLabel(object, "app.kubernetes.io/part-of", names.Product)
		object.OwnerReferences = owners
	}
}
