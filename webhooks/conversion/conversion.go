// Package conversion converts config entry objects between API versions.
package conversion

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Convert returns an object's JSON in another API version, such as "lictor.dev/v1alpha1".
func Convert(object []byte, toAPIVersion string) ([]byte, error) {
	return conversion.Convert(object, toAPIVersion)
}

// CheckAnnotation faults a value of the annotation that does not have the shape of the kind's v1beta1 spec.
func CheckAnnotation(kind *kinds.Kind, value string) field.ErrorList {
	return conversion.CheckAnnotation(kind, value)
}
