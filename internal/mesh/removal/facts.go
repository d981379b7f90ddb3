package removal

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Facts are what Kubernetes says about one object, from the cache or from the API server.
type Facts struct {
	Object    v1beta1.ConfigEntry
	Record    record.Record
	Namespace *corev1.Namespace
	World     *placement.World
	// Application is nil unless the object has one that exists. Desired is then what that calls for.
	Application *v1beta1.Application
	Desired     *rollout.Desired
	// CRDGoing is set if the object's CRD, or its Application's, is being deleted.
	CRDGoing bool
	// Peers returns the facts of the other objects that declare or record an entry of that kind and name,
	// oldest first.
	Peers func(entry.Key) []*Facts
}

// Cause is how an entry was taken back.
type Cause int

// The causes.
const (
	NotTakenBack Cause = iota
	Deleted
	Renamed
	Retargeted
	Relabelled
	Pruned
)

// String words the cause to follow "because". It is empty for NotTakenBack.
func (c Cause) String() string {
	switch c {
	case Deleted:
		return "the object was deleted"
	case Renamed:
		return "the object now names another entry"
	case Retargeted:
		return "the object's target changed"
	case Relabelled:
		return "the cluster's labels no longer match the target"
	case Pruned:
		return "the Application no longer declares it here"
	}
	return ""
}

// Occupant describes an object for deciding who claimed a service first. It goes by the status alone, which no tenant
// can write.
func Occupant(object v1beta1.ConfigEntry, namespace *corev1.Namespace) placement.Occupant {
	return placement.Occupant{Object: object, Namespace: namespace, Has: func(cluster string, key entry.Key) bool {
		_, found := record.Of(key.Kind, object.GetStatus()).Find(record.Item{Cluster: cluster, Key: key})
		return found
	}}
}

func (f *Facts) deleting() bool { return f.Object.GetDeletionTimestamp() != nil }

// Name returns the object's namespace/name.
func (f *Facts) Name() string { return f.Object.GetNamespace() + "/" + f.Object.GetName() }

func (f *Facts) String() string { return f.Object.KindName() + " " + f.Name() }

// governed reports whether an Application's spec, rather than the object's own, says what is wanted.
func (f *Facts) governed() bool {
	return f.Application != nil && f.Application.DeletionTimestamp == nil && f.Namespace.DeletionTimestamp == nil
}

// InSpec reports whether the object's own spec calls for an item.
func (f *Facts) InSpec(cluster *v1beta1.ConsulCluster, item record.Item) bool {
	return !f.deleting() && placement.Selects(f.Object.GetOptions().Target, cluster) &&
		placement.KeyOf(f.Object, cluster) == item.Key && item.Contributed() == (entry.ContributesTo(f.Object) != nil)
}

// nowhere says why the target that the object has, or is about to get from its Application, leads to no cluster.
func (f *Facts) nowhere() string {
	object := f.Object
	if f.governed() {
		object = f.Desired.Object(object)
	} else if f.deleting() {
		return ""
	}
	if object == nil {
		return ""
	}
	return f.World.Nowhere(object.GetOptions().Target)
}

// takenBack says how the item ceased to be wanted. It returns the empty cause if it is still wanted.
func (f *Facts) takenBack(cluster *v1beta1.ConsulCluster, item record.Item) Cause {
	target := f.Object.GetOptions().Target
	left := !f.deleting() && !placement.Selects(target, cluster)
	switch {
	case f.governed() && (len(f.Desired.Errors) > 0 || slices.Contains(f.Desired.Assigned(cluster, item.Key), f.Object.GetName())):
		return NotTakenBack
	case left && item.SelectedBy != "" && item.SelectedBy == placement.Selection(target):
		return Relabelled
	case f.governed():
		return Pruned
	case f.deleting():
		return Deleted
	case left:
		return Retargeted
	case !f.InSpec(cluster, item):
		return Renamed
	}
	return NotTakenBack
}

// Successor returns the object that gets an entry which this one has taken back, or nil. That is one which claims
// the entry from the same namespace, or to which this one now contributes. Any other namespace has to wait
// until the entry has gone, so that it cannot keep alive what its owner took back.
func (f *Facts) Successor(cluster *v1beta1.ConsulCluster, item record.Item) *Facts {
	if item.Contributed() || f.suspended(item) || f.takenBack(cluster, item) == NotTakenBack {
		return nil
	}
	for _, peer := range f.Peers(item.Key) {
		to := entry.ContributesTo(f.Object)
		trusted := peer.Object.GetNamespace() == f.Object.GetNamespace() || to != nil && peer.Name() == to.Namespace+"/"+to.Name
		// An orphan is meant to stay as it is. So only an equal claim, or another object of its Application, gets it without
		// adopting it.
		fits := !f.orphans(item) || rollout.Siblings(f.Object, peer.Object) || DeclareSame(f.Object, peer.Object, cluster)
		if trusted && fits && !peer.deleting() && peer.Object.GetBody() != nil &&
			access.Claims(f.World, peer.Object, peer.Namespace, cluster, item.Key) && peer.takenBack(cluster, item) == NotTakenBack {
			return peer
		}
	}
	return nil
}

// mistargetedSuccessor returns a new object that would be the successor of a deleted one if its target led to a
// cluster, or nil. The target may be mistyped.
func (f *Facts) mistargetedSuccessor(cluster *v1beta1.ConsulCluster, item record.Item) *Facts {
	if !f.deleting() || item.Contributed() || f.orphans(item) {
		return nil
	}
	for _, peer := range f.Peers(item.Key) {
		object := peer.Object
		isNew := object.GetNamespace() == f.Object.GetNamespace() && !peer.deleting() && object.GetStatus().LastSyncedTime == nil
		if !isNew || entry.ContributesTo(object) != nil || placement.KeyOf(object, cluster) != item.Key {
			continue
		}
		mistargeted := f.World.Nowhere(object.GetOptions().Target) != ""
		if mistargeted && f.Namespace.DeletionTimestamp == nil && !rollout.Siblings(f.Object, object) {
			return peer
		}
	}
	return nil
}

func (f *Facts) leftover(cluster *v1beta1.ConsulCluster, item record.Item) rollout.Leftover {
	return rollout.Leftover{Object: f.Object, Cluster: cluster, Key: item.Key}
}

// strayPolicy is rollout.Desired.Stray. It returns nothing for an object that no Application governs.
func (f *Facts) strayPolicy(cluster *v1beta1.ConsulCluster, item record.Item) (nowhere string) {
	if !f.governed() {
		return ""
	}
	return f.Desired.Stray(f.World, f.leftover(cluster, item))
}

// Inherit adds to an item what its predecessors transfer to this object: their names and their unclaimed sources.
func (f *Facts) Inherit(cluster *v1beta1.ConsulCluster, item record.Item) record.Item {
	for _, peer := range f.Peers(item.Key) {
		if theirs, found := peer.Record.Find(item); found && peer.TransfersTo(cluster, theirs, f) {
			item.From = slices.Compact(slices.Sorted(slices.Values(slices.Concat(item.From, theirs.From, []string{peer.Name()}))))
			item.Unclaimed = theirs.Unclaimed
		}
	}
	return item
}

// TransfersTo reports whether to is the item's Successor.
func (f *Facts) TransfersTo(cluster *v1beta1.ConsulCluster, item record.Item, to *Facts) bool {
	successor := f.Successor(cluster, item)
	return successor != nil && placement.Same(successor.Object, to.Object)
}

// suspended reports whether spec.suspend keeps an item as it is. A deleted object that orphans its entry can always go.
func (f *Facts) suspended(item record.Item) bool {
	return f.Object.GetOptions().Suspend && (!f.deleting() || !f.orphans(item))
}

func (f *Facts) orphans(item record.Item) bool { return f.whyOrphan(item) != "" }

// whyOrphan says why an entry is to stay in Consul without its object, if it is. A contribution never is, since
// nobody could keep its sources in the owner's entry.
func (f *Facts) whyOrphan(item record.Item) string {
	options := f.Object.GetOptions()
	cluster := f.World.Cluster(item.Cluster)
	adopts := options.Adopt == v1beta1.AdoptIfEqual || options.Adopt == v1beta1.AdoptOverwrite
	switch {
	case item.Contributed():
	case options.DeletionPolicy == v1beta1.DeletionOrphan:
		return "spec.deletionPolicy is Orphan"
	case adopts && !item.Created && f.governed() && f.Desired.Back && cluster != nil && f.takenBack(cluster, item) == Pruned:
		return "the revision that failed may have adopted it, and a rollback removes only what that created"
	}
	return ""
}

// DeclareSame reports whether two objects of one namespace declare the same entry, as while one is being renamed.
func DeclareSame(a, b v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) bool {
	return a.GetNamespace() == b.GetNamespace() && a.GetBody() != nil && b.GetBody() != nil &&
		entry.Declared(a, placement.ScopeOf(a, cluster)).Equal(entry.Declared(b, placement.ScopeOf(b, cluster)))
}
