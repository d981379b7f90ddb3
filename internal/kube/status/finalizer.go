package status

import (
	"context"
	"encoding/json"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

// HasFinalizer reports whether Lictor's finalizer is on an object.
func HasFinalizer(object metav1.Object) bool {
	return slices.Contains(object.GetFinalizers(), v1beta1.Finalizer)
}

// SetFinalizer adds or removes Lictor's finalizer. If the object has changed or gone meanwhile it does
// nothing, since that change causes another reconcile.
func SetFinalizer(ctx context.Context, c client.Client, kind string, object metav1.Object, present bool) error {
	var patch struct {
		Metadata struct {
			Finalizers      []string `json:"finalizers"`
			ResourceVersion string   `json:"resourceVersion"`
		} `json:"metadata"`
	}
	patch.Metadata.ResourceVersion = object.GetResourceVersion()
	patch.Metadata.Finalizers = slices.DeleteFunc(slices.Clone(object.GetFinalizers()), func(name string) bool {
		return name == v1beta1.Finalizer
	})
	if present {
		patch.Metadata.Finalizers = append(patch.Metadata.Finalizers, v1beta1.Finalizer)
	}
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	err = c.Patch(ctx, handle(kind, object), client.RawPatch(types.MergePatchType, data))
	if apierrors.IsConflict(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
