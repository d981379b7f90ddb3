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
	who, key, contributes := Writer{World: w, Cluster: cluster, Namespace: namespace}, placement.KeyOf(object, cluster), entry.ContributesTo(object) != nil
	errs := who.MayTouch(key, contributes, object, paths)
	if len(errs) == 0 && contributes {
		errs = who.mayContribute(object, paths)
	}
	if object.GetOptions().Adopt == v1beta1.AdoptOverwrite && !who.isAdmin() {
		errs = append(errs, who.adminOnly(paths.Options.Child("adopt"), "Overwrite"))
	}
	if entry.ACLRoleOf(object) != "" {
		errs = append(errs, who.mayManageACLs(paths.Options.Child("aclRole"))...)
	}
	partition := cmp.Or(cluster.Spec.Partition, "default")
	if registration, ok := object.GetBody().(*v1beta1.RegistrationEntry); ok {
		errs = append(errs, placedOn(cluster, registration, paths.Entry)...)
	}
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

// Writer is a namespace on a cluster.
type Writer struct {
	World     *placement.World
	Cluster   *v1beta1.ConsulCluster
	Namespace *corev1.Namespace
	// IgnoreFleet leaves the cluster's Fleet no say.
	IgnoreFleet bool
}

// allowed faults a namespace that may write nothing there.
func (w Writer) allowed() (errs field.ErrorList) {
	if !placement.Matches(w.Cluster.Spec.AllowedNamespaces, w.Namespace.Labels) {
		errs = append(errs, field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of ConsulCluster %q", w.Namespace.Name, w.Cluster.Name)))
	}
	if !w.IgnoreFleet {
		errs = append(errs, PermitFleet(w.World, w.Cluster.Fleet(), w.Namespace)...)
	}
	return errs
}

// Allowed reports whether the namespace may write anything there.
func (w Writer) Allowed() bool { return len(w.allowed()) == 0 }

// MayTouch faults an object that has no rights over the entry at key, even to delete it. That may be an entry which
// it declared before. With contributed it is only about a share of the entry, for which the owner's consent counts.
func (w Writer) MayTouch(key entry.Key, contributed bool, object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	errs := w.mayWriteKind(key, contributed, object, paths)
	if len(errs) == 0 && !contributed && !key.Kind.Global {
		if why := w.notOwner(key.Namespace, key.Service()); why != "" {
			errs = append(errs, field.Forbidden(paths.Name(object), why))
		}
	}
	return errs
}

// mayWriteKind is MayTouch, but for who owns the service.
func (w Writer) mayWriteKind(key entry.Key, contributed bool, object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	errs, kind := w.allowed(), key.Kind
	if len(errs) == 0 && kind.API == kinds.ACLAPI {
		errs = w.mayManageACLs(namespacePath)
	}
	if len(errs) > 0 || w.isAdmin() {
		return errs
	}
	if kind.Admin && !contributed {
		errs = append(errs, w.adminOnly(namespacePath, "kind "+kind.Name))
	}
	if kind == kinds.ServiceIntentions && key.Name == entry.Wildcard {
		errs = append(errs, w.adminOnly(paths.Name(object), `destination "*"`))
	}
	if own := entry.NewKey(kind, placement.MappedNamespace(object, w.Cluster), ""); !contributed && !kind.Global && key.Namespace != own.Namespace {
		errs = append(errs, w.adminOnly(paths.Namespace(kind), "a destination in another Consul namespace"))
	}
	return errs
}

// mayManageACLs faults a namespace that the cluster's acl leaves out. Where there is none, nothing is synced anyway.
func (w Writer) mayManageACLs(at *field.Path) field.ErrorList {
	if acl := w.Cluster.Spec.ACL; acl == nil || placement.Matches(acl.Namespaces, w.Namespace.Labels) {
		return nil
	}
	return field.ErrorList{field.Forbidden(at, fmt.Sprintf("ACLs are for the acl.namespaces of ConsulCluster %q, and namespace %q is not among them",
		w.Cluster.Name, w.Namespace.Name))}
}

// ACLsOff says why a cluster takes no ACL kind and no aclRole, or nothing if it does.
func ACLsOff(cluster *v1beta1.ConsulCluster) string {
	if cluster.Spec.ACL != nil {
		return ""
	}
	return fmt.Sprintf("ConsulCluster %q has no spec.acl, so Lictor leaves its ACLs alone", cluster.Name)
}

// placedOn faults a registration that names another place than the cluster.
func placedOn(cluster *v1beta1.ConsulCluster, r *v1beta1.RegistrationEntry, at *field.Path) (errs field.ErrorList) {
	same := func(at *field.Path, given, clusters string) {
		if given != "" && clusters != "" && !strings.EqualFold(given, clusters) {
			errs = append(errs, field.Invalid(at, given, fmt.Sprintf("must be %q, as on ConsulCluster %q, or be left out", clusters, cluster.Name)))
		}
	}
	partition := cmp.Or(cluster.Spec.Partition, "default")
	same(at.Child("datacenter"), r.Datacenter, cluster.Spec.Datacenter)
	same(at.Child("partition"), r.Partition, partition)
	same(at.Child("service", "partition"), r.Service.Partition, partition)
	if r.Check != nil {
		same(at.Child("check", "partition"), r.Check.Partition, partition)
	}
	return errs
}

func (w Writer) isAdmin() bool { return w.Cluster.Spec.AdminNamespaces == nil || w.isExplicitAdmin() }

func (w Writer) isExplicitAdmin() bool {
	return placement.Matches(w.Cluster.Spec.AdminNamespaces, w.Namespace.Labels)
}

func (w Writer) adminOnly(at *field.Path, what string) *field.Error {
	return field.Forbidden(at, fmt.Sprintf("%s is for the adminNamespaces of ConsulCluster %q, and namespace %q is not among them",
		what, w.Cluster.Name, w.Namespace.Name))
}

// Claims reports whether an object claims the entry at key on a cluster. One that has no right to does not,
// so that no namespace can squat on a name.
func Claims(w *placement.World, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	return declares(object, cluster, key) && len(Writer{World: w, Cluster: cluster, Namespace: namespace}.MayTouch(key, false, object, placement.StoredPaths)) == 0
}

func declares(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	return entry.ContributesTo(object) == nil && placement.Selects(object.GetOptions().Target, cluster) && placement.KeyOf(object, cluster) == key
}
