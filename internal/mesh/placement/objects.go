package placement

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rules"
)

// StoredPaths are the paths for messages about stored objects.
var StoredPaths = rules.PathsIn(v1beta1.GroupVersion.Version)

// BySeniority orders objects oldest first, and the same on every replica.
func BySeniority[T metav1.Object](a, b T) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time),
		cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

// Same reports whether two objects of one kind are the same object.
func Same(a, b metav1.Object) bool {
	return a.GetNamespace() == b.GetNamespace() && a.GetName() == b.GetName()
}
