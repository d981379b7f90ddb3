package simulate

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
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
	around := newSetting([]*v1beta1.ConsulCluster{cluster}, layout.Set.Fleets, layout.Set.Namespaces)
	var all []Standing
	for _, d := range layout.Entries {
		if !d.Invalid {
			all = append(all, Standing{Declaration: d})
		}
	}
	// A simulation takes twice the memory of its manifests, so only one group has one at a time.
	for _, group := range unrelatedGroups(all) {
		if err := applyAlone(around, group); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// applyAlone fills in how some declarations stand on the one cluster of a setting.
func applyAlone(around *setting, group []*Standing) error {
	s := newSimulation(assumed)
	s.guessing = true
	s.enter(around)
	c := s.clusters[0]
	c.takesAll = true
	for i, d := range group {
		alone := d.Entry.DeepCopyObject().(v1beta1.ConfigEntry)
		alone.GetOptions().Target = &v1beta1.Target{Cluster: c.Name}
		if s.byRef[d.Ref()] != nil {
			// Entries in Consul's own form have no object's name that would have to be unique.
			alone.GetOptions().Name = entry.NameOf(alone)
			alone.SetName(fmt.Sprint(alone.GetName(), "-", i))
		}
		s.put(d.Declaration, alone, nil).inFiles = true
	}
	if err := s.settle(); err != nil {
		return err
	}
	for i, o := range s.objects {
		on := o.decision.Clusters[0]
		group[i].Outcome = on.Outcome
		group[i].Denied = on.Denied
		if writer := c.writers[on.Claim.Key]; on.Claim.Entry != nil && writer != nil && writer.object != o {
			group[i].Winner = writer.source
		}
	}
	return nil
}

// unrelatedGroups divides declarations so that no group bears on how another stands. Each keeps their order.
// A service is a group of its own unless a contribution, or an entry that reaches further, is about it. The rest is one.
func unrelatedGroups(all []Standing) map[string][]*Standing {
	owners := sets.New[entry.Ref]()
	related := sets.New[string]()
	for _, d := range all {
		if entry.ContributesTo(d.Entry) == nil {
			continue
		}
		owners.Insert(d.OwnerRef())
		related.Insert(serviceOf(d.Entry))
		for _, part := range sharing.Parts(d.Entry.GetBody()) {
			related.Insert(strings.ToLower(part.Name))
		}
	}
	for _, d := range all {
		if kind := kinds.Of(d.Entry); kind.API != kinds.ConfigAPI || kind.Admin || owners.Has(d.Ref()) {
			related.Insert(serviceOf(d.Entry))
		}
	}

	groups := map[string][]*Standing{}
	for i, d := range all {
		name := serviceOf(d.Entry)
		if related.Has(name) {
			name = ""
		}
		groups[name] = append(groups[name], &all[i])
	}
	return groups
}

func serviceOf(object v1beta1.ConfigEntry) string {
	return entry.NewKey(kinds.Of(object), "", entry.NameOf(object)).Service()
}
