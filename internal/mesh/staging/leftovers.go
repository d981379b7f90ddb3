package staging

import (
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// findLeftovers lists the entries that the Application's objects have, or are about to write, where no policy declares
// them. An entry that only moves to another policy is not a leftover.
func (p *pass) findLeftovers() {
	p.leftovers = map[*rollout.Stage][]rollout.Leftover{}
	for _, object := range dependentsFirst(append(slices.Collect(maps.Values(p.children)), rollout.AllDeleted(p.App)...)) {
		wanted := p.Desired.Object(object) != nil
		live := object.GetDeletionTimestamp() == nil && object.GetBody() != nil
		if wanted && !live {
			// The object has to be created again before its leftovers can go.
			continue
		}
		items := record.Stored(object, object.GetStatus())
		target := object.GetOptions().Target
		if live && !wanted {
			selected, _ := p.World.Resolve(target)
			for _, cluster := range selected {
				items = items.With(record.Declared(object, cluster))
			}
		}
		for _, item := range items {
			l := rollout.Leftover{Object: object, Cluster: p.World.Cluster(item.Cluster), Key: item.Key}
			switch {
			case l.Cluster == nil, item.InOverlap():
			case wanted && placement.Selects(target, l.Cluster) && placement.KeyOf(object, l.Cluster) == l.Key:
			case len(p.Desired.Assigned(l.Cluster, l.Key)) == 0 && p.Desired.Stray(p.World, l) == "":
				stage := p.Desired.Remover(l)
				p.leftovers[stage] = append(p.leftovers[stage], l)
			}
		}
	}
}

// pruneStage removes a stage's leftovers once it has written its entries. The stage waits for them until it has passed.
func (p *pass) pruneStage(t *turn) error {
	for _, l := range p.leftovers[t.Stage] {
		if !t.row.Phase.Written() && (!p.Desired.Back || !t.written[l.Cluster.Name]) {
			continue
		}
		state, err := p.remove(l)
		if err != nil {
			return err
		}
		// The stage does not wait for a blocked leftover if a later stage may remove what depends on it. A stand-in has no
		// status that could tell, so it counts as blocked unless it is held.
		blocked := state.Reason == v1beta1.ReasonBlockedByDependent || state.Reason == v1beta1.ReasonRejected ||
			rollout.StandsIn(l.Object, p.App) && state.Reason != v1beta1.ReasonRemovalHeld
		if t.row.Phase != v1beta1.PhasePassed && (!blocked || !p.writtenLater(t, l.Cluster)) {
			t.note(l.Cluster, state)
		}
	}
	return nil
}

// writtenLater reports whether a stage after t has entries on a cluster, or is to get some.
func (p *pass) writtenLater(t *turn, cluster *v1beta1.ConsulCluster) bool {
	return slices.ContainsFunc(t.later, func(later *turn) bool {
		for _, child := range p.children {
			if child.GetLabels()[rollout.PolicyLabel] == later.Policy.Name && placement.Selects(child.GetOptions().Target, cluster) {
				return true
			}
		}
		return slices.Contains(later.clusters, cluster)
	})
}

// pruneOutside removes the leftovers on clusters that no stage selects.
func (p *pass) pruneOutside() (plan.Outcome, error) {
	outcome := plan.Synced
	for _, l := range p.leftovers[nil] {
		if !p.Desired.Due(p.App, p.World, l) {
			continue
		}
		state, err := p.remove(l)
		if err != nil {
			return plan.Outcome{}, err
		}
		outcome = worse(outcome, state)
	}
	return outcome, nil
}

// remove says how a leftover's removal stands. An object that is still wanted removes its own leftovers. Any other
// object is deleted here once its turn has come.
func (p *pass) remove(l rollout.Leftover) (plan.Outcome, error) {
	hold := l.Cluster.Status.HeldRemoval
	if rollout.StandsIn(l.Object, p.App) && hold != nil && !hold.Approved && slices.Contains(hold.Entries, l.Key.String()) {
		// A stand-in has no status of its own to say so.
		why := removal.Explain(l.Cluster.Name, hold)
		return plan.Because(why.Reason, "pruning %s on cluster %s: %s", l.Key, l.Cluster.Name, why.Message), nil
	}
	if p.Desired.Object(l.Object) == nil && l.Object.GetDeletionTimestamp() == nil {
		if p.Desired.Due(p.App, p.World, l) {
			state, err := p.delete(l.Object)
			if err != nil || state.Reason != v1beta1.ReasonProgressing {
				return state, err
			}
		}
	} else if row, found := rowOn(l.Object, l.Cluster); found && !row.Ready && row.Reason != v1beta1.ReasonWaitingForDependency {
		return plan.Because(row.Reason, "pruning %s on cluster %s: %s", nameOf(l.Object), l.Cluster.Name, row.Message), nil
	}
	return plan.Because(v1beta1.ReasonProgressing, "pruning %s on cluster %s", l.Key, l.Cluster.Name), nil
}
