// Package simulate foretells what the operator does. It keeps Kubernetes' objects and each Consul's entries in memory,
// and runs the operator's own decisions over them until nothing changes: staging for Applications, claim for entries,
// and plan for the order of writes.
package simulate

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// assumed is the installation in the owner marks, and the ID of each Consul, unless the real one is known.
const assumed = "assumed"

// simulation is Kubernetes and the Consul clusters.
type simulation struct {
	*setting
	installation string
	// objects are oldest first. byRef and named find them, the latter by each name in Consul that they have had.
	objects []*object
	byRef   map[entry.Ref]*object
	named   map[string][]*object
	apps    []*application
	// clusters has one for each ConsulCluster. nowhere collects the objects whose target selects none.
	clusters []*Cluster
	nowhere  *Cluster

	// guessing is set while the simulation is built up from nothing. What is suspended is then written all the same,
	// as the best guess at what it wrote before.
	guessing bool
	// busy is set by whatever may let something else go on.
	busy bool
	// now stands still, and ticks only keeps the objects' timestamps in order.
	now   time.Time
	ticks time.Duration
}

func newSimulation(installation string) *simulation {
	return &simulation{installation: installation, byRef: map[entry.Ref]*object{}, named: map[string][]*object{}, now: time.Now()}
}

func (s *simulation) timestamp() metav1.Time {
	s.ticks += time.Second
	// The offset makes a new object younger than any stored one, even where the clocks differ.
	return metav1.NewTime(s.now.Add(time.Hour + s.ticks))
}

// enter puts the clusters, fleets and namespaces in place. A cluster begins with what it held before.
func (s *simulation) enter(next *setting) {
	before := s.clusters
	s.setting = next
	s.clusters = nil
	s.nowhere = s.newCluster(&v1beta1.ConsulCluster{}, s.nowhere)
	for _, spec := range next.world.Clusters {
		s.clusters = append(s.clusters, s.newCluster(spec, s.formerSelf(spec, before)))
	}
	next.world.Occupants = s.occupants
	next.world.AdminRight = s.adminRight
	for _, o := range s.objects {
		o.edited = false
		for _, item := range o.Record {
			if c := s.cluster(item.Cluster); c != nil && item.Written() {
				c.guard.atFirst++
			}
		}
	}
	s.busy = true
}

// formerSelf returns the cluster of that name among some, or the one that has been renamed to it, or nil.
func (s *simulation) formerSelf(spec *v1beta1.ConsulCluster, clusters []*Cluster) *Cluster {
	var renamed *Cluster
	for _, c := range clusters {
		if c.Name == spec.Name {
			return c
		}
		if !isStandIn(spec) && sameConsul(c.ConsulCluster, spec) && s.world.Cluster(c.Name) == nil {
			renamed = c
		}
	}
	return renamed
}

func sameConsul(a, b *v1beta1.ConsulCluster) bool {
	return a.Spec.Address == b.Spec.Address && a.Spec.Datacenter == b.Spec.Datacenter && a.Spec.Partition == b.Spec.Partition
}

func (s *simulation) cluster(name string) *Cluster {
	i, found := slices.BinarySearchFunc(s.clusters, name, func(c *Cluster, name string) int { return strings.Compare(c.Name, name) })
	if !found {
		return nil
	}
	return s.clusters[i]
}

// heldBy is staging.Input.Held. A cluster that was not read is taken to hold the same as the one that was.
func (s *simulation) heldBy(cluster *v1beta1.ConsulCluster) (graph.View, plan.Outcome) {
	c := s.cluster(cluster.Name)
	if read := slices.IndexFunc(s.clusters, func(c *Cluster) bool { return !c.takesAll }); c.takesAll && read >= 0 {
		c = s.clusters[read]
	}
	return c.Entries, plan.Synced
}

// keepSteering gives an object the annotations that commands have put on its stored version, as an apply does. While the
// simulation is guessing there are none.
func (s *simulation) keepSteering(next, stored metav1.Object) {
	annotations := map[string]string{}
	maps.Copy(annotations, next.GetAnnotations())
	for _, key := range []string{v1beta1.SuspendedAnnotation, v1beta1.PromoteAnnotation, v1beta1.AbortAnnotation, v1beta1.FailedAnnotation} {
		if s.guessing {
			delete(annotations, key)
		} else if value, set := stored.GetAnnotations()[key]; set {
			annotations[key] = value
		}
	}
	next.SetAnnotations(annotations)
}

// apply creates and updates what the manifests declare.
func (s *simulation) apply(m *manifests) error {
	s.putAll(m)
	return s.settle()
}

func (s *simulation) putAll(m *manifests) {
	for _, d := range m.entries {
		s.put(d, d.Entry, nil).inFiles = true
	}
	for _, app := range m.apps {
		s.putApplication(app)
	}
}

// dropped returns the objects that the manifests no longer have, by themselves or with their Application.
func (s *simulation) dropped(m *manifests) []*object {
	return slices.DeleteFunc(s.live(), func(o *object) bool {
		if parent := rollout.ParentOf(o.Object); parent != "" {
			return m.hasApplication[v1beta1.ObjectRef{Namespace: o.Object.GetNamespace(), Name: parent}]
		}
		return m.has[o.ref()]
	})
}

// prune deletes what the manifests no longer have.
func (s *simulation) prune(m *manifests) error {
	for _, app := range s.apps {
		if !m.hasApplication[app.ref()] {
			app.DeletionTimestamp = new(s.timestamp())
		}
	}
	for _, o := range s.dropped(m) {
		o.delete()
	}
	return s.settle()
}

func (s *simulation) live() []*object {
	return slices.DeleteFunc(slices.Clone(s.objects), func(o *object) bool { return o.gone })
}

// settle lets everything go on until nothing does.
func (s *simulation) settle() error {
	// A policy takes a few rounds, and so does each link in a chain of objects that wait for another's entry.
	for rounds := 0; s.busy; rounds++ {
		if rounds > 200+20*len(s.objects) {
			return errors.New("the simulation comes to no end, which is a fault in lictor")
		}
		s.busy = false
		if err := s.round(); err != nil {
			return err
		}
	}
	return nil
}

// round gives every Application, object and cluster one turn.
func (s *simulation) round() error {
	for _, app := range s.apps {
		if err := app.rollOut(); err != nil {
			return err
		}
	}
	for _, c := range s.clusters {
		c.guard.counted = nil
	}
	for _, o := range s.live() {
		if err := o.reconcile(); err != nil {
			return err
		}
	}
	for _, c := range s.clusters {
		c.work()
	}
	return nil
}

// stopGuessing suspends what the manifests have suspended.
func (s *simulation) stopGuessing() {
	s.guessing = false
	for _, o := range s.objects {
		o.Object.GetOptions().Suspend = o.source.Entry.GetOptions().Suspend
	}
	for _, app := range s.apps {
		app.Spec = app.declared
		app.desired = rollout.Desire(app.Application.Application)
	}
}
