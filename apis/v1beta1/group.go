// Package v1beta1 is the stored version of the lictor.dev API.
//
// The body of each Consul config entry is declared here, once. Its Go field names are Consul's and its JSON
// names are what users write. The schemas check types only, so that the webhook can report every other
// mistake in one answer.
//
// +groupName=lictor.dev
// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion identifies this API.
var GroupVersion = schema.GroupVersion{Group: "lictor.dev", Version: "v1beta1"}

var knownTypes []runtime.Object

func register(types ...runtime.Object) { knownTypes = append(knownTypes, types...) }

// AddToScheme adds every kind of this version to scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, knownTypes...)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
