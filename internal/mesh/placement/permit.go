package placement

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

var namespacePath = field.NewPath("metadata", "namespace")

// Permit faults an object that may not be written to a cluster from its namespace.
func (w *World) Permit(object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	errs := MayTouch(object, namespace, cluster, paths)
	errs = append(errs, w.PermitFleet(cluster.Fleet(), namespace)...)
	if object.GetOptions().Adopt == v1beta1.AdoptOverwrite && !isAdmin(namespace, cluster) {
		errs = append(errs, adminOnly(paths.Options.Child("adopt"), "Overwrite", namespace, cluster))
	}
	if partition := cmp.Or(cluster.Spec.Partition, "default"); kinds.Of(object) == kinds.ExportedServices && entry.NameOf(object) != partition {
		errs = append(errs, field.Invalid(paths.Name(object), entry.NameOf(object),
			fmt.Sprintf("must be %q, the partition of ConsulCluster %q", partition, cluster.Name)))
	}
	return errs
}

// PermitFleet faults a namespace that a fleet shuts out.
func (w *World) PermitFleet(name string, namespace *corev1.Namespace) field.ErrorList {
	if fleet := w.fleet(name); fleet != nil && fleet.Spec.AllowedNamespaces != nil && !Matches(fleet.Spec.AllowedNamespaces, namespace.Labels) {
		return field.ErrorList{field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of Fleet %q", namespace.Name, name))}
	}
	return nil
}

// MayTouch faults an object whose namespace has no rights over its entry on a cluster, even to delete it.
func MayTouch(object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	if !Matches(cluster.Spec.AllowedNamespaces, namespace.Labels) {
		return field.ErrorList{field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of ConsulCluster %q", namespace.Name, cluster.Name))}
	}
	if isAdmin(namespace, cluster) {
		return nil
	}
	var errs field.ErrorList
	kind, destination := kinds.Of(object), entry.Destination(object)
	if kind.Admin {
		errs = append(errs, adminOnly(namespacePath, "kind "+kind.Name, namespace, cluster))
	}
	if destination.Name == entry.Wildcard {
		errs = append(errs, adminOnly(paths.Name(object), `destination "*"`, namespace, cluster))
	}
	// A contribution reaches into another namespace only by its owner's consent.
	own := entry.NewKey(kind, mappedNamespace(object, cluster), "")
	if entry.ContributesTo(object) == nil && !kind.Global && KeyOf(object, cluster).Namespace != own.Namespace {
		errs = append(errs, adminOnly(paths.Entry.Child("destination", "namespace"), "a destination in another Consul namespace", namespace, cluster))
	}
	return errs
}

func isAdmin(namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) bool {
	return cluster.Spec.AdminNamespaces == nil || Matches(cluster.Spec.AdminNamespaces, namespace.Labels)
}

func adminOnly(at *field.Path, what string, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) *field.Error {
	return field.Forbidden(at, fmt.Sprintf("%s is for the adminNamespaces of ConsulCluster %q, and namespace %q is not among them",
		what, cluster.Name, namespace.Name))
}
