package migration

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// ConvertApplied gives each stored object's last applied manifest the stored version's shape. Conversion does that
// at every write in v1alpha1, but did not before 0.3.0. The client may cache.
func ConvertApplied(ctx context.Context, c client.Client) error {
	var errs []error
	for _, kind := range kinds.WithV1alpha1() {
		objects, err := index.List(ctx, c, kind)
		errs = append(errs, err)
		for _, object := range objects {
			if err := convertApplied(ctx, c, object); err != nil {
				errs = append(errs, fmt.Errorf("%s %s: %w", kind.Name, client.ObjectKeyFromObject(object), err))
			}
		}
	}
	return errors.Join(errs...)
}

func convertApplied(ctx context.Context, c client.Client, cached v1beta1.ConfigEntry) error {
	converted, changed := conversion.ConvertApplied(cached.GetAnnotations()[corev1.LastAppliedConfigAnnotation], v1beta1.GroupVersion.String())
	if !changed {
		return nil
	}
	object := cached.DeepCopyObject().(v1beta1.ConfigEntry)
	object.GetAnnotations()[corev1.LastAppliedConfigAnnotation] = converted
	// The lock keeps a newer manifest from being replaced. After a conflict, the next look tries again.
	err := c.Patch(ctx, object, client.MergeFromWithOptions(cached, client.MergeFromWithOptimisticLock{}))
	return client.IgnoreNotFound(err)
}
