package simulate

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Consul is what a real one holds.
type Consul struct {
	Entries *graph.Set
	// Read holds the kinds that were asked for, and Lacking those of them that the server does not have.
	Read, Lacking map[*kinds.Kind]bool
	// Census says which of some services have instances.
	Census func([]census.Service) census.Census
	// Installation is the operator's owner id. If it is empty, every mark is taken to be this installation's.
	Installation string
}

// OverStored returns what applying manifests to a Kubernetes cluster does to the Consul of one of its ConsulClusters.
// The changes are in the order in which they would be made, and then those held back.
func OverStored(set, stored *source.Set, cluster string, consul Consul) ([]*Change, error) {
	m, err := read(set)
	if err != nil {
		return nil, err
	}
	standIns := unseenClusters(stored, set)
	run := func(in *setting, applied *manifests) (*simulation, error) {
		s := newSimulation(consul.Installation)
		s.enterLive(in, cluster, consul)
		// Objects of the kinds that were not read would seem to lack their entries.
		if err := s.restore(stored, func(o v1beta1.ConfigEntry) bool { return consul.Read[kinds.Of(o)] }); err != nil {
			return nil, err
		}
		s.assumeUnseen(s.cluster(cluster), stored.Sight, set.Entries)
		return s, s.applyLast(applied)
	}
	without, err := run(overlay(stored, &source.Set{}, standIns), &manifests{})
	if err != nil {
		return nil, err
	}
	with, err := run(overlay(stored, set, standIns), m)
	if err != nil {
		return nil, err
	}

	// What the operator has to do for other objects in any case is no consequence of the manifests.
	anyway := sets.New[pending]()
	for _, change := range without.changesOn(cluster) {
		anyway.Insert(change.pending())
	}
	owners := sets.New[entry.Ref]()
	for _, d := range m.entries {
		if entry.ContributesTo(d.Entry) != nil {
			owners.Insert(d.OwnerRef())
		}
	}
	var changes []*Change
	for _, change := range with.changesOn(cluster) {
		if change.shown || owners.Has(change.object) || !anyway.Has(change.pending()) {
			changes = append(changes, change.Change)
		}
	}
	return changes, nil
}

// OverMarks is OverStored where only the owner marks in Consul tell what the objects have written. The Consul is that of a layout.
func OverMarks(layout *source.Layout, consul Consul) ([]*Change, error) {
	m, err := read(layout.Set)
	if err != nil {
		return nil, err
	}
	s := newSimulation(cmp.Or(consul.Installation, assumed))
	s.enterLive(settingAround(layout, m), layout.Name, consul)
	s.putAll(m)
	s.recordMarks(s.cluster(layout.Name), consul.Installation == "")
	if err := s.applyLast(&manifests{}); err != nil {
		return nil, err
	}
	var changes []*Change
	for _, change := range slices.Concat(s.cluster(layout.Name).steps, s.cluster(layout.Name).held) {
		changes = append(changes, change.Change)
	}
	return changes, nil
}

// enterLive is enter where one cluster's Consul has been read. The others are taken to accept what they get.
func (s *simulation) enterLive(in *setting, name string, consul Consul) {
	s.enter(in)
	for _, c := range s.clusters {
		c.takesAll = c.Name != name
		if c.Name == name {
			c.fill(consul.Entries)
			c.lacking = consul.Lacking
			c.guard.catalog = consul.Census
		}
	}
}

func (s *simulation) applyLast(m *manifests) error {
	if err := s.apply(m); err != nil {
		return err
	}
	return s.conclude()
}

func (s *simulation) changesOn(name string) []step {
	c := s.cluster(name)
	// A stored object whose entry is missing seems to create it, just before the manifests take it away.
	fleeting := sets.New[entry.Key]()
	for _, taken := range c.steps {
		if taken.Action == Create && c.Entries.Get(taken.Key) == nil {
			fleeting.Insert(taken.Key)
		}
	}
	lasting := slices.DeleteFunc(slices.Clone(c.steps), func(taken step) bool { return fleeting.Has(taken.Key) })
	return slices.Concat(lasting, c.held, s.nowhere.held)
}

// overlay returns a cluster's setting, with what manifests declare in place of what is stored.
func overlay(stored, files *source.Set, standIns []*v1beta1.ConsulCluster) *setting {
	clusters := map[string]*v1beta1.ConsulCluster{}
	for _, cluster := range slices.Concat(standIns, stored.Clusters, files.Clusters) {
		next := cluster.DeepCopy()
		if before := clusters[cluster.Name]; before != nil {
			next.Status = before.Status
		}
		clusters[cluster.Name] = next
	}
	fleets := map[string]v1beta1.Fleet{}
	for _, fleet := range slices.Concat(stored.Fleets, files.Fleets) {
		fleets[fleet.Name] = fleet
	}
	namespaces := map[string]*corev1.Namespace{}
	maps.Copy(namespaces, files.Namespaces)
	for name, namespace := range stored.Namespaces {
		// An apply leaves the labels that others have set.
		namespaces[name] = namespace.DeepCopy()
		if declared := files.Namespaces[name]; declared != nil {
			maps.Copy(namespaces[name].Labels, declared.Labels)
		}
	}
	all, limits := slices.Collect(maps.Values(clusters)), slices.Collect(maps.Values(fleets))
	if stored.Sight.NoClusters || stored.Sight.NoFleets {
		limits = withFleetsOf(all, limits)
	}
	return newSetting(all, limits, namespaces)
}

// unseenClusters makes up a cluster for each target of some manifests that selects none of those that the user knows of.
func unseenClusters(stored, files *source.Set) (standIns []*v1beta1.ConsulCluster) {
	if !stored.Sight.NoClusters {
		return nil
	}
	for _, layout := range files.Layouts() {
		selected := func(known *v1beta1.ConsulCluster) bool { return placement.Selects(layout.Target(), known) }
		if layout.Known || !slices.ContainsFunc(stored.Clusters, selected) {
			standIns = append(standIns, clusterOf(layout))
		}
	}
	return standIns
}
