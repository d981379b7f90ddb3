package source

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
)

// NewStandIn makes up a cluster that lets every namespace write everything.
func NewStandIn(name string, set labels.Set) *v1beta1.ConsulCluster {
	cluster := &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: set}}
	cluster.Spec.AllowedNamespaces = &metav1.LabelSelector{}
	cluster.Spec.ACL = &v1beta1.ClusterACL{Namespaces: &metav1.LabelSelector{}}
	return cluster
}

// MembersFor returns the labels of a member for each value that a selector names, whether it asks for it or rules it out.
func MembersFor(selector *metav1.LabelSelector) []labels.Set {
	const anyValue = "any"
	selector = cmp.Or(selector, &metav1.LabelSelector{})
	values := func(r metav1.LabelSelectorRequirement) []string {
		if len(r.Values) == 0 {
			return []string{anyValue}
		}
		return r.Values
	}
	least := labels.Set{}
	for _, r := range selector.MatchExpressions {
		if r.Operator == metav1.LabelSelectorOpIn || r.Operator == metav1.LabelSelectorOpExists && !least.Has(r.Key) {
			least[r.Key] = values(r)[0]
		}
	}
	maps.Copy(least, selector.MatchLabels)
	members := []labels.Set{least}
	for _, r := range selector.MatchExpressions {
		for _, value := range values(r) {
			members = append(members, labels.Merge(least, labels.Set{r.Key: value}))
		}
	}
	return members
}

// clustersInStatuses makes up the ConsulClusters that some stored objects report on. Each has its Consul's ID, the
// labels by which those objects select it, and the Consul namespace to which it takes them.
func clustersInStatuses(stored []*Declaration) []*v1beta1.ConsulCluster {
	made := map[string]*v1beta1.ConsulCluster{}
	for _, d := range stored {
		status := d.Entry.GetStatus()
		recorded := record.Of(kinds.Of(d.Entry), status)
		for _, row := range status.Clusters {
			if made[row.Name] == nil {
				made[row.Name] = NewStandIn(row.Name, labels.Set{})
			}
			cluster := made[row.Name]
			// A row that another selection has led to is of a cluster that the object is leaving.
			target := d.Entry.GetOptions().Target
			if selection := placement.Selection(target); selection != "" && cmp.Or(row.SelectedBy, selection) == selection {
				maps.Copy(cluster.Labels, MembersFor(target.ClusterSelector)[0])
				cluster.Labels[v1beta1.FleetLabel] = target.Fleet
			}
			for _, item := range recorded.On(row.Name) {
				if !item.Current {
					continue
				}
				cluster.Status.Store = cmp.Or(item.ConsulID, cluster.Status.Store)
				if item.Key.Namespace != "" && entry.Destination(d.Entry).Namespace == "" && !item.Contributed() {
					cluster.Spec.Namespaces = &v1beta1.NamespaceMapping{Destination: item.Key.Namespace}
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(made), func(a, b *v1beta1.ConsulCluster) int { return cmp.Compare(a.Name, b.Name) })
}
