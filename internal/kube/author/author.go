// Package author keeps, in annotations, who gave an object its spec, and with what right. They name the generation too,
// so that an edit which admission did not see is not put down to the user before.
package author

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

type stamp struct {
	User       string `json:"user"`
	Generation int64  `json:"generation"`
}

// Stamp returns the annotation's value.
func Stamp(user string, generation int64) string {
	// These two types always encode.
	text, _ := json.Marshal(stamp{user, generation})
	return string(text)
}

// Of returns the user who wrote an object's present spec, or nothing if that is not known.
func Of(object metav1.Object) string {
	var s stamp
	if json.Unmarshal([]byte(object.GetAnnotations()[v1beta1.ChangedByAnnotation]), &s) != nil || s.Generation != object.GetGeneration() {
		return ""
	}
	return s.User
}
