package simulate

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
)

// Claimant is a stored object that declares a whole entry on a cluster, or has it in its record.
type Claimant struct {
	*source.Declaration
	// Wants is its entry with the parts of Contributors. It is nil if it has taken the entry back.
	Wants        *entry.Entry
	Contributors []string
	// Item is from its record, if Recorded.
	Item     record.Item
	Recorded bool
}

// Claimants returns what a Kubernetes cluster's objects want of one Consul, which holds live. They are oldest first.
func Claimants(stored *source.Set, name string, live *graph.Set) map[entry.Key][]Claimant {
	s := newSystem()
	s.enter(newSetting(stored.Clusters, stored.Fleets, stored.Namespaces))
	for _, d := range stored.Entries {
		o := s.add(d, d.Entry)
		o.Record = record.Of(kinds.Of(d.Entry), d.Entry.GetStatus())
		s.place(o)
		s.index(o, entry.NameOf(d.Entry))
		for _, item := range o.Record {
			s.index(o, item.Key.Name)
		}
	}

	c, claimants := s.cluster(name), map[entry.Key][]Claimant{}
	c.Entries = live
	for _, o := range s.objects {
		var wanted entry.Key
		if declares(o.Object) && slices.Contains(o.selected, c) {
			wanted = placement.KeyOf(o.Object, c.ConsulCluster)
			item, recorded := o.Record.Find(record.Item{Cluster: name, Key: wanted})
			w := &writer{object: o, item: item}
			c.careful[wanted] = true
			s.merge(w, c)
			claimant := Claimant{o.source, w.next, nil, item, recorded}
			for _, asking := range w.contributors {
				if asking.refusal == "" {
					claimant.Contributors = append(claimant.Contributors, asking.Name())
				}
			}
			claimants[wanted] = append(claimants[wanted], claimant)
		}
		for _, item := range o.Record.On(name) {
			if item.Key != wanted && !item.Contributed() {
				claimants[item.Key] = append(claimants[item.Key], Claimant{o.source, nil, nil, item, true})
			}
		}
	}
	return claimants
}

func declares(object v1beta1.ConfigEntry) bool {
	return object.GetBody() != nil && object.GetDeletionTimestamp() == nil && entry.ContributesTo(object) == nil
}
