package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// mustWait reports whether writing e at key has to wait, and if so arranges for the job to be woken. A nil e is a
// delete. The outcome is zero if the wait is too short to report, as when a detour is about to make the change.
func (a *attempt) mustWait(ctx context.Context, key entry.Key, e *entry.Entry) (plan.Outcome, bool) {
	if e != nil && a.claim.Postponed.Reason != "" {
		return a.claim.Postponed, true
	}
	verdict := graph.Check(a.mirror, key, e)
	blocked := !verdict.OK() && !a.blindTo(ctx, verdict)
	why := plan.Blocked(verdict)
	if blocked {
		a.awaits = append(a.awaits, graph.Subject(key))
		a.awaits = append(a.awaits, verdict.Subjects()...)
	}
	if a.stepping {
		return why, blocked
	}
	moreToCome := a.awaitsRestOfApply(key, e)
	if moreToCome {
		return plan.Outcome{}, true
	}
	// An entry that was deleted because it blocked another must not come back before that one is written.
	leftover, _ := a.claim.Leftover(key)
	returning := leftover.DeleteIfBlocking && a.mirror.Get(key) == nil
	step := plan.Step{Key: key, Entry: e}
	if !blocked && !returning {
		if outcome, decided := a.againstWildcard(step); decided {
			return outcome, !outcome.OK()
		}
	}

	if setback := a.cluster.setbackOf(a.job); time.Now().Before(setback.until) {
		a.backoff = setback.backoff
		return setback.outcome, true
	}
	d := a.gather(key, e)
	if first, premature := plan.Premature(a.mirror, step, d.wants); premature && !blocked {
		blocked = true
		why = first
	}
	betterFirst := plan.BetterFirst(a.mirror, step, d.wants)
	if !blocked && !returning && len(betterFirst) == 0 {
		return plan.Synced, false
	}
	// Wait on the whole group, because an edit or a consent on any of its objects may unblock this change.
	for key := range d.wants {
		a.awaits = append(a.awaits, graph.Subject(key))
	}
	made := plan.Make(a.mirror, slices.Collect(maps.Values(d.wants)))
	if why, stuck := made.Blocked[key]; stuck {
		return why, true
	}
	if slices.ContainsFunc(made.Steps, d.undeclared) {
		d.steps = made.Steps
		a.detour = d
		return plan.Outcome{}, true
	}
	// The plan needs no detour, so each job can take its own step.
	if !blocked && made.TakesFirst(betterFirst, key) {
		return a.yieldTo(betterFirst[0]), true
	}
	return why, blocked
}

// yieldTo returns the outcome of a step that lets the one at another key go first.
func (a *attempt) yieldTo(key entry.Key) plan.Outcome {
	// If Consul refuses that other step, nothing in the mirror changes to wake this job.
	a.backoff = retryTransient
	return plan.Because(v1beta1.ReasonWaitingForDependency, "the change to %s goes first, so that no call is dropped", key)
}

// againstWildcard says whether a step that nothing else blocks may be taken, as far as that can be decided without a plan.
// Only intentions may have to wait: for those for "*", which in turn depend on all others. While the job for "*" is under
// way it plans for them all, so that not each of them has to.
func (a *attempt) againstWildcard(step plan.Step) (_ plan.Outcome, decided bool) {
	wildcard := plan.WildcardOf(step.Key)
	if !step.Key.Kind.Authorizes || step.Key == wildcard {
		return plan.Synced, !step.Key.Kind.Authorizes
	}
	want, by, wanted := a.wantAt(wildcard)
	if !wanted {
		return plan.Synced, true
	}
	pair := map[entry.Key]plan.Want{wildcard: want}
	why, premature := plan.Premature(a.mirror, step, pair)
	switch {
	case !premature && len(plan.BetterFirst(a.mirror, step, pair)) == 0:
		return plan.Synced, true
	case !by.underWay:
		return plan.Outcome{}, false
	}
	a.awaits = append(a.awaits, graph.Subject(wildcard))
	yields := a.yieldTo(wildcard)
	if premature {
		return why, true
	}
	return yields, true
}

// awaitsRestOfApply reports whether other intentions may be on their way that have to precede a change at key.
// If so, it arranges for the job to run again.
func (a *attempt) awaitsRestOfApply(key entry.Key, e *entry.Entry) bool {
	repairsDrift := e != nil && a.settled == e.Digest
	if !key.Kind.Authorizes || repairsDrift {
		return false
	}
	if a.cluster.pool.expects(a.ref, key) {
		a.backoff = backoff{20 * time.Millisecond, time.Second}
		return true
	}
	if key.Name != entry.Wildcard || time.Since(a.submittedAt) > longestApply {
		return false
	}
	a.due = a.cluster.pool.untilQuiet()
	return a.due > 0
}

// blindTo reports whether a verdict depends on entries that the token may not read. The mirror cannot judge such a
// change, so it is sent to Consul.
func (a *attempt) blindTo(ctx context.Context, verdict graph.Verdict) bool {
	for _, subject := range verdict.Subjects() {
		if a.partial[subject.Kind] {
			if _, err := a.backend.Get(ctx, subject); consul.ClassOf(err) == consul.Denied {
				return true
			}
		}
	}
	return false
}
