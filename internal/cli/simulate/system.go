// Package simulate plays the operator on manifests alone. It keeps the objects, their records and each cluster's
// entries in memory, and leaves every decision to the packages that the operator asks: access, plan, removal and rollout.
package simulate

import (
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// installation is in every owner mark, and store in every record. There is only one of each here.
const installation, store = "files", "files"

// system is Kubernetes and the Consul clusters.
type system struct {
	*setting
	// objects are oldest first. byRef and named find them, the latter by each name in Consul that they have had.
	objects []*object
	byRef   map[entry.Ref]*object
	named   map[string][]*object
	apps    []*application
	// clusters has one for each ConsulCluster. nowhere collects the objects whose target selects none.
	clusters []*Cluster
	nowhere  *Cluster

	// guessing is set while the system is built up from nothing. What is suspended is then written all the same,
	// as the best guess at what it wrote before.
	guessing bool
	// busy is set by whatever may let something else go on.
	busy bool
	age  int64
}

// object is a config entry object.
type object struct {
	removal.Facts
	source *source.Declaration
	// selected are the clusters that its target selects, and outcomes how it stands on them.
	selected []*Cluster
	outcomes map[*Cluster]plan.Outcome
	// edited is set if the manifests in hand have made, changed or deleted it. gone is set once it has been finalized.
	edited, gone bool
	// behind is set where it belongs to a policy that a suspended one may have kept from its turn.
	behind bool

	canonical map[entry.Scope]*entry.Entry
	// lenient is the object with a shareWith that asks only for namespaces' names.
	lenient v1beta1.ConfigEntry
}

func (o *object) deleting() bool { return o.Object.GetDeletionTimestamp() != nil }

func (o *object) contributes() bool { return entry.ContributesTo(o.Object) != nil }

func (o *object) owner() entry.Owner {
	return entry.Owner{Installation: installation, Namespace: o.Object.GetNamespace(), Name: o.Object.GetName()}
}

func (o *object) declared(scope entry.Scope) *entry.Entry {
	if o.canonical[scope] == nil {
		o.canonical[scope] = entry.Declared(o.Object, scope)
	}
	return o.canonical[scope]
}

func newSystem() *system {
	return &system{byRef: map[entry.Ref]*object{}, named: map[string][]*object{}}
}

func (s *system) now() metav1.Time {
	s.age++
	return metav1.NewTime(time.Unix(s.age, 0))
}

// enter puts the clusters, fleets and namespaces in place. A cluster begins with what it held before.
func (s *system) enter(next *setting) {
	before := s.clusters
	s.setting, s.clusters, s.nowhere = next, nil, newCluster(&v1beta1.ConsulCluster{}, nil)
	for _, spec := range next.world.Clusters {
		i := slices.IndexFunc(before, func(c *Cluster) bool { return c.Name == spec.Name })
		if i < 0 {
			// It may be an old one under a new name.
			i = slices.IndexFunc(before, func(c *Cluster) bool {
				return spec.Spec.Address != "" && sameConsul(c.ConsulCluster, spec) && next.world.Cluster(c.Name) == nil
			})
		}
		var was *Cluster
		if i >= 0 {
			was = before[i]
		}
		s.clusters = append(s.clusters, newCluster(spec, was))
	}
	next.world.Occupants, next.lenient.Occupants = s.occupants, s.occupants
	for _, o := range s.objects {
		o.edited = false
		s.place(o)
		for _, item := range o.Record {
			if c := s.cluster(item.Cluster); c != nil && item.Written() {
				c.guard.atFirst++
			}
		}
	}
}

func sameConsul(a, b *v1beta1.ConsulCluster) bool {
	return a.Spec.Address == b.Spec.Address && a.Spec.Datacenter == b.Spec.Datacenter && a.Spec.Partition == b.Spec.Partition
}

func (s *system) cluster(name string) *Cluster {
	if i, found := slices.BinarySearchFunc(s.clusters, name, func(c *Cluster, name string) int { return strings.Compare(c.Name, name) }); found {
		return s.clusters[i]
	}
	return nil
}

func (s *system) resolve(target *v1beta1.Target) (selected []*Cluster) {
	specs, _ := s.world.Resolve(target)
	for _, spec := range specs {
		selected = append(selected, s.cluster(spec.Name))
	}
	return selected
}

func (s *system) place(o *object) {
	o.Namespace, o.World = s.namespace(o.Object.GetNamespace())
	o.selected, o.outcomes = s.resolve(o.Object.GetOptions().Target), map[*Cluster]plan.Outcome{}
}

// put creates an object, or gives it another spec.
func (s *system) put(d *source.Declaration, app *application) *object {
	spec := d.Entry.DeepCopyObject().(v1beta1.ConfigEntry)
	spec.SetDeletionTimestamp(nil)
	*spec.GetStatus() = v1beta1.EntryStatus{}
	o := s.byRef[d.Ref()]
	if o == nil || o.gone {
		spec.SetCreationTimestamp(s.now())
		o = s.add(d, spec)
		o.edited = true
	} else {
		spec.SetCreationTimestamp(o.Object.GetCreationTimestamp())
		*spec.GetStatus() = *o.Object.GetStatus()
		o.edited = !sameSpec(o.Object, spec)
	}
	o.Object, o.source, o.canonical, o.lenient = spec, d, map[entry.Scope]*entry.Entry{}, nil
	if o.Application, o.Desired = nil, nil; app != nil {
		o.Application, o.Desired = app.Application.Application, app.desired
	} else {
		spec.SetOwnerReferences(nil)
	}
	s.place(o)
	s.index(o, entry.NameOf(spec))
	s.busy = true
	return o
}

func (s *system) add(d *source.Declaration, spec v1beta1.ConfigEntry) *object {
	o := &object{Facts: removal.Facts{Object: spec}, source: d, canonical: map[entry.Scope]*entry.Entry{}}
	o.Peers = func(key entry.Key) (peers []*removal.Facts) {
		for _, peer := range s.peers(o, key) {
			peers = append(peers, &peer.Facts)
		}
		return peers
	}
	s.objects, s.byRef[d.Ref()] = append(s.objects, o), o
	return o
}

func (s *system) index(o *object, name string) {
	name = strings.ToLower(name)
	i, found := slices.BinarySearchFunc(s.named[name], o, func(a, b *object) int {
		if order := placement.BySeniority(a.Object, b.Object); order != 0 {
			return order
		}
		return kinds.Of(a.Object).Rank - kinds.Of(b.Object).Rank
	})
	if !found {
		s.named[name] = slices.Insert(s.named[name], i, o)
	}
}

// peers returns the other objects that may declare or record the entry at key, oldest first.
func (s *system) peers(o *object, key entry.Key) []*object {
	return slices.DeleteFunc(slices.Clone(s.named[key.Name]), func(peer *object) bool {
		return peer == o || peer.gone || peer.Object.KindName() != key.Kind.Name
	})
}

func (s *system) occupants(name string) (occupants []placement.Occupant) {
	for _, o := range s.named[name] {
		if !o.gone {
			occupants = append(occupants, placement.Occupant{Object: o.Object, Namespace: o.Namespace, Has: func(cluster string, key entry.Key) bool {
				_, found := o.Record.Find(record.Item{Cluster: cluster, Key: key})
				return found
			}})
		}
	}
	return occupants
}

func (s *system) delete(o *object) {
	if !o.deleting() {
		o.Object.SetDeletionTimestamp(new(s.now()))
		o.edited, s.busy = true, true
	}
}

// apply creates and updates what the manifests declare.
func (s *system) apply(m *manifests) error {
	for _, d := range m.entries {
		s.put(d, nil)
	}
	for _, app := range m.apps {
		s.putApplication(app)
	}
	return s.settle()
}

// dropped returns the objects that the manifests no longer have, by themselves or with their Application.
func (s *system) dropped(m *manifests) []*object {
	return slices.DeleteFunc(slices.Clone(s.objects), func(o *object) bool {
		if parent := rollout.ParentOf(o.Object); parent != "" {
			return o.gone || m.hasApplication[v1beta1.ObjectRef{Namespace: o.Object.GetNamespace(), Name: parent}]
		}
		return o.gone || m.has[o.source.Ref()]
	})
}

// prune deletes what the manifests no longer have.
func (s *system) prune(m *manifests) error {
	for _, app := range s.apps {
		if !m.hasApplication[app.ref()] {
			app.DeletionTimestamp, app.Finalizers = new(s.now()), []string{v1beta1.Finalizer}
		}
	}
	for _, o := range s.dropped(m) {
		s.delete(o)
	}
	return s.settle()
}

// settle lets everything go on until nothing does.
func (s *system) settle() error {
	// A policy takes a few rounds, and so does each link in a chain of objects that wait for another's entry.
	for rounds := 0; s.busy; rounds++ {
		if rounds > 100+10*len(s.objects) {
			return errors.New("the forecast comes to no end, which is a fault in lictor")
		}
		s.busy = false
		s.round()
	}
	return nil
}
