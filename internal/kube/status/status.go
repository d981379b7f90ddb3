// Package status writes what controllers own on an object: its status and its finalizer. It sends only
// patches, so that a spec stays as it was typed.
package status

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// handle returns an empty object of the same name to send a patch through. The client then does not overwrite the
// cache's copy, and need not decode a whole answer.
func handle(kind string, object metav1.Object) *metav1.PartialObjectMetadata {
	partial := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName()}}
	partial.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind))
	return partial
}

// ErrStale means that an object has changed or gone since it was read, or that the cache is otherwise behind.
var ErrStale = errors.New("the cache is behind")

// Retry turns ErrStale into another reconcile shortly after.
func Retry(result reconcile.Result, err error) (reconcile.Result, error) {
	if errors.Is(err, ErrStale) {
		return reconcile.Result{RequeueAfter: 200 * time.Millisecond}, nil
	}
	return result, err
}

// Write replaces an object's status, and returns its new resource version. A status holds records that must
// not be lost, so it is written only over the version that was read.
func Write[S any](ctx context.Context, c client.Client, kind string, object metav1.Object, status S) (string, error) {
	partial := handle(kind, object)
	err := c.Status().Patch(ctx, partial, client.RawPatch(types.JSONPatchType, Replace(object, "/status", status)))
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return "", ErrStale
	}
	return partial.ResourceVersion, err
}

// SetDeletedObject has an Application keep the record of one of its objects, or with nil drop it.
func SetDeletedObject(ctx context.Context, c client.Client, app *v1beta1.Application, name string, kept *v1beta1.DeletedObject) error {
	var patch struct {
		Metadata struct {
			UID types.UID `json:"uid"`
		} `json:"metadata"`
		Status struct {
			DeletedObjects map[string]*v1beta1.DeletedObject `json:"deletedObjects"`
		} `json:"status"`
	}
	patch.Metadata.UID = app.UID
	patch.Status.DeletedObjects = map[string]*v1beta1.DeletedObject{name: kept}
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	err = c.Status().Patch(ctx, handle(kinds.Application.Name, app), client.RawPatch(types.MergePatchType, data))
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return ErrStale
	}
	return err
}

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

// CRDGoing reports whether a CRD is being deleted, which deletes its objects without anyone meaning their
// entries to go. The reader must be uncached.
func CRDGoing(ctx context.Context, live client.Reader, name string) (bool, error) {
	crd := &metav1.PartialObjectMetadata{}
	crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	err := live.Get(ctx, client.ObjectKey{Name: name}, crd)
	if apierrors.IsNotFound(err) {
		return true, nil
	}
	return crd.DeletionTimestamp != nil, err
}
