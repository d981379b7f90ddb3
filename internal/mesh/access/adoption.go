package access

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Adoption says what an object may do about an entry that Consul already has in its place. An admin may take any, and
// a service's listed owner one that is equal.
func (w Writer) Adoption(object v1beta1.ConfigEntry) plan.Adoption {
	key := placement.KeyOf(object, w.Cluster)
	listed, why := w.listing(key.Service())
	isOwner := listed && why == "" && !key.Kind.Global
	// A status is read by the whole namespace, so a right of the user's alone does not let it show values.
	adoption := plan.Adoption{Policy: entry.AdoptPolicyOf(object), HideValues: !isOwner && !w.inAdminNamespace()}
	switch {
	case w.isAdmin():
	case isOwner && adoption.Policy == v1beta1.AdoptOverwrite:
		adoption.Policy = v1beta1.AdoptIfEqual
	case isOwner:
	case w.GoesByUser():
		adoption.Forbidden = fmt.Sprintf("on ConsulCluster %q only a namespace that serviceOwners lists for it, or an admin, may adopt it: an admin needs %s",
			w.Cluster.Name, theRight)
	default:
		adoption.Forbidden = fmt.Sprintf("on ConsulCluster %q only a namespace that serviceOwners lists for it, or that adminNamespaces selects, may adopt it",
			w.Cluster.Name)
	}
	return adoption
}

// MayAskToAdopt faults a user who asks for more than Adoption would give. Where the cluster goes by namespace, the
// object only waits, since its namespace may be about to get the service.
func (w Writer) MayAskToAdopt(object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	asked := entry.AdoptPolicyOf(object)
	if asked == v1beta1.AdoptNever || !w.GoesByUser() || entry.ContributesTo(object) != nil {
		return nil
	}
	if given := w.Adoption(object); given.Policy == asked && given.Forbidden == "" {
		return nil
	}
	at := paths.Options.Child("adopt")
	if object.GetOptions().Adopt != asked {
		at = field.NewPath("metadata", "annotations").Key(v1beta1.MigrateAnnotation)
	}
	return field.ErrorList{w.adminOnly(at, "adopting an entry")}
}
