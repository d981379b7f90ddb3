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
		// If Consul refuses that other step, nothing in the mirror changes to wake this job.
		a.backoff = retryTransient
		return plan.Because(v1beta1.ReasonWaitingForDependency,
			"the change to %s goes first, so that no call is dropped", betterFirst[0]), true
	}
	return why, blocked
}

// awaitsRestOfApply reports whether other intentions may be on their way that have to precede a change at key.
// If so, it arranges for the job to run again.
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

// pairedChange reports whether a change at key may have to be ordered with other intentions. That is so for the
// intentions for "*", and for any others while those for "*" have a change pending.
func (a *attempt) pairedChange(key entry.Key) bool {
	wildcard := plan.WildcardOf(key)
	if key.Kind != kinds.ServiceIntentions || key == wildcard {
		return key.Kind == kinds.ServiceIntentions
	}
	a.cluster.mu.Lock()
	defer a.cluster.mu.Unlock()
	return slices.ContainsFunc(a.cluster.claiming[wildcard], func(j *job) bool { return a.wouldChange(j, wildcard) })
}

// wouldChange reports whether a job wants a different entry at key from the one in Consul. The caller holds the mutex.
func (s *session) wouldChange(j *job, key entry.Key) bool {
	want, wanted := s.wantOf(j, key)
	return wanted && !s.mirror.Get(key).Equal(want.Entry)
}

// gather collects the wants that have to be planned together with putting e at key. It also returns the job's setback.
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
				// A refused claim is left out of the plan, except for intentions, which still say what calls must not be let through.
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

// successorsFirst returns the jobs that claim key. During a transfer two of them may write it, and the successor goes
// first because its want is the one that lasts. The caller holds the mutex.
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

// blindTo reports whether a verdict depends on entries that the token may not read. The mirror cannot judge such a
// change, so it is sent to Consul.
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

// writable returns a job's contributions. Those that it has failed to write are frozen, so that they block no plan.
func (j *job) writable() []plan.Contribution {
	parts := slices.Clone(j.claim.Contributions)
	for i, part := range parts {
		last, tried := j.contributions[part.From]
		unchanged := tried && part.Entry != nil && last.Digest == part.Entry.Digest
		if unchanged && !last.OK() && last.Reason != v1beta1.ReasonConflict {
			parts[i] = part.Frozen()
		}
	}
	return parts
}

// wantOf returns what a job wants at key, if it has the right to anything there. The caller holds the mutex.
func (s *session) wantOf(j *job, key entry.Key) (plan.Want, bool) {
	want, wanted := j.claim.Want(key, s.situation(j.recorded), j.writable())
	return want, wanted && !s.lacking[key.Kind]
}

func (s *session) situation(recorded record.Item) plan.Situation {
	return plan.Situation{Entries: s.mirror, ConsulID: s.consulID, Recorded: recorded, Now: time.Now()}
}
