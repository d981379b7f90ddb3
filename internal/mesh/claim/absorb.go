package claim

import (
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

// Row is how the object stands on one cluster. Its Outcome is zero while work is under way there.
type Row struct {
	Cluster string
	plan.Outcome
	PeeringState string
	// Leaving is set where the cluster is only being cleaned.
	Leaving bool
}

// Pending reports whether work is under way on the cluster.
func (r Row) Pending() bool { return r.Reason == "" }

// Absorb folds the result of a cluster's claim into the record and the rows. An Empty claim has the zero result.
func (d *Decision) Absorb(on *OnCluster, result plan.Result) {
	if !on.Empty() {
		d.UpdateRecord(on.Cluster, on.Claim, result)
		if on.Outcome.OK() {
			on.Outcome = d.outcomeOf(on, result)
		}
	}
	for _, contribution := range on.Claim.Contributions {
		if result.Contributions[contribution.From].InForce {
			d.InForce.Insert(contribution.From)
		}
	}
	// A deleted contribution that is kept has no withdrawal to wait for.
	stays := d.Deleting() && len(on.Kept) > 0
	if on.Outcome.OK() && on.Selected && d.contributes() && !stays {
		on.Outcome = d.hearFromOwner(on.Cluster)
	}

	row := Row{Cluster: on.Cluster.Name, Outcome: on.Outcome, PeeringState: result.PeeringState, Leaving: !on.Selected || d.Deleting()}
	for _, kept := range on.Kept {
		if row.OK() || kept.Why.Reason == v1beta1.ReasonRemovalHeld && removal.Outlasts(kept.Item.Key.Kind, on.Cluster) {
			row.Outcome = kept.Why
		} else if !row.Pending() && kept.Why.Message != "" && d.Halt.Reason == "" {
			row.Message += ". " + kept.Why.Message
		}
	}
	if row.Leaving && row.OK() {
		row.Outcome = d.awaitedOverlap(on)
	}
	hasLeft := row.Leaving && row.OK() && len(d.Record.On(row.Cluster)) == 0
	if !hasLeft {
		d.Rows = append(d.Rows, row)
	}
}

// UpdateRecord brings the record up to what has been done for a claim. Absorb does that too.
func (d *Decision) UpdateRecord(cluster *v1beta1.ConsulCluster, claim *plan.Claim, result plan.Result) {
	if !result.Tried {
		return
	}
	for _, key := range result.Cleared {
		item, found := d.Record.Find(record.Item{Cluster: cluster.Name, Key: key})
		if leftover, _ := claim.Leftover(key); found && leftover.Deletes() {
			d.Ended = append(d.Ended, item)
		}
		d.Record = d.Record.Without(item)
	}
	item, found := d.Record.Find(record.Item{Cluster: cluster.Name, Key: claim.Key})
	if result.RightsRevoked {
		item.ACLRole = ""
	}
	switch {
	case !found || claim.Entry == nil:
	case result.Recorded.Current:
		// The entry is the object's own now, whoever had it before.
		written := result.Recorded
		written.Cluster = item.Cluster
		written.SelectedBy = item.SelectedBy
		written.ACLRole = item.ACLRole
		written.Secrets = item.Secrets
		written.BuiltIn = item.BuiltIn
		written.From = nil
		d.Record = d.Record.With(written)
	case item.Current:
		item.Current = false
		item.ConsulID = ""
		d.Record = d.Record.With(item)
	}
}

func (d *Decision) outcomeOf(on *OnCluster, result plan.Result) plan.Outcome {
	if result.OK() && len(result.Recorded.Unclaimed) > 0 {
		// The object is Ready all the same. A tool that restores one namespace after another would otherwise never get to
		// the contributors.
		return plan.Because(v1beta1.ReasonSynced,
			"It keeps sources that no object declares, for contributors that have yet to be restored; to remove them, set the annotation %s: %q",
			v1beta1.DropSourcesAnnotation, strings.Join(result.Recorded.Unclaimed, ","))
	}
	if result.Reason != v1beta1.ReasonConflict || on.sameRival == nil {
		return result.Outcome
	}
	// Consul holds what this object declares. A tool that waits for a renamed object before it prunes the old one would
	// otherwise wait for ever.
	if theirs, _ := d.Env.Result(on.Cluster, *on.sameRival); theirs.OK() {
		return plan.Because(v1beta1.ReasonSynced, "It belongs to %s, which declares the same, until that one is deleted", on.sameRival)
	}
	return result.Outcome
}
