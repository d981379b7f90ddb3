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
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

// mustWait says whether a change has to wait, and arranges to be woken. A nil e is a delete. The outcome is zero
// where the change is about to be made.
func (a *attempt) mustWait(ctx context.Context, key entry.Key, e *entry.Entry) (plan.Outcome, bool) {
	if e != nil && a.claim.Postponed.Reason != "" {
		return a.claim.Postponed, true
	}
	verdict := graph.Check(a.mirror, key, e)
	blocked := !verdict.OK() && !a.blindTo(ctx, verdict)
	why := plan.Blocked(verdict)
	if blocked {
		a.awaits = append(append(a.awaits, graph.Subject(key)), verdict.Subjects()...)
	}
	if a.stepping {
		return why, blocked
	}
	if a.awaitsRestOfApply(key, e) {
		return plan.Outcome{}, true
	}
	// An entry that was deleted because it blocked another must not come back before that one is written.
	leftover, _ := a.claim.Leftover(key)
	returning := leftover.DeleteIfBlocking && a.mirror.Get(key) == nil
	if !blocked && !returning && !a.pairedChange(key) {
		return plan.Synced, false
	}

	d, setback := a.gather(key, e)
	if time.Now().Before(setback.until) {
		a.backoff = setback.backoff
		return setback.outcome, true
	}
	step := plan.Step{Key: key, Entry: e}
	if first, premature := plan.Premature(a.mirror, step, d.wants); premature && !blocked {
		blocked, why = true, first
	}
	betterFirst := plan.BetterFirst(a.mirror, step, d.wants)
	if !blocked && !returning && len(betterFirst) == 0 {
		return plan.Synced, false
	}
	// Consent, or a change of mind, may come from any object of the group.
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
	// Each job can take its own step.
	if !blocked && made.TakesFirst(betterFirst, key) {
		// If Consul refuses that other step, nothing in the mirror changes to wake this job.
		a.backoff = retryTransient
		return plan.Because(v1beta1.ReasonWaitingForDependency, "the change to %s goes first, so that no call is dropped", betterFirst[0]), true
	}
	return why, blocked
}

// awaitsRestOfApply reports whether other intentions may be on their way that have to precede a change at key.
func (a *attempt) awaitsRestOfApply(key entry.Key, e *entry.Entry) bool {
	repairsDrift := e != nil && a.settled == e.Digest
	if key.Kind != kinds.ServiceIntentions || repairsDrift {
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

// pairedChange reports whether intentions at key are those for "*", or those have a change pending.
func (a *attempt) pairedChange(key entry.Key) bool {
	wildcard := plan.WildcardOf(key)
	if key.Kind != kinds.ServiceIntentions || key == wildcard {
		return key.Kind == kinds.ServiceIntentions
	}
	a.cluster.mu.Lock()
	defer a.cluster.mu.Unlock()
	return slices.ContainsFunc(a.cluster.claiming[wildcard], func(j *job) bool { return a.wouldChange(j, wildcard) })
}

// wouldChange reports whether a job wants another entry at key than Consul has. The mutex is held.
func (s *session) wouldChange(j *job, key entry.Key) bool {
	want, wanted := s.wantOf(j, key)
	return wanted && !s.mirror.Get(key).Equal(want.Entry)
}

// gather collects the wants that putting e at key is planned with, and returns its own job's setback.
func (a *attempt) gather(key entry.Key, e *entry.Entry) (*detour, setback) {
	c := a.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	d := &detour{wants: map[entry.Key]plan.Want{}, parts: map[entry.Key]part{}}
	find := func(at entry.Key) (plan.Want, bool) {
		claimants := []*job{a.job}
		if at != key {
			claimants = a.successorsFirst(at)
		}
		for _, j := range claimants {
			refused := j.outcome.Reason == v1beta1.ReasonRejected || j.outcome.Reason == v1beta1.ReasonUnsupported ||
				time.Now().Before(j.setback.until)
			// Intentions that are refused still say what must not be let through.
			if j != a.job && at.Kind != kinds.ServiceIntentions && refused {
				continue
			}
			if want, wanted := a.wantOf(j, at); wanted {
				if at == key {
					want.Entry = e
				}
				want.Refused = refused
				d.parts[at] = part{j, j.claim, at}
				return want, true
			}
		}
		return plan.Want{}, false
	}
	intentions := func() (keys []entry.Key) {
		for at, jobs := range c.claiming {
			if at.Kind == kinds.ServiceIntentions && slices.ContainsFunc(jobs, func(j *job) bool { return a.wouldChange(j, at) }) {
				keys = append(keys, at)
			}
		}
		return keys
	}
	for _, want := range plan.Group(a.mirror, key, find, intentions) {
		d.wants[want.Key] = want
	}
	return d, a.job.setback
}

// successorsFirst returns the jobs that claim key. In a handover two may write it, and the heir's want is the one that lasts.
// The mutex is held.
func (s *session) successorsFirst(key entry.Key) []*job {
	var successors, others []*job
	for _, j := range s.cluster.claiming[key] {
		if j.claim.Succeeds(s.mirror.Get(key)) {
			successors = append(successors, j)
		} else {
			others = append(others, j)
		}
	}
	return append(successors, others...)
}

// blindTo reports whether a verdict rests on entries that the token may not read. Consul then has to judge.
func (a *attempt) blindTo(ctx context.Context, verdict graph.Verdict) bool {
	for _, subject := range verdict.Subjects() {
		if a.filtered[subject.Kind] {
			if _, err := a.client.Get(ctx, subject); consul.ClassOf(err) == consul.Denied {
				return true
			}
		}
	}
	return false
}

// writable returns a job's contributions, with those frozen that it could not write, so that they hold up no plan.
func (j *job) writable() []plan.Contribution {
	parts := slices.Clone(j.claim.Contributions)
	for i, part := range parts {
		if last, tried := j.contributions[part.From]; tried && part.Entry != nil && last.Digest == part.Entry.Digest && !last.OK() && last.Reason != v1beta1.ReasonConflict {
			parts[i] = part.Frozen()
		}
	}
	return parts
}

// wantOf returns what a job wants at key, if it has the right to. The mutex is held.
func (s *session) wantOf(j *job, key entry.Key) (plan.Want, bool) {
	want, wanted := j.claim.Want(key, s.situation(j.recorded), j.writable())
	return want, wanted && !s.lacking[key.Kind]
}

func (s *session) situation(recorded record.Item) plan.Situation {
	return plan.Situation{Entries: s.mirror, ConsulID: s.consulID, Recorded: recorded, Now: time.Now()}
}
