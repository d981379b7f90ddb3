package simulate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Standing is how one declaration fares on a Consul that takes every write.
type Standing struct {
	*source.Declaration
	plan.Outcome
	// Denied lists what it has no right to.
	Denied field.ErrorList
	// Winner, unless nil, is the declaration that has the entry instead.
	Winner *source.Declaration
}

// Alone applies a layout's valid entries, each as an object of its own, and returns how they stand in that order.
func Alone(layout *source.Layout) ([]Standing, error) {
	cluster := clusterOf(layout)
	if !layout.Known {
		allowNamespaces(cluster, layout.Entries)
	}
	s := newSimulation(assumed)
	s.guessing = true
	s.enter(newSetting([]*v1beta1.ConsulCluster{cluster}, layout.Set.Fleets, layout.Set.Namespaces))
	c := s.clusters[0]
	c.takesAll = true
	for i, d := range layout.Entries {
		if d.Invalid {
			continue
		}
		alone := d.Entry.DeepCopyObject().(v1beta1.ConfigEntry)
		alone.GetOptions().Target = &v1beta1.Target{Cluster: cluster.Name}
		if s.byRef[d.Ref()] != nil {
			// Entries in Consul's own form have no object's name that would have to be unique.
			alone.GetOptions().Name = entry.NameOf(alone)
			alone.SetName(fmt.Sprint(alone.GetName(), "-", i))
		}
		s.put(d, alone, nil).inFiles = true
	}
	if err := s.settle(); err != nil {
		return nil, err
	}

	all := make([]Standing, 0, len(s.objects))
	for _, o := range s.objects {
		on := o.decision.Clusters[0]
		standing := Standing{Declaration: o.source, Outcome: on.Outcome, Denied: on.Denied}
		if writer := c.writers[on.Claim.Key]; on.Claim.Entry != nil && writer != nil && writer.object != o {
			standing.Winner = writer.source
		}
		all = append(all, standing)
	}
	return all, nil
}
