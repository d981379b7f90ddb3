package staging

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// planMove returns a stage's way from the weights in force to the declared ones, at its first step. It is nil if no
// splitter has to go by steps.
func (p *pass) planMove(t *turn, waived []v1beta1.HealthCheck) (*v1beta1.TrafficMove, plan.Outcome) {
	move := &v1beta1.TrafficMove{
		Percent:   rollout.StepAfter(t.Policy, 0),
		Splitters: map[string]v1beta1.MovingSplitter{},
		Resolvers: map[string]v1beta1.KeptResolver{},
	}
	for _, embedded := range t.Entries {
		splitter := embedded.Object
		if kinds.Of(splitter) != kinds.ServiceSplitter {
			continue
		}
		start, on, wait := p.startOf(t, splitter)
		if !wait.OK() {
			return nil, wait
		}
		service := routedService(splitter, on.cluster)
		if start.Distance() == 0 || p.rescues(on, service, waived) {
			continue
		}
		if wait := p.mayCopy(on, append(start.Copied, splitter)); !wait.OK() {
			return nil, wait
		}
		move.Splitters[splitter.GetName()] = v1beta1.MovingSplitter{Service: service.Name, Splits: start.Splits}
		for name, kept := range start.Resolvers {
			move.Resolvers[name] = merge(move.Resolvers[name], kept)
			if !equality.Semantic.DeepEqual(kept.Before, kept.During) {
				// The splitter has to name where the traffic goes before the resolver stops sending it there.
				move.Percent = 0
			}
		}
	}
	if len(move.Splitters) == 0 {
		return nil, plan.Synced
	}
	return move, plan.Synced
}

// merge returns what two splitters need of one resolver.
func merge(a, b v1beta1.KeptResolver) v1beta1.KeptResolver {
	both := v1beta1.KeptResolver{Subsets: map[string]v1beta1.Subset{}, Before: cmp.Or(a.Before, b.Before), During: cmp.Or(a.During, b.During)}
	maps.Copy(both.Subsets, a.Subsets)
	maps.Copy(both.Subsets, b.Subsets)
	return both
}

// startOf returns where a splitter's steps start from, and on which cluster that is in force. All of a stage's clusters
// get the same weights. So those that have the stage's splitter decide, and a cluster that joins follows them as it would
// at any time. If they differ, as after an edit by hand, the one that has come the least far decides. If none has it, all
// must agree.
func (p *pass) startOf(t *turn, splitter v1beta1.ConfigEntry) (start rollout.Start, on site, wait plan.Outcome) {
	deciding := slices.DeleteFunc(slices.Clone(t.clusters), func(cluster *v1beta1.ConsulCluster) bool {
		return !hasEntry(p.children[keyOf(splitter)], cluster, placement.KeyOf(splitter, cluster))
	})
	mustAgree := len(deciding) == 0
	if mustAgree {
		deciding = t.clusters
	}
	sites, wait := p.sites(deciding)
	for i, other := range sites {
		found, err := t.StartOf(splitter, other.cluster, other.held)
		switch {
		case err != nil:
			return start, on, p.cannotStep(splitter, "on cluster "+other.cluster.Name+" "+err.Error())
		case i > 0 && mustAgree && !equality.Semantic.DeepEqual(found.Splits, start.Splits):
			return start, on, p.cannotStep(splitter, "clusters "+on.cluster.Name+" and "+other.cluster.Name+
				" send its traffic to different places, and need a stage each")
		case i == 0 || found.Distance() > start.Distance():
			start, on = found, other
		}
	}
	return start, on, wait
}

func (p *pass) cannotStep(splitter v1beta1.ConfigEntry, why string) plan.Outcome {
	return plan.Because(v1beta1.ReasonConflict, "%s cannot go by steps: %s. To go at once, remove trafficSteps", nameOf(splitter), why)
}

// mayCopy says whether the steps may take up what Consul holds for some of the stage's objects. They may not if it is
// someone else's, since the Application's users could then read it.
func (p *pass) mayCopy(on site, objects []v1beta1.ConfigEntry) plan.Outcome {
	for _, object := range objects {
		stored := on.held.Get(placement.KeyOf(object, on.cluster))
		if stored == nil || object.GetOptions().Adopt == v1beta1.AdoptOverwrite {
			continue
		}
		owner := stored.Owner()
		marked := owner.Installation == p.Installation && owner.Namespace == p.App.Namespace
		recorded := slices.ContainsFunc(p.Children, func(child v1beta1.ConfigEntry) bool { return hasEntry(child, on.cluster, stored.Key) })
		if !marked && !recorded {
			return plan.Because(v1beta1.ReasonNotOwned, "%s on cluster %s is not this Application's, and differs. "+
				"To start the steps from it, adopt it as it is first, or set adopt: Overwrite", stored, on.cluster.Name)
		}
	}
	return plan.Synced
}

// hasEntry reports whether an object, which may be nil, has written the entry at key to a cluster.
func hasEntry(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, key entry.Key) bool {
	if object == nil {
		return false
	}
	item, _ := record.Stored(object, object.GetStatus()).Find(record.Item{Cluster: cluster.Name, Key: key})
	return item.Current
}
