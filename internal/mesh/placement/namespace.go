package placement

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// assumedUID marks a namespace that was made up. The API server gives no object such a UID.
const assumedUID types.UID = "assumed"

// AssumedNamespace stands in for a namespace that some manifests use and do not declare. Only its name is known, so it
// is taken to have whatever other labels a selector asks for.
func AssumedNamespace(name string) *corev1.Namespace {
	labels := map[string]string{corev1.LabelMetadataName: name}
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, UID: assumedUID, Labels: labels}}
}

// IsAssumed reports whether a namespace is from AssumedNamespace.
func IsAssumed(namespace *corev1.Namespace) bool { return namespace.UID == assumedUID }

// SelectsNamespace is Matches for a namespace.
func SelectsNamespace(selector *metav1.LabelSelector, namespace *corev1.Namespace) bool {
	if selector != nil && IsAssumed(namespace) {
		selector = byNameOnly(selector)
	}
	return Matches(selector, namespace.Labels)
}

// SelectsByName reports whether a selector selects a namespace, and asks for nothing but its name.
func SelectsByName(selector *metav1.LabelSelector, namespace *corev1.Namespace) bool {
	return Matches(selector, namespace.Labels) && byNameOnly(selector).Size() == selector.Size()
}

func byNameOnly(selector *metav1.LabelSelector) *metav1.LabelSelector {
	reduced := selector.DeepCopy()
	maps.DeleteFunc(reduced.MatchLabels, func(key, _ string) bool { return key != corev1.LabelMetadataName })
	reduced.MatchExpressions = slices.DeleteFunc(reduced.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
		return r.Key != corev1.LabelMetadataName
	})
	return reduced
}
