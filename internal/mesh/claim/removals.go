package claim

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Removal is what package removal has decided about one item, before the guard had its say.
type Removal struct {
	Cluster  *v1beta1.ConsulCluster
	Item     record.Item
	Decision removal.Decision
	// record is the one that it was decided with.
	record record.Record
}

// FollowsFrom reports whether other facts about the object lead to the same decision. The operator asks this of what the
// API server says, so that a stale cache can neither remove an entry nor let go of one.
func (r Removal) FollowsFrom(facts removal.Facts) bool {
	cluster := facts.World.Cluster(r.Cluster.Name)
	if cluster == nil || cluster.UID != r.Cluster.UID || cluster.Generation != r.Cluster.Generation {
		return false
	}
	facts.Record = r.record
	return removal.Decide(&facts, r.Item) == r.Decision
}

// Kept is an entry, or a contribution to one, that stays although its object no longer declares it.
type Kept struct {
	Item record.Item
	Why  plan.Outcome
}

// takeBack carries out what package removal decides for each item on a cluster.
func (d *Decision) takeBack(on *OnCluster) {
	for _, item := range d.Record.On(on.Cluster.Name) {
		unguarded := Removal{Cluster: on.Cluster, Item: item, Decision: removal.Decide(&d.Facts, item), record: d.Record}
		decision := d.guarded(unguarded)
		if decision.Action == removal.Delete {
			decision, item = d.withOverlap(on, decision, item)
		}
		stays := decision.Action == removal.Keep || decision.Action == removal.DeleteIfBlocking
		if stays && (!d.InSpec(on.Cluster, item) || decision.Cause == removal.ClusterDeleted) {
			on.Kept = append(on.Kept, Kept{item, decision.Why})
		}
		switch {
		case decision.Action == removal.Keep:
		case decision.Action == removal.DeleteIfBlocking:
			if d.Halt.Reason == "" {
				d.addLeftover(on, unguarded, decision, item)
			}
		case decision.Action == removal.MoveToApplication:
			d.Moved = append(d.Moved, item)
		case decision.Action == removal.Release, item.Contributed():
			// Dropping a contribution from the record is what has its owner withdraw it.
			d.Releases = append(d.Releases, unguarded)
			d.Record = d.Record.Without(item)
		default:
			// From now on the entry may be gone, so it replaces nothing.
			item.Current = false
			d.Record = d.Record.With(item)
			d.addLeftover(on, unguarded, decision, item)
		}
	}
}

func (d *Decision) guarded(r Removal) removal.Decision {
	if !r.Decision.Removes() {
		return r.Decision
	}
	decision := r.Decision.Guarded(r.Item, d.Env.GuardVerdict(r.Cluster, d.Pending(r.Cluster, r.Item, r.Decision)))
	uncounted := !decision.Removes() && decision.Why.Reason == ""
	d.AwaitsGuard = d.AwaitsGuard || uncounted
	if why, obstructed := d.Env.Obstacle(r.Cluster); uncounted && obstructed {
		// The guard may be waiting to hear from Consul which services run.
		decision.Why = why
	}
	return decision
}

// stillServes reports whether a deleted object goes on writing its entry, since that has to stay for other namespaces.
// Their contributions could otherwise neither change nor leave.
func (d *Decision) stillServes(on *OnCluster) bool {
	item, found := d.Record.Find(record.Declared(d.Object, on.Cluster))
	if !found || !item.Current || d.Checked.Invalid != "" {
		return false
	}
	decision := removal.Decide(&d.Facts, item)
	return decision.Doubt == v1beta1.HoldContributions && !d.guarded(Removal{Cluster: on.Cluster, Item: item, Decision: decision}).Removes()
}

func (d *Decision) addLeftover(on *OnCluster, r Removal, decision removal.Decision, item record.Item) {
	on.Removals = append(on.Removals, r)
	on.Claim.Leftovers = append(on.Claim.Leftovers, plan.Leftover{
		Item:             item,
		NotBefore:        d.overlapEnd(decision.Cause, item),
		Replaced:         len(d.NewNames(on.Cluster, decision.Cause, item)) > 0,
		Transfer:         decision.Action == removal.Transfer,
		Unmark:           decision.Action == removal.Unmark,
		DeleteIfBlocking: decision.Action == removal.DeleteIfBlocking,
		Author:           d.remover(decision.Cause),
		Cause:            decision.Cause.String(),
	})
}

// Finished reports whether a deleted object can go, since all that is left in its record is for its Application to keep.
func (d *Decision) Finished() bool {
	return d.Deleting() && d.Moved.Covers(d.Record) && !slices.ContainsFunc(d.Rows, func(row Row) bool { return !row.OK() })
}

// AsDeleted returns what an Application keeps in its status for a deleted object with that record. It is nil for an empty one.
func AsDeleted(object v1beta1.ConfigEntry, items record.Record) *v1beta1.DeletedObject {
	if len(items) == 0 {
		return nil
	}
	options := object.GetOptions()
	deleted := &v1beta1.DeletedObject{
		Policy:         object.GetLabels()[rollout.PolicyLabel],
		Adopt:          options.Adopt,
		DeletionPolicy: options.DeletionPolicy,
	}
	for _, item := range items {
		deleted.Record = append(deleted.Record, item.Recorded())
	}
	return deleted
}
