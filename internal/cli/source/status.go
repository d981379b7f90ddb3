package source

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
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
