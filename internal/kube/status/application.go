package status

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// SetDeletedObject has an Application keep the record of one of its objects, or with nil drop it.
func SetDeletedObject(ctx context.Context, c client.Client, app *v1beta1.Application, name string, kept *v1beta1.DeletedObject) error {
	var fields struct {
		DeletedObjects map[string]*v1beta1.DeletedObject `json:"deletedObjects"`
	}
	fields.DeletedObjects = map[string]*v1beta1.DeletedObject{name: kept}
	return merge(ctx, c, kinds.Application.Name, app, fields)
}
