package placement

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// StoredPaths are the paths for messages about stored objects.
var StoredPaths = rules.PathsIn(v1beta1.GroupVersion.Version)

// Claims reports whether an object claims the entry at key on a cluster. One that has no right to does not,
// so that no namespace can squat on a name.
func (w *World) Claims(ctx context.Context, object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, key entry.Key) (bool, error) {
	if entry.ContributesTo(object) != nil || !Selects(object.GetOptions().Target, cluster) || KeyOf(object, cluster) != key {
		return false, nil
	}
	namespace, err := w.Namespace(ctx, object.GetNamespace())
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return len(MayTouch(object, namespace, cluster, StoredPaths))+len(w.PermitFleet(cluster.Fleet(), namespace)) == 0, nil
}

// Claimants returns the objects that claim the entry at key on a cluster, oldest first. The reader must be
// the cache.
func (w *World) Claimants(ctx context.Context, cluster *v1beta1.ConsulCluster, key entry.Key) ([]v1beta1.ConfigEntry, error) {
	named, err := index.Named(ctx, w.reader, key.Kind, key.Name)
	if err != nil {
		return nil, err
	}
	var claimants []v1beta1.ConfigEntry
	for _, object := range named {
		claims, err := w.Claims(ctx, object, cluster, key)
		if err != nil {
			return nil, err
		}
		if claims {
			claimants = append(claimants, object)
		}
	}
	slices.SortFunc(claimants, BySeniority)
	return claimants, nil
}

// BySeniority orders objects oldest first, and the same on every replica.
func BySeniority[T metav1.Object](a, b T) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time),
		cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

// Same reports whether two objects of one kind are the same object.
func Same(a, b metav1.Object) bool {
	return a.GetNamespace() == b.GetNamespace() && a.GetName() == b.GetName()
}

// Withholds says why an owner does not take a contribution from a namespace, or nothing if it does.
func Withholds(owner *v1beta1.ServiceIntentions, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace) string {
	name := fmt.Sprintf("%s %s/%s", kinds.ServiceIntentions.Name, owner.Namespace, owner.Name)
	share := owner.Spec.ShareWith
	if share == nil || owner.Spec.ContributeTo != nil || owner.DeletionTimestamp != nil || !Matches(share.NamespaceSelector, namespace.Labels) {
		return fmt.Sprintf("the shareWith of %s needs to select namespace %s", name, namespace.Name)
	}
	if theirs, ours := entry.NameOf(owner), entry.NameOf(contributor); theirs != ours {
		return fmt.Sprintf("%s is for destination %q, not %q", name, theirs, ours)
	}
	return ""
}
