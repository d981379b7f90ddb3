// Package status writes what controllers own on an object: its status and its finalizer. It sends only
// patches, so that a spec stays as it was typed.
package status

import (
	"context"
	"encoding/json"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

// handle returns an empty object of the same name to send a patch through. The client then does not overwrite the
// cache's copy, and need not decode a whole answer.
func handle(kind string, object metav1.Object) *metav1.PartialObjectMetadata {
	partial := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName()}}
	partial.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind))
	return partial
}

// Write replaces an object's status, and returns its new resource version. A status holds records that must
// not be lost, so it is written only over the version that was read.
func Write[S any](ctx context.Context, c client.Client, kind string, object metav1.Object, status S) (string, error) {
	partial := handle(kind, object)
	err := c.Status().Patch(ctx, partial, client.RawPatch(types.JSONPatchType, Replace(object, "/status", status)))
	return partial.ResourceVersion, staleIfChanged(err)
}

// merge sets some fields of an object's status, whatever else has changed. It returns ErrStale if the object has gone, or
// another has its name.
func merge[S any](ctx context.Context, c client.Client, kind string, object metav1.Object, fields S) error {
	var patch struct {
		Metadata struct {
			UID types.UID `json:"uid"`
		} `json:"metadata"`
		Status S `json:"status"`
	}
	patch.Metadata.UID = object.GetUID()
	patch.Status = fields
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return staleIfChanged(c.Status().Patch(ctx, handle(kind, object), client.RawPatch(types.MergePatchType, data)))
}

// SetDeletedBy notes in an object's status who deleted it. It does nothing if the object has gone.
func SetDeletedBy(ctx context.Context, c client.Client, kind string, object metav1.Object, user string) error {
	err := merge(ctx, c, kind, object, map[string]string{"deletedBy": user})
	if errors.Is(err, ErrStale) {
		return nil
	}
	return err
}

// staleIfChanged turns the answer for an object that has changed or gone into ErrStale.
func staleIfChanged(err error) error {
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return ErrStale
	}
	return err
}
