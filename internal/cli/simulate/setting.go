package simulate

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/placement"
)

// setting is the clusters, fleets and namespaces that objects meet.
type setting struct {
	world      *placement.World
	namespaces map[string]*corev1.Namespace
}

func newSetting(clusters []*v1beta1.ConsulCluster, fleets []v1beta1.Fleet, namespaces map[string]*corev1.Namespace) *setting {
	var specs []v1beta1.ConsulCluster
	for _, cluster := range clusters {
		specs = append(specs, *cluster)
	}
	s := &setting{world: placement.New(specs, slices.Clone(fleets)), namespaces: map[string]*corev1.Namespace{}}
	maps.Copy(s.namespaces, namespaces)
	return s
}

// namespace makes up one that is not declared, once, since each object's decision keeps it.
func (s *setting) namespace(name string) *corev1.Namespace {
	if s.namespaces[name] == nil {
		s.namespaces[name] = placement.AssumedNamespace(name)
	}
	return s.namespaces[name]
}

// settings returns the setting before and after a change. What neither side declares is made up, the same for both.
func settings(base, next *manifests) (before, after *setting) {
	was := base.Clusters
	if len(was) == 0 {
		// They are new to the files, which does not make them new.
		was = next.Clusters
	}
	made := standIns(slices.Concat(base.targets(), next.targets()), slices.Concat(was, next.Clusters))
	for _, cluster := range made {
		declarations := slices.Concat(base.Entries, next.Entries)
		allowNamespaces(cluster, declarations)
		assumePartition(cluster, declarations)
	}
	was, is := slices.Concat(was, made), slices.Concat(next.Clusters, made)

	// A Fleet that only the base declares is deleted. One that the base lacks has been there all along.
	wereFleets := withFleetsOf(slices.Concat(was, is), base.Fleets)
	areFleets := slices.Clone(next.Fleets)
	for _, fleet := range wereFleets[len(base.Fleets):] {
		if !hasFleet(areFleets, fleet.Name) {
			areFleets = append(areFleets, fleet)
		}
	}

	// A namespace that goes keeps its labels while its objects do.
	namespaces := maps.Clone(base.Namespaces)
	maps.Copy(namespaces, next.Namespaces)
	before, after = newSetting(was, wereFleets, base.Namespaces), newSetting(is, areFleets, namespaces)
	rememberLimits(before.world, after.world)
	return before, after
}

// settingAround returns a setting with the cluster of a layout, and with some cluster for every other target.
func settingAround(layout *source.Layout, m *manifests) *setting {
	clusters := []*v1beta1.ConsulCluster{clusterOf(layout)}
	for _, other := range layout.Set.Layouts() {
		if other.Name != layout.Name {
			clusters = append(clusters, clusterOf(other))
		}
	}
	return newSetting(clusters, withFleetsOf(clusters, m.Fleets), m.Namespaces)
}

// withFleetsOf returns some Fleets, and then one without limits for each cluster whose own is not among them.
func withFleetsOf(clusters []*v1beta1.ConsulCluster, declared []v1beta1.Fleet) []v1beta1.Fleet {
	fleets := slices.Clone(declared)
	for _, cluster := range clusters {
		if !hasFleet(fleets, cluster.Fleet()) {
			fleets = append(fleets, v1beta1.Fleet{ObjectMeta: metav1.ObjectMeta{Name: cluster.Fleet()}})
		}
	}
	return fleets
}

func hasFleet(fleets []v1beta1.Fleet, name string) bool {
	return slices.ContainsFunc(fleets, func(fleet v1beta1.Fleet) bool { return fleet.Name == name })
}

// rememberLimits gives each cluster the status by which its Fleet's limits outlast the Fleet.
func rememberLimits(before, after *placement.World) {
	for _, cluster := range after.Clusters {
		if was := before.Cluster(cluster.Name); was != nil {
			cluster.Status.Fleet = before.LimitsOn(was)
		}
	}
}
