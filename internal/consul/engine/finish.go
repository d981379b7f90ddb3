package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/plan"
)

// finish saves an attempt's results, and arranges for the job to run again if it has to.
func (c *Cluster) finish(a *attempt, outcome plan.Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := a.job
	j.lane.running = nil
	news := c.saveProgress(a)
	if j.claim != a.claim || j.dropped {
		// The claim was replaced or withdrawn during the attempt, so the outcome is out of date.
		return
	}
	news = news || !j.tried || !slices.Equal(j.cleared, a.cleared)
	j.tried = true
	j.cleared = a.cleared
	// A single lost request or lost race is retried without a status write.
	quiet := outcome.Reason == v1beta1.ReasonClusterUnavailable && a.backoff != (backoff{}) && j.failures == 0
	if !quiet && (outcome != j.outcome || !maps.Equal(j.contributions, a.contributions)) {
		j.outcome = outcome
		j.contributions = a.contributions
		news = true
	}
	if outcome.OK() && !j.submittedAt.IsZero() {
		if len(a.changes) > 0 && j.main == nil {
			metrics.ObserveSyncDelay(j.ref.Kind.Name, time.Since(j.submittedAt))
		}
		j.submittedAt = time.Time{}
	}
	if j.behind && !j.queued {
		j.behind = false
		news = true
	}
	if j.rights != nil {
		j.rights.behind = j.rights.behind || news
		c.wake(j.rights)
	}
	if news {
		c.announce(j.ref)
	}
	c.scheduleNext(a, outcome)
}

// scheduleNext says when a job runs after an attempt: at once, when a subject changes, after a wait, or only on drift.
func (c *Cluster) scheduleNext(a *attempt, outcome plan.Outcome) {
	j := a.job
	failed := a.backoff != (backoff{})
	if failed {
		j.failures++
	} else {
		j.failures = 0
	}
	// What an unfinished attempt has changed may be what it was waiting for.
	goesOn := !failed && (a.again || len(a.changes) > 0 && !outcome.OK())
	if j.queued || goesOn || j.lane.missed.HasAny(a.awaits...) {
		c.wake(j)
		return
	}
	c.cancelWakeups(j)
	c.await(j, a.awaits)
	wait := a.due
	if failed {
		wait = plan.Sooner(wait, a.backoff.after(j.failures-1))
	}
	if wait > 0 {
		j.retry = c.after(wait, func() { c.wake(j) })
	}
}

// saveProgress copies what an attempt has done to its job, and reports whether the object needs to be told. The caller
// holds the mutex.
func (c *Cluster) saveProgress(a *attempt) bool {
	j := a.job
	news := len(a.changes) > 0 || j.history.Credential != a.history.Credential || j.peering != a.peering || j.revoked != a.revoked ||
		j.recorded.Current != a.recorded.Current || j.recorded.ConsulID != a.recorded.ConsulID ||
		!slices.Equal(j.recorded.Unclaimed, a.recorded.Unclaimed) || j.recorded.RuleID != a.recorded.RuleID ||
		!slices.Equal(j.recorded.Tokens, a.recorded.Tokens)
	if j.ref.Kind.Authorizes && a.createdAt != j.createdAt {
		j.lane.queue.wroteIntentions()
	}
	// Repairs of drift do not count towards a burst. Watches slow down in a bulk change, so drift would then last longer.
	if slices.ContainsFunc(a.changes, func(change Change) bool { return change.Action != DriftRepaired }) {
		j.lane.burst.note()
	}
	main := cmp.Or(j.main, j)
	main.changes = append(main.changes, a.changes...)
	if j.claim == a.claim || continues(j.claim, a.claim) {
		j.progress = a.progress
	}
	return news
}
