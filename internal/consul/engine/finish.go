package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// finish saves an attempt's results, and arranges for the job to run again if it has to. The caller holds the mutex.
func (c *Cluster) finish(a *attempt, outcome plan.Outcome) {
	j := a.job
	announce := c.saveProgress(a)
	if j.claim != a.claim || c.jobs[j.ref] != j {
		// The claim was replaced or withdrawn during the attempt, so the outcome is out of date.
		return
	}
	announce = announce || !j.tried || !slices.Equal(j.cleared, a.cleared)
	j.tried = true
	j.cleared = a.cleared
	// A single lost request or lost race is retried without a status write.
	quiet := outcome.Reason == v1beta1.ReasonClusterUnavailable && j.failures == 0
	if !quiet && (outcome != j.outcome || !maps.Equal(j.contributions, a.contributions)) {
		j.outcome = outcome
		j.contributions = a.contributions
		announce = true
	}
	if outcome.OK() && !j.submittedAt.IsZero() {
		if len(a.changes) > 0 {
			metrics.ObserveSyncDelay(j.ref.Kind.Name, time.Since(j.submittedAt))
		}
		j.submittedAt = time.Time{}
	}
	if announce {
		c.pool.OnResult(j.ref)
	}
	if a.backoff == (backoff{}) {
		j.failures = 0
	} else {
		j.failures++
	}
	if j.queued {
		return
	}
	c.await(j, a.awaits)
	again := a.due
	if a.backoff != (backoff{}) {
		retry := a.backoff.after(j.failures - 1)
		again = min(cmp.Or(again, retry), retry)
	}
	if again > 0 {
		j.retry = time.AfterFunc(again, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.wake(j)
			c.signal()
		})
	}
}

// saveProgress copies what an attempt has done to its job, and reports whether the object needs to be told. The caller
// holds the mutex.
func (c *Cluster) saveProgress(a *attempt) bool {
	j := a.job
	news := len(a.changes) > 0 || j.credential != a.credential || j.peering != a.peering ||
		j.recorded.Current != a.recorded.Current || j.recorded.ConsulID != a.recorded.ConsulID ||
		!slices.Equal(j.recorded.Unclaimed, a.recorded.Unclaimed)
	if j.ref.Kind == kinds.ServiceIntentions && a.createdAt != j.createdAt {
		c.queue.wroteIntentions()
	}
	// Repairs of drift do not count towards a burst. Watches slow down in a bulk change, so drift would then last longer.
	if slices.ContainsFunc(a.changes, func(change Change) bool { return change.Action != DriftRepaired }) {
		c.burst.note()
	}
	j.changes = append(j.changes, a.changes...)
	if j.claim == a.claim || continues(j.claim, a.claim) {
		j.progress = a.progress
	}
	return news
}
