package status

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// SetAnnotations gives some of an object's annotations these values, and removes those whose value is empty. It returns
// ErrStale if the object has changed since it was read.
func SetAnnotations(ctx context.Context, c client.Client, kind string, object metav1.Object, values map[string]string) error {
	var patch struct {
		Metadata struct {
			Annotations     map[string]*string `json:"annotations"`
			ResourceVersion string             `json:"resourceVersion"`
		} `json:"metadata"`
	}
	patch.Metadata.ResourceVersion = object.GetResourceVersion()
	patch.Metadata.Annotations = map[string]*string{}
	for key, value := range values {
		switch value {
		case object.GetAnnotations()[key]:
		case "":
			patch.Metadata.Annotations[key] = nil
		default:
			patch.Metadata.Annotations[key] = &value
		}
	}
	if len(patch.Metadata.Annotations) == 0 {
		return nil
	}
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return staleIfChanged(c.Patch(ctx, handle(kind, object), client.RawPatch(types.MergePatchType, data)))
}
