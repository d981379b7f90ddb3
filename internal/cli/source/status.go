package source

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Unready says why an object is not Ready. The zero value stands for one that is.
type Unready struct {
	Reason  v1beta1.Reason
	Message string
}

// reasonPending is in no status. It stands for an object whose status is out of date.
const reasonPending v1beta1.Reason = "Pending"

// IsZero reports whether the object is Ready.
func (u Unready) IsZero() bool { return u == Unready{} }

// String gives the reason and then the message, or nothing for an object that is Ready.
func (u Unready) String() string {
	if u.Message == "" {
		return string(u.Reason)
	}
	return string(u.Reason) + ": " + u.Message
}

// MarshalText makes it one string in JSON.
func (u Unready) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

// Unready returns why a stored object is not Ready on a cluster.
func (d *Declaration) Unready(cluster string) Unready {
	status := d.Entry.GetStatus()
	ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
	row := slices.IndexFunc(status.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == cluster })
	switch {
	case ready == nil || status.ObservedGeneration < d.Entry.GetGeneration():
		return Unready{Reason: reasonPending, Message: "the operator has not seen the last change"}
	case row >= 0 && status.Clusters[row].Ready, row < 0 && ready.Status == metav1.ConditionTrue:
		return Unready{}
	case row >= 0:
		return Unready{Reason: status.Clusters[row].Reason, Message: status.Clusters[row].Message}
	}
	return Unready{Reason: v1beta1.Reason(ready.Reason), Message: ready.Message}
}

// NotReady returns Unready in words, to be printed.
func (d *Declaration) NotReady(cluster string) string { return d.Unready(cluster).String() }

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
