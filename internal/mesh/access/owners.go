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
	kind, name string
}

func (o ownership) String() string { return fmt.Sprintf("%s %q", o.kind, o.name) }

// ownerships returns the Fleet's, if it has a say, and then the cluster's.
func (w Writer) ownerships() (all []ownership) {
	if fleet := w.World.Fleet(w.Cluster.Fleet()); fleet != nil && !w.IgnoreFleet {
		all = append(all, ownership{fleet.Spec.ServiceOwnership, kinds.Fleet.Name, fleet.Name})
	}
	return append(all, ownership{w.Cluster.Spec.ServiceOwnership, kinds.ConsulCluster.Name, w.Cluster.Name})
}

// owners returns the selectors with the most specific match. Only a list that admission did not see can have
// several, and then all must hold.
func (o ownership) owners(service string) (selectors []*metav1.LabelSelector) {
	best := -1
	for _, owner := range o.Owners() {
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
			return false, fmt.Sprintf("service %q is not in the serviceOwners of %s, which refuses unlisted services", service, o)
		}
		for _, selector := range selectors {
			if !placement.Matches(selector, w.Namespace.Labels) {
				return true, fmt.Sprintf("service %q belongs to %s by the serviceOwners of %s, and not to namespace %q", service, describe(selector), o, w.Namespace.Name)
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

// notOwner says why the namespace may write nothing for a service in a Consul namespace, or nothing if it may.
func (w Writer) notOwner(consulNamespace, service string) string {
	if w.isExplicitAdmin() {
		return ""
	}
	listed, why := w.listing(service)
	if listed || why != "" || !slices.ContainsFunc(w.ownerships(), func(o ownership) bool { return o.UnlistedServices == v1beta1.UnlistedFirstClaim }) {
		return why
	}
	if first := w.firstClaim(consulNamespace, strings.ToLower(service)); first != nil && first.GetNamespace() != w.Namespace.Name {
		return fmt.Sprintf("service %q belongs to namespace %q on ConsulCluster %q, whose %s %s claimed it first",
			service, first.GetNamespace(), w.Cluster.Name, first.KindName(), first.GetName())
	}
	return ""
}

// firstClaim returns the oldest object with an entry of a service, or failing that the oldest that declares one.
// So an old object gains nothing by taking the name.
func (w Writer) firstClaim(consulNamespace, service string) v1beta1.ConfigEntry {
	if w.World.Occupants == nil {
		return nil
	}
	var holding, asking []v1beta1.ConfigEntry
	for _, occupant := range w.World.Occupants(service) {
		object, other := occupant.Object, w
		other.Namespace = occupant.Namespace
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
	for _, part := range sharing.Parts(object.GetBody()) {
		if why := w.notOwner(cmp.Or(part.Namespace(), placement.ScopeOf(object, w.Cluster).Namespace), part.Name); why != "" && part.Local() {
			errs = append(errs, field.Forbidden(paths.Entry.Child(part.Field, "name"), why))
		}
	}
	return rules.Brief(errs)
}

// NoAdoption says why the namespace may not take over an entry that Consul already has at key, or nothing if it may.
func (w Writer) NoAdoption(key entry.Key) string {
	if w.isExplicitAdmin() || !slices.ContainsFunc(w.ownerships(), func(o ownership) bool { return o.ServiceOwners != nil }) {
		return ""
	}
	if listed, why := w.listing(key.Service()); listed && why == "" && !key.Kind.Global {
		return ""
	}
	return fmt.Sprintf("on ConsulCluster %q only a namespace that serviceOwners lists for it, or that adminNamespaces selects, may adopt it", w.Cluster.Name)
}
