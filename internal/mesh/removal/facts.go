package removal

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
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
	// Applications, unless nil, returns what each Application of the namespace calls for, by name. It leaves out those that
	// are being deleted.
	Applications func() map[string]*rollout.Desired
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
	ClusterDeleted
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
	case ClusterDeleted:
		return "the ConsulCluster is being deleted"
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

// Suspension says why nothing may be written for the object. It is empty if the object is not suspended.
func (f *Facts) Suspension() string { return suspension.OfEntry(f.Object, f.Application) }

// suspended reports whether a suspension keeps an item as it is. A deleted object that orphans its entry can always go.
func (f *Facts) suspended(item record.Item) bool {
	return f.Suspension() != "" && (!f.deleting() || !f.orphans(item))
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

// NewNames returns the keys of the entries that may have replaced an item under another name.
func (f *Facts) NewNames(cluster *v1beta1.ConsulCluster, cause Cause, item record.Item) []entry.Key {
	switch cause {
	case Renamed:
		return slices.DeleteFunc([]entry.Key{placement.KeyOf(f.Object, cluster)}, func(key entry.Key) bool { return key == item.Key })
	case Pruned:
		return f.Desired.NewNames(cluster, item.Key)
	}
	return nil
}

// OnRenamedClusters returns the record with the items of each renamed ConsulCluster under its new name. An entry that is
// declared only for the old name is left out of that, and so stays in Consul as after any deletion of a ConsulCluster.
func (f *Facts) OnRenamedClusters() record.Record {
	next := f.Record
	for _, item := range f.Record {
		old, successor := f.World.Renamed(item.Cluster)
		if old == nil || f.InSpec(old, item) && !f.InSpec(successor, item) && item.Key.Kind != kinds.ACLToken {
			continue
		}
		next = next.Without(item)
		item.Cluster = successor.Name
		if _, known := next.Find(item); !known {
			next = next.With(item)
		}
	}
	return next
}
