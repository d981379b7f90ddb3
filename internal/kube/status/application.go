package status

import (
	"context"
	"encoding/json"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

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
