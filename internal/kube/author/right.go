package author

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Right is admission's note of the admin right. Only admission meets the user, and the reconciler goes by this.
type Right struct {
	Granted    bool  `json:"granted"`
	Generation int64 `json:"generation"`
	// Application is set where the operator wrote the object for one. Granted is then what that had at the time, and
	// counts only once the object has lost its Application.
	Application bool `json:"application,omitempty"`
}

// String returns the annotation's value.
func (r Right) String() string {
	// These types always encode.
	text, _ := json.Marshal(r)
	return string(text)
}

// RightOf returns the admin right of the user who last changed an object, given the object's Application if it has
// one. A grant counts only for the spec that it was given for. A denial lasts until admission sees another change.
func RightOf(object metav1.Object, app *v1beta1.Application) placement.AdminRight {
	var noted Right
	known := json.Unmarshal([]byte(object.GetAnnotations()[v1beta1.AdminRightAnnotation]), &noted) == nil
	switch {
	case app != nil && (noted.Application || !known):
		return RightOf(app, nil)
	case !known:
		return placement.AdminUnknown
	case !noted.Granted:
		return placement.AdminDenied
	case noted.Generation == object.GetGeneration():
		return placement.AdminGranted
	}
	return placement.AdminUnknown
}
