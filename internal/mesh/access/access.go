// Package access answers what a namespace may do on a cluster.
package access

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

var namespacePath = field.NewPath("metadata", "namespace")

// Permit faults an object that may not be written to a cluster from its namespace.
func Permit(w *placement.World, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	errs := MayTouch(object, namespace, cluster, paths)
	errs = append(errs, PermitFleet(w, cluster.Fleet(), namespace)...)
	if object.GetOptions().Adopt == v1beta1.AdoptOverwrite && !isAdmin(namespace, cluster) {
		errs = append(errs, adminOnly(paths.Options.Child("adopt"), "Overwrite", namespace, cluster))
	}
	partition := cmp.Or(cluster.Spec.Partition, "default")
	if resolver, ok := object.GetBody().(*v1beta1.ServiceResolverEntry); ok && resolver.Redirect != nil {
		if to := resolver.Redirect; to.Datacenter != "" && to.Partition != "" && !strings.EqualFold(to.Partition, partition) {
			errs = append(errs, field.Invalid(paths.Entry.Child("redirect", "partition"), to.Partition,
				fmt.Sprintf("together with datacenter it must be %q, the partition of ConsulCluster %q", partition, cluster.Name)))
		}
	}
	if kinds.Of(object) == kinds.ExportedServices && entry.NameOf(object) != partition {
		errs = append(errs, field.Invalid(paths.Name(object), entry.NameOf(object),
			fmt.Sprintf("must be %q, the partition of ConsulCluster %q", partition, cluster.Name)))
	}
	return errs
}

// PermitFleet faults a namespace that a fleet shuts out.
func PermitFleet(w *placement.World, name string, namespace *corev1.Namespace) field.ErrorList {
	if fleet := w.Fleet(name); fleet != nil && fleet.Spec.AllowedNamespaces != nil && !placement.Matches(fleet.Spec.AllowedNamespaces, namespace.Labels) {
		return field.ErrorList{field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of Fleet %q", namespace.Name, name))}
	}
	return nil
}

// MayTouch faults an object whose namespace has no rights over its entry on a cluster, even to delete it.
func MayTouch(object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	return MayTouchAt(placement.KeyOf(object, cluster), object, namespace, cluster, paths)
}

// MayTouchAt is MayTouch for any entry of the object's kind, such as one that it declared before.
func MayTouchAt(key entry.Key, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	if !placement.Matches(cluster.Spec.AllowedNamespaces, namespace.Labels) {
		return field.ErrorList{field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of ConsulCluster %q", namespace.Name, cluster.Name))}
	}
	if isAdmin(namespace, cluster) {
		return nil
	}
	var errs field.ErrorList
	kind := key.Kind
	if kind.Admin {
		errs = append(errs, adminOnly(namespacePath, "kind "+kind.Name, namespace, cluster))
	}
	if kind == kinds.ServiceIntentions && key.Name == entry.Wildcard {
		errs = append(errs, adminOnly(paths.Name(object), `destination "*"`, namespace, cluster))
	}
	// A contribution reaches into another namespace only by its owner's consent.
	own := entry.NewKey(kind, placement.MappedNamespace(object, cluster), "")
	if entry.ContributesTo(object) == nil && !kind.Global && key.Namespace != own.Namespace {
		errs = append(errs, adminOnly(paths.Entry.Child("destination", "namespace"), "a destination in another Consul namespace", namespace, cluster))
	}
	return errs
}

func isAdmin(namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) bool {
	return cluster.Spec.AdminNamespaces == nil || placement.Matches(cluster.Spec.AdminNamespaces, namespace.Labels)
}

func adminOnly(at *field.Path, what string, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) *field.Error {
	return field.Forbidden(at, fmt.Sprintf("%s is for the adminNamespaces of ConsulCluster %q, and namespace %q is not among them",
		what, cluster.Name, namespace.Name))
}

// Claims reports whether an object claims the entry at key on a cluster. One that has no right to does not,
// so that no namespace can squat on a name.
func Claims(w *placement.World, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	return entry.ContributesTo(object) == nil && placement.Selects(object.GetOptions().Target, cluster) && placement.KeyOf(object, cluster) == key &&
		len(MayTouch(object, namespace, cluster, placement.StoredPaths))+len(PermitFleet(w, cluster.Fleet(), namespace)) == 0
}

// Shares reports whether an owner takes contributions from a namespace.
func Shares(owner *v1beta1.ServiceIntentions, namespace *corev1.Namespace) bool {
	share := owner.Spec.ShareWith
	return share != nil && owner.Spec.ContributeTo == nil && owner.DeletionTimestamp == nil && placement.Matches(share.NamespaceSelector, namespace.Labels)
}

// Withholds says why an owner does not take a contribution from a namespace, or nothing if it does.
func Withholds(owner *v1beta1.ServiceIntentions, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace) string {
	name := fmt.Sprintf("%s %s/%s", kinds.ServiceIntentions.Name, owner.Namespace, owner.Name)
	if !Shares(owner, namespace) {
		return fmt.Sprintf("the shareWith of %s needs to select namespace %s", name, namespace.Name)
	}
	if theirs, ours := entry.NameOf(owner), entry.NameOf(contributor); theirs != ours {
		return fmt.Sprintf("%s is for destination %q, not %q", name, theirs, ours)
	}
	return ""
}
