package picture

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/validate"
)

// Foreseen returns the items of manifests, marking those that would not be Ready.
func Foreseen(layout *validate.Layout) []Item {
	first := map[*validate.Declaration]string{}
	for _, t := range layout.Troubles() {
		if !t.Unsure {
			first[t.Declaration] = cmp.Or(first[t.Declaration], string(t.Reason)+": "+t.Message)
		}
	}
	return items(layout, func(d *validate.Declaration) string {
		if d.Invalid {
			return string(v1beta1.ReasonRejected) + ": see lictor validate"
		}
		return first[d]
	})
}

// Observed returns the items of a cluster's objects, marked by their status on the layout's Consul cluster.
func Observed(layout *validate.Layout) []Item {
	return items(layout, func(d *validate.Declaration) string {
		status := d.Entry.GetStatus()
		ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
		row := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == layout.Name })
		switch {
		case ready == nil || status.ObservedGeneration < d.Entry.GetGeneration():
			return "Pending: the operator has not seen the last change"
		case row >= 0 && status.Clusters[row].Ready, row < 0 && ready.Status == metav1.ConditionTrue:
			return ""
		case row >= 0:
			return string(status.Clusters[row].Reason) + after(": ", status.Clusters[row].Message)
		}
		return ready.Reason + after(": ", ready.Message)
	})
}

func items(layout *validate.Layout, notReady func(*validate.Declaration) string) []Item {
	list := make([]Item, len(layout.Entries))
	for i, d := range layout.Entries {
		list[i] = Item{layout.Canonical(d), notReady(d)}
	}
	return list
}
