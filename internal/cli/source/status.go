package source

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// NotReady returns the reason and message of a stored object that is not Ready on a cluster, or nothing.
func (d *Declaration) NotReady(cluster string) string {
	status := d.Entry.GetStatus()
	ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
	row := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == cluster })
	switch {
	case ready == nil || status.ObservedGeneration < d.Entry.GetGeneration():
		return "Pending: the operator has not seen the last change"
	case row >= 0 && status.Clusters[row].Ready, row < 0 && ready.Status == metav1.ConditionTrue:
		return ""
	case row >= 0:
		return strings.TrimSuffix(string(status.Clusters[row].Reason)+": "+status.Clusters[row].Message, ": ")
	}
	return strings.TrimSuffix(ready.Reason+": "+ready.Message, ": ")
}

// WithApplication names a stored object, and the Application that made it if one did.
func (d *Declaration) WithApplication() string {
	if parent := rollout.ParentOf(d.Entry); parent != "" {
		return d.Object + " of Application " + parent
	}
	return d.Object
}

// Installations counts, by owner id, the marks on the entries that the stored objects have in a Consul, whose ID may be
// empty if it is not known.
func (s *Set) Installations(entries *graph.Set, consulID string) map[string]int {
	counts := map[string]int{}
	for _, d := range s.Entries {
		for _, item := range record.Of(kinds.Of(d.Entry), d.Entry.GetStatus()) {
			e := entries.Get(item.Key)
			if e == nil || !item.Current || consulID != "" && item.ConsulID != consulID {
				continue
			}
			if owner := e.Owner(); owner.Namespace == d.Entry.GetNamespace() && owner.Name == d.Entry.GetName() {
				counts[owner.Installation]++
			}
		}
	}
	return counts
}
