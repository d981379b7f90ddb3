package claim

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rules"
)

// hearFromOwner says how a contributor stands with its owner, and records the sources that are in force.
// It leaves out the owner's own message, which may quote the owner's entry.
func (d *Decision) hearFromOwner(cluster *v1beta1.ConsulCluster) plan.Outcome {
	ref := entry.OwnerRefOf(d.Object)
	result, claim := d.Env.Result(cluster, ref)
	if d.Deleting() {
		return d.withdrawal(result, claim)
	}
	owner := d.Env.Object(ref)
	if owner == nil {
		return plan.Because(v1beta1.ReasonWaitingForDependency,
			"%s needs to exist, with a shareWith that selects namespace %s", ref, d.Object.GetNamespace())
	}
	if why := d.refusal(owner, d.Object, d.Namespace, cluster); why != "" {
		return plan.Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: why}
	}

	reported := conditions.Ready(owner.GetStatus().Observation).Reason
	writesNothing := claim == nil || claim.Entry == nil
	contributed, taken := result.Contributions[d.OwnerOf(d.Object)]
	upToDate := !writesNothing && contributed.Digest == entry.Declared(d.Object, claim.Entry.Scope).Digest
	// What Consul holds is recorded, whatever else its owner waits for.
	if upToDate && result.Tried && contributed.Written && (contributed.OK() || contributed.Reason == v1beta1.ReasonConflict) {
		d.recordContribution(cluster, result.Recorded.ConsulID)
	}
	switch {
	case writesNothing && reported != "" && reported != string(v1beta1.ReasonSynced):
		return plan.Because(v1beta1.ReasonWaitingForDependency, "%s is %s", ref, reported)
	case result.Pending():
		return plan.Outcome{}
	case !result.OK():
		return plan.Because(v1beta1.ReasonWaitingForDependency, "%s is %s", ref, result.Reason)
	case !taken && len(claim.Contributions) == rules.MaxContributors:
		return plan.Because(v1beta1.ReasonRejected, "%s has the limit of %d contributions", ref, rules.MaxContributors)
	case !upToDate:
		// The owner has yet to take in this revision.
		return plan.Outcome{}
	}
	return contributed.Outcome
}

func (d *Decision) recordContribution(cluster *v1beta1.ConsulCluster, consulID string) {
	item := record.Declared(d.Object, cluster)
	if _, known := d.Record.Find(item); !known {
		// It may replace something else in the record.
		d.Again = true
	}
	item.Current = true
	item.ConsulID = consulID
	d.Record = d.Record.With(item)
}

// withdrawal is pending until the owner has written its entry without this object's sources.
func (d *Decision) withdrawal(result plan.Result, owners *plan.Claim) plan.Outcome {
	if owners == nil || d.CRDGoing {
		return plan.Synced
	}
	included := slices.ContainsFunc(owners.Contributions, func(c plan.Contribution) bool { return c.From == d.OwnerOf(d.Object) })
	if included || result.Pending() {
		return plan.Outcome{}
	}
	return plan.Synced
}
