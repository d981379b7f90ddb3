package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/pattern"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// ownership is a Fleet's or a ConsulCluster's.
type ownership struct {
	v1beta1.ServiceOwnership
	// source names that object.
	source string
}

// ownerships returns the Fleet's, if it has a say, and then the cluster's.
func (w Writer) ownerships() (all []ownership) {
	if limits := w.fleetLimits(); limits != nil {
		all = append(all, ownership{limits.ServiceOwnership, describeFleet(w.World, limits)})
	}
	return append(all, ownership{w.Cluster.Spec.ServiceOwnership, fmt.Sprintf("ConsulCluster %q", w.Cluster.Name)})
}

// owners returns the selectors with the most specific match. Only a list that admission did not see can have
// several, and then all must hold.
func (o ownership) owners(service string) (selectors []*metav1.LabelSelector) {
	best := -1
	for _, owner := range o.ServiceOwners {
		for _, text := range owner.Services {
			if p := pattern.Parse(text); p.Specificity() >= best && p.Matches(service) {
				if p.Specificity() > best {
					best, selectors = p.Specificity(), nil
				}
				selectors = append(selectors, owner.NamespaceSelector)
			}
		}
	}
	return selectors
}

// listing says whether the lists give a service to anyone, and why the namespace may not have it if they say so.
func (w Writer) listing(service string) (listed bool, why string) {
	for _, o := range w.ownerships() {
		selectors := o.owners(service)
		// What a Fleet lists, its member need not list again.
		if listed = listed || len(selectors) > 0; !listed && o.UnlistedServices == v1beta1.UnlistedRefuse {
			return false, fmt.Sprintf("service %q is not in the serviceOwners of %s, which refuses unlisted services", service, o.source)
		}
		for _, selector := range selectors {
			if !placement.SelectsNamespace(selector, w.Namespace) {
				return true, fmt.Sprintf("service %q belongs to %s by the serviceOwners of %s, and not to namespace %q", service, describe(selector), o.source, w.Namespace.Name)
			}
		}
	}
	return listed, ""
}

func describe(selector *metav1.LabelSelector) string {
	if selector != nil && len(selector.MatchExpressions) == 0 && len(selector.MatchLabels) == 1 && selector.MatchLabels[corev1.LabelMetadataName] != "" {
		return fmt.Sprintf("namespace %q", selector.MatchLabels[corev1.LabelMetadataName])
	}
	return "the namespaces with " + metav1.FormatLabelSelector(selector)
}

// sets reports whether the cluster or its Fleet spells out a policy for unlisted services.
func (w Writer) sets(policy v1beta1.UnlistedServices) bool {
	return slices.ContainsFunc(w.ownerships(), func(o ownership) bool { return o.UnlistedServices == policy })
}

// notOwner says why the writer may write nothing for a service in a Consul namespace, or nothing if it may.
// isOld is asked only if another namespace has the first claim, which does not touch what an object already has.
func (w Writer) notOwner(consulNamespace, service string, isOld func() bool) string {
	if w.inAdminNamespace() {
		return ""
	}
	listed, why := w.listing(service)
	if listed || why != "" {
		return why
	}
	perKind := w.sets(v1beta1.UnlistedPerKind) && !w.sets(v1beta1.UnlistedFirstClaim)
	if perKind || w.GoesByUser() && w.AdminRight == placement.AdminGranted {
		return ""
	}
	first := w.firstClaim(consulNamespace, strings.ToLower(service))
	if first == nil || first.GetNamespace() == w.Namespace.Name || isOld() {
		return ""
	}
	why = fmt.Sprintf("service %q belongs to namespace %q on ConsulCluster %q, whose %s %s claimed it first",
		service, first.GetNamespace(), w.Cluster.Name, first.KindName(), first.GetName())
	if w.GoesByUser() {
		why += "; to write it from here, a user needs " + theRight
	}
	return why
}

// mayNotClaim is notOwner for an object's whole entry.
func (w Writer) mayNotClaim(object v1beta1.ConfigEntry, key entry.Key) string {
	if key.Kind.Global {
		return ""
	}
	return w.notOwner(key.Namespace, key.Service(), func() bool {
		// It goes by the namespace, so that an object can be renamed, or an Application give its entry to another stage.
		return slices.ContainsFunc(w.World.Occupants(key.Service()), func(occupant placement.Occupant) bool {
			return occupant.Object.GetNamespace() == w.Namespace.Name && kinds.Of(occupant.Object) == key.Kind && occupant.Has(w.Cluster.Name, key)
		}) || w.predatesFirstClaims(object, key)
	})
}

// NoNewClaims says why the writer could claim no further entry for an object's service, or nothing if it could.
func (w Writer) NoNewClaims(object v1beta1.ConfigEntry) string {
	key := placement.KeyOf(object, w.Cluster)
	if key.Kind.Global || entry.ContributesTo(object) != nil {
		return ""
	}
	return w.notOwner(key.Namespace, key.Service(), func() bool { return false })
}

// predatesFirstClaims reports whether an object that admission has not judged has its entry on some cluster. Such an
// object also gets to the clusters that join its fleet, unless first claims were asked for there.
func (w Writer) predatesFirstClaims(object v1beta1.ConfigEntry, key entry.Key) bool {
	return w.GoesByUser() && w.AdminRight == placement.AdminUnknown && !w.sets(v1beta1.UnlistedFirstClaim) &&
		entry.HasRecorded(object, func(_ string, recorded v1beta1.OwnedEntry) bool { return recorded.Name == key.Name })
}

// firstClaim returns the oldest object with an entry of a service, or failing that the oldest that declares one.
// So an old object gains nothing by taking the name.
func (w Writer) firstClaim(consulNamespace, service string) v1beta1.ConfigEntry {
	if w.World.Occupants == nil {
		return nil
	}
	var holding, asking []v1beta1.ConfigEntry
	for _, occupant := range w.World.Occupants(service) {
		object := occupant.Object
		other := WriterOf(w.World, object, occupant.Namespace, w.Cluster)
		key := entry.NewKey(kinds.Of(object), consulNamespace, service)
		if own := placement.KeyOf(object, w.Cluster); own.Namespace == key.Namespace && own.Service() == service {
			key = own
		}
		switch {
		case key.Kind.Global, len(other.mayWriteKind(key, false, object, placement.StoredPaths)) > 0:
		case occupant.Has(w.Cluster.Name, key):
			holding = append(holding, object)
		case object.GetDeletionTimestamp() == nil && declares(object, w.Cluster, key):
			asking = append(asking, object)
		}
	}
	for _, objects := range [][]v1beta1.ConfigEntry{holding, asking} {
		if len(objects) > 0 {
			return slices.MinFunc(objects, placement.BySeniority)
		}
	}
	return nil
}

// mayContribute faults each part that is about a service of someone else's.
func (w Writer) mayContribute(object v1beta1.ConfigEntry, paths rules.Paths) (errs field.ErrorList) {
	scope := placement.ScopeOf(object, w.Cluster)
	for _, part := range sharing.Parts(object.GetBody()) {
		if !part.Local() {
			continue
		}
		why := w.notOwner(cmp.Or(part.Namespace(), scope.Namespace), part.Name, func() bool { return w.contributesAlready(object, part) })
		if why != "" {
			errs = append(errs, field.Forbidden(paths.Entry.Child(part.Field, "name"), why))
		}
	}
	return rules.Brief(errs)
}

// contributesAlready reports whether an object's record has a part, in the entry that it contributes to now.
func (w Writer) contributesAlready(object v1beta1.ConfigEntry, part sharing.Part) bool {
	name := placement.KeyOf(object, w.Cluster).Name
	return slices.ContainsFunc(object.GetStatus().Record, func(recorded v1beta1.RecordedEntry) bool {
		return recorded.Cluster == w.Cluster.Name && recorded.Name == name &&
			slices.ContainsFunc(recorded.Sources, func(id string) bool { return strings.EqualFold(id, part.ID) })
	})
}
