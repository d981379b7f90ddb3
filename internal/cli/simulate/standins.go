package simulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// isStandIn tells a cluster that was made up from one of the manifests, which has to have an address.
func isStandIn(cluster *v1beta1.ConsulCluster) bool { return cluster.Spec.Address == "" }

// noFleet is a name that no Fleet can have.
const noFleet = "(none)"

// clusterOf returns a layout's ConsulCluster, or one that its target selects.
func clusterOf(layout *source.Layout) *v1beta1.ConsulCluster {
	if layout.Known {
		return layout.Cluster
	}
	var set labels.Set
	if target := layout.Target(); target.Fleet != "" {
		set = labels.Merge(source.MembersFor(target.ClusterSelector)[0], labels.Set{v1beta1.FleetLabel: target.Fleet})
	} else if layout.Name != v1beta1.DefaultName {
		set = labels.Set{v1beta1.FleetLabel: noFleet}
	}
	cluster := source.NewStandIn(layout.Name, set)
	cluster.Spec.Namespaces = layout.Cluster.Spec.Namespaces
	cluster.Spec.Partition = layout.Cluster.Spec.Partition
	return cluster
}

// allowNamespaces has a stand-in be Consul Enterprise, if an entry names a namespace there.
func allowNamespaces(standIn *v1beta1.ConsulCluster, declarations []*source.Declaration) {
	for _, d := range declarations {
		if standIn.Spec.Namespaces == nil && placement.KeyOf(d.Entry, standIn).Namespace != "" {
			standIn.Spec.Namespaces = &v1beta1.NamespaceMapping{}
		}
	}
}

// assumePartition gives a stand-in the partition that its exports are named after.
func assumePartition(standIn *v1beta1.ConsulCluster, declarations []*source.Declaration) {
	for _, d := range declarations {
		exports := kinds.Of(d.Entry) == kinds.ExportedServices && placement.Selects(d.Entry.GetOptions().Target, standIn)
		if name := entry.NameOf(d.Entry); exports && name != v1beta1.DefaultName {
			standIn.Spec.Partition = name
		}
	}
}

// standIns makes up the clusters that targets speak of. Manifests with any ConsulCluster are taken to have all, but
// for the default one, which often comes with the installation.
func standIns(targets []*v1beta1.Target, declared []*v1beta1.ConsulCluster) []*v1beta1.ConsulCluster {
	made := map[string]*v1beta1.ConsulCluster{}
	add := func(name string, set labels.Set) {
		made[name] = source.NewStandIn(name, set)
	}
	seen := map[string]bool{}
	for _, target := range targets {
		target = cmp.Or(target, &v1beta1.Target{})
		switch name, selection := cmp.Or(target.Cluster, v1beta1.DefaultName), placement.Selection(target); {
		case target.Fleet == "" && name == v1beta1.DefaultName:
			add(name, nil)
		case len(declared) > 0, seen[selection]:
		case target.Fleet == "":
			add(name, labels.Set{v1beta1.FleetLabel: noFleet})
		default:
			seen[selection] = true
			for _, member := range source.MembersFor(target.ClusterSelector) {
				name := strings.TrimSuffix("fleet/"+target.Fleet+"/"+member.String(), "/")
				if name == "fleet/"+v1beta1.DefaultName {
					name = v1beta1.DefaultName
				}
				add(name, labels.Merge(member, labels.Set{v1beta1.FleetLabel: target.Fleet}))
			}
		}
	}
	for _, cluster := range declared {
		delete(made, cluster.Name)
	}
	return slices.Collect(maps.Values(made))
}
