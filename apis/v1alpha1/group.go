// Package v1alpha1 has the shape of consul-k8s's API: a spec is what v1beta1 calls spec.entry. The bodies
// are v1beta1's own types.
//
// +groupName=lictor.dev
// +kubebuilder:object:generate=true
// +kubebuilder:validation:Optional
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion identifies this API.
var GroupVersion = schema.GroupVersion{Group: "lictor.dev", Version: "v1alpha1"}

// AddToScheme adds every kind of this version to scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, knownTypes...)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
