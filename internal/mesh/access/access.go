// Package access answers what a namespace, and a user who writes there, may do on a cluster.
package access

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

var namespacePath = field.NewPath("metadata", "namespace")

// Writer is a user in a namespace, on a cluster.
type Writer struct {
	World     *placement.World
	Cluster   *v1beta1.ConsulCluster
	Namespace *corev1.Namespace
	// AdminRight counts only where the cluster has no adminNamespaces.
	AdminRight placement.AdminRight
	// IgnoreFleet leaves the cluster's Fleet no say.
	IgnoreFleet bool
}

// WriterOf returns whoever last changed an object. A manifest is judged as if an admin applied it.
func WriterOf(w *placement.World, object metav1.Object, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster) Writer {
	writer := Writer{World: w, Cluster: cluster, Namespace: namespace, AdminRight: placement.AdminGranted}
	if w.AdminRight != nil {
		writer.AdminRight = w.AdminRight(object)
	}
	return writer
}

// Permit is Writer.Permit for whoever last changed the object.
func Permit(w *placement.World, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, paths rules.Paths) field.ErrorList {
	return WriterOf(w, object, namespace, cluster).Permit(object, paths)
}

// Permit faults an object that the writer may not put on the cluster.
func (w Writer) Permit(object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	errs := append(w.mayWrite(object, paths), w.MayConfigureEnvoy(object, paths)...)
	// Where it goes by user, a tenant may go on editing what an admin has adopted for it. See Adoption.
	if object.GetOptions().Adopt == v1beta1.AdoptOverwrite && !w.GoesByUser() && !w.isAdmin() {
		errs = append(errs, w.adminOnly(paths.Options.Child("adopt"), "Overwrite"))
	}
	if entry.ACLRoleOf(object) != "" {
		errs = append(errs, w.mayManageACLs(paths.Options.Child("aclRole"))...)
	}
	return append(errs, misplacedOn(w.Cluster, object, paths)...)
}

// mayWrite faults an object that is about something which is not the writer's.
func (w Writer) mayWrite(object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	key := placement.KeyOf(object, w.Cluster)
	contributes := entry.ContributesTo(object) != nil
	if errs := w.mayWriteKind(key, contributes, object, paths); len(errs) > 0 {
		return errs
	}
	if contributes {
		return w.mayContribute(object, paths)
	}
	if why := w.mayNotClaim(object, key); why != "" {
		return field.ErrorList{field.Forbidden(paths.Name(object), why)}
	}
	return nil
}

// MayRemove faults a namespace that has no rights over an entry in an object's record, even to delete it. With
// contributed it is only about a share of the entry, for which the owner's consent counts. Neither a first claim nor
// the user matters: the record shows that the entry is the object's, and admission has judged whoever took it back.
func (w Writer) MayRemove(key entry.Key, contributed bool, object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	w.AdminRight = placement.AdminUnknown
	errs := w.mayWriteKind(key, contributed, object, paths)
	if len(errs) > 0 || contributed || key.Kind.Global || w.inAdminNamespace() {
		return errs
	}
	if _, why := w.listing(key.Service()); why != "" {
		return field.ErrorList{field.Forbidden(paths.Name(object), why)}
	}
	return nil
}

// mayWriteKind faults an entry that the writer may not have, whoever owns the service.
func (w Writer) mayWriteKind(key entry.Key, contributed bool, object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	errs := w.allowed()
	if len(errs) == 0 && key.Kind.API == kinds.ACLAPI {
		errs = w.mayManageACLs(namespacePath)
	}
	if len(errs) > 0 {
		return errs
	}
	return w.mayReach(key, contributed, object, paths)
}

// PermitFleet faults a namespace that a fleet shuts out.
func PermitFleet(w *placement.World, name string, namespace *corev1.Namespace) field.ErrorList {
	fleet := w.Fleet(name)
	if fleet == nil {
		return nil
	}
	return allowedByFleet(w, &v1beta1.FleetLimits{Name: name, FleetSpec: fleet.Spec}, namespace)
}

func allowedByFleet(w *placement.World, limits *v1beta1.FleetLimits, namespace *corev1.Namespace) field.ErrorList {
	if limits == nil || limits.AllowedNamespaces == nil || placement.SelectsNamespace(limits.AllowedNamespaces, namespace) {
		return nil
	}
	return field.ErrorList{field.Forbidden(namespacePath,
		fmt.Sprintf("namespace %q is not among the allowedNamespaces of %s", namespace.Name, describeFleet(w, limits)))}
}

func describeFleet(w *placement.World, limits *v1beta1.FleetLimits) string {
	if w.Fleet(limits.Name) == nil {
		return fmt.Sprintf("the deleted Fleet %q (whose limits last until the cluster has a Fleet again)", limits.Name)
	}
	return fmt.Sprintf("Fleet %q", limits.Name)
}

// fleetLimits returns nil if no Fleet has a say.
func (w Writer) fleetLimits() *v1beta1.FleetLimits {
	if w.IgnoreFleet {
		return nil
	}
	return w.World.LimitsOn(w.Cluster)
}

// allowed faults a namespace that may write nothing there.
func (w Writer) allowed() (errs field.ErrorList) {
	if !placement.SelectsNamespace(w.Cluster.Spec.AllowedNamespaces, w.Namespace) {
		errs = append(errs, field.Forbidden(namespacePath,
			fmt.Sprintf("namespace %q is not among the allowedNamespaces of ConsulCluster %q", w.Namespace.Name, w.Cluster.Name)))
	}
	return append(errs, allowedByFleet(w.World, w.fleetLimits(), w.Namespace)...)
}

// Allowed reports whether the namespace may write anything there.
func (w Writer) Allowed() bool { return len(w.allowed()) == 0 }

// mayManageACLs faults a namespace that the cluster's acl leaves out. Where there is none, nothing is synced anyway.
func (w Writer) mayManageACLs(at *field.Path) field.ErrorList {
	if acl := w.Cluster.Spec.ACL; acl == nil || placement.SelectsNamespace(acl.Namespaces, w.Namespace) {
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

// Claims reports whether an object claims the entry at key on a cluster. One that has no right to does not,
// so that no namespace can squat on a name.
func Claims(w *placement.World, object v1beta1.ConfigEntry, namespace *corev1.Namespace, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	return declares(object, cluster, key) && len(WriterOf(w, object, namespace, cluster).mayWrite(object, placement.StoredPaths)) == 0
}

func declares(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	return entry.ContributesTo(object) == nil && placement.Selects(object.GetOptions().Target, cluster) && placement.KeyOf(object, cluster) == key
}
