package status

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Replace returns a JSON patch that sets one field, or conflicts if the object has changed since it was read.
func Replace(object metav1.Object, path string, value any) []byte {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	// API types always encode.
	patch, _ := json.Marshal([]operation{{"add", "/metadata/resourceVersion", object.GetResourceVersion()}, {"add", path, value}})
	return patch
}
