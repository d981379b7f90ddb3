// Package placement answers where an entry goes: targets, fleets and Consul namespaces.
package placement

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// World is the clusters and fleets at one moment.
type World struct {
	// Clusters is sorted by name. It belongs to the cache.
	Clusters []*v1beta1.ConsulCluster
	// renamed holds the clusters that are being deleted while another leads to the same Consul. They count as gone.
	renamed []*v1beta1.ConsulCluster
	fleets  []v1beta1.Fleet
	// Occupants, unless nil, returns the objects of any kind that declare or record an entry of that name, in lower case.
	Occupants func(name string) []Occupant
	// AdminRight tells of the user who last changed an object. It is nil for manifests, which have had no user yet.
	AdminRight func(object metav1.Object) AdminRight
}

// AdminRight says whether a user may create consulclusters/admin.
type AdminRight int

// The answers. The right is unknown where admission did not see the change, or was that of a release before 0.3.0.
const (
	AdminUnknown AdminRight = iota
	AdminGranted
	AdminDenied
)

// Occupant is an object that may have a claim on a service.
type Occupant struct {
	Object    v1beta1.ConfigEntry
	Namespace *corev1.Namespace
	// Has reports whether the object's record has a whole entry at key on a cluster.
	Has func(cluster string, key entry.Key) bool
}

// New returns the world of these objects, and takes the slices over. Whatever is being deleted counts as gone, except a
// cluster that Lictor still has to clean up.
func New(clusters []v1beta1.ConsulCluster, fleets []v1beta1.Fleet) *World {
	w := &World{fleets: slices.DeleteFunc(fleets, func(fleet v1beta1.Fleet) bool { return fleet.DeletionTimestamp != nil })}
	var deleting []*v1beta1.ConsulCluster
	for i := range clusters {
		switch cluster := &clusters[i]; {
		case cluster.DeletionTimestamp == nil:
			w.Clusters = append(w.Clusters, cluster)
		case slices.Contains(cluster.Finalizers, v1beta1.Finalizer):
			deleting = append(deleting, cluster)
		}
	}
	for _, cluster := range deleting {
		if w.successorOf(cluster) != nil {
			w.renamed = append(w.renamed, cluster)
		} else {
			w.Clusters = append(w.Clusters, cluster)
		}
	}
	slices.SortFunc(w.Clusters, func(a, b *v1beta1.ConsulCluster) int { return cmp.Compare(a.Name, b.Name) })
	return w
}

// successorOf returns the oldest cluster that stays and leads to the same Consul as one that is being deleted, or nil.
func (w *World) successorOf(old *v1beta1.ConsulCluster) (successor *v1beta1.ConsulCluster) {
	for _, other := range w.Clusters {
		same := other.DeletionTimestamp == nil && old.Status.Store != "" && other.Status.Store == old.Status.Store
		if same && (successor == nil || BySeniority(other, successor) < 0) {
			successor = other
		}
	}
	return successor
}

// Renamed returns the cluster of that name and its successor, if it is being deleted and has one. Otherwise both are nil.
func (w *World) Renamed(name string) (old, successor *v1beta1.ConsulCluster) {
	for _, cluster := range w.renamed {
		if cluster.Name == name {
			return cluster, w.successorOf(cluster)
		}
	}
	return nil, nil
}

// WithCluster returns the world as it would be with this cluster, in place of any of its name.
func (w *World) WithCluster(cluster *v1beta1.ConsulCluster) *World {
	clusters := []v1beta1.ConsulCluster{*cluster}
	for _, other := range slices.Concat(w.Clusters, w.renamed) {
		if other.Name != cluster.Name {
			clusters = append(clusters, *other)
		}
	}
	return New(clusters, slices.Clone(w.fleets))
}

// WithFleet is WithCluster for a fleet.
func (w *World) WithFleet(fleet *v1beta1.Fleet) *World {
	others := slices.DeleteFunc(slices.Clone(w.fleets), func(other v1beta1.Fleet) bool { return other.Name == fleet.Name })
	return &World{Clusters: w.Clusters, renamed: w.renamed, fleets: append(others, *fleet)}
}

// Cluster returns the cluster of that name, or nil.
func (w *World) Cluster(name string) *v1beta1.ConsulCluster {
	if i := slices.IndexFunc(w.Clusters, func(cluster *v1beta1.ConsulCluster) bool { return cluster.Name == name }); i >= 0 {
		return w.Clusters[i]
	}
	return nil
}

// Fleet returns the fleet of that name, or nil.
func (w *World) Fleet(name string) *v1beta1.Fleet {
	if i := slices.IndexFunc(w.fleets, func(fleet v1beta1.Fleet) bool { return fleet.Name == name }); i >= 0 {
		return &w.fleets[i]
	}
	return nil
}

// LimitsOn returns what a cluster's Fleet demands, or nil. Without its Fleet, a cluster stays under the limits that it
// last had. Only a move to the default fleet, which needs no object, ends those.
func (w *World) LimitsOn(cluster *v1beta1.ConsulCluster) *v1beta1.FleetLimits {
	// A Fleet with an unknown field may have mistyped a limit, and counts as missing.
	if fleet := w.Fleet(cluster.Fleet()); fleet != nil && len(fleet.Unknown) == 0 {
		if reflect.ValueOf(fleet.Spec).IsZero() {
			return nil
		}
		return &v1beta1.FleetLimits{Name: fleet.Name, FleetSpec: fleet.Spec}
	}
	last := cluster.Status.Fleet
	if last != nil && last.Name != v1beta1.DefaultName && cluster.Fleet() == v1beta1.DefaultName {
		return nil
	}
	return last
}

// Selects reports whether a target covers a cluster.
func Selects(target *v1beta1.Target, cluster *v1beta1.ConsulCluster) bool {
	if target == nil || target.Fleet == "" {
		return cluster.Name == clusterName(target)
	}
	return cluster.Fleet() == target.Fleet && (target.ClusterSelector == nil || Matches(target.ClusterSelector, cluster.Labels))
}

func clusterName(target *v1beta1.Target) string {
	if target == nil {
		return v1beta1.DefaultName
	}
	return cmp.Or(target.Cluster, v1beta1.DefaultName)
}

// Matches reports whether a selector selects a set of labels. A nil or malformed one selects nothing.
func Matches(selector *metav1.LabelSelector, set map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(set))
}

// Resolve returns the clusters that a target selects. If the ConsulCluster or Fleet that it names does not
// exist, missing says so.
func (w *World) Resolve(target *v1beta1.Target) (clusters []*v1beta1.ConsulCluster, missing string) {
	toFleet := target != nil && target.Fleet != ""
	if toFleet && target.Fleet != v1beta1.DefaultName && w.Fleet(target.Fleet) == nil {
		return nil, fmt.Sprintf("Fleet %q does not exist", target.Fleet)
	}
	for _, cluster := range w.Clusters {
		if Selects(target, cluster) {
			clusters = append(clusters, cluster)
		}
	}
	if !toFleet && len(clusters) == 0 {
		return nil, fmt.Sprintf("ConsulCluster %q does not exist", clusterName(target))
	}
	return clusters, ""
}

// Nowhere says why a target leads to no cluster, or nothing if it leads to one.
func (w *World) Nowhere(target *v1beta1.Target) string {
	clusters, missing := w.Resolve(target)
	if missing == "" && len(clusters) == 0 {
		return NoMembers(target)
	}
	return missing
}

// NameOf spells a target as the commands' --target takes it: a ConsulCluster's name, or like fleet/prod/ring=canary.
func NameOf(target *v1beta1.Target) string {
	if target == nil || target.Fleet == "" {
		return clusterName(target)
	}
	name := "fleet/" + target.Fleet
	if selector, err := metav1.LabelSelectorAsSelector(target.ClusterSelector); err == nil && selector.String() != "" {
		name += "/" + selector.String()
	}
	return name
}

// Selection spells a fleet target on one line. It is empty for a single cluster.
func Selection(target *v1beta1.Target) string {
	if target == nil || target.Fleet == "" {
		return ""
	}
	return target.Fleet + "/" + metav1.FormatLabelSelector(target.ClusterSelector)
}

// NoMembers explains a fleet target that selects nothing.
func NoMembers(target *v1beta1.Target) string {
	if target.ClusterSelector == nil {
		return fmt.Sprintf("fleet %q has no members", target.Fleet)
	}
	return fmt.Sprintf("no member of fleet %q matches clusterSelector", target.Fleet)
}

// ScopeOf returns the Consul namespace and partition of an object's entry on a cluster.
func ScopeOf(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) entry.Scope {
	scope := entry.Scope{Partition: cluster.Spec.Partition}
	if !kinds.Of(object).Global {
		scope.Namespace = cmp.Or(entry.Destination(object).Namespace, gatewayNamespace(object, cluster), MappedNamespace(object, cluster))
	}
	return scope
}

// gatewayNamespace returns the Consul namespace that a terminating gateway's deployment maps to, if it names one and
// the cluster mirrors. Like entry.GatewayName, it moves no entry that is already in the object's own namespace.
func gatewayNamespace(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) string {
	mapping, named := cluster.Spec.Namespaces, entry.DeploymentOf(object).ConsulNamespace
	if mapping == nil || !mapping.Mirror || named == "" {
		return ""
	}
	own := entry.NewKey(kinds.TerminatingGateway, MappedNamespace(object, cluster), "").Namespace
	if entry.HasRecorded(object, func(on string, e v1beta1.OwnedEntry) bool { return on == cluster.Name && e.Namespace == own }) {
		return ""
	}
	return mapping.Prefix + named
}

// MappedNamespace returns the Consul namespace that an object's own namespace maps to.
func MappedNamespace(object metav1.Object, cluster *v1beta1.ConsulCluster) string {
	switch mapping := cluster.Spec.Namespaces; {
	case mapping == nil:
		return ""
	case mapping.Mirror:
		return mapping.Prefix + object.GetNamespace()
	default:
		return mapping.Destination
	}
}

// KeyOf returns where an object's entry is on a cluster.
func KeyOf(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) entry.Key {
	return entry.NewKey(kinds.Of(object), ScopeOf(object, cluster).Namespace, entry.NameOf(object))
}

// PlaceOf joins the fields that decide which Consul a cluster leads to.
func PlaceOf(cluster *v1beta1.ConsulCluster) string {
	place := cluster.Spec.Address
	if cluster.Spec.Datacenter != "" {
		place += " datacenter=" + cluster.Spec.Datacenter
	}
	if cluster.Spec.Partition != "" {
		place += " partition=" + cluster.Spec.Partition
	}
	return place
}
