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
)

// freshFor is how long after Lictor made a link it counts as part of the same apply as defaults that arrive later.
// An older one may carry traffic.
const freshFor = 5 * time.Minute

// mustWait says whether a change has to wait, and arranges to be woken. A nil e is a delete. The outcome is zero
// where the change is about to be made.
func (a *attempt) mustWait(ctx context.Context, key entry.Key, e *entry.Entry) (plan.Outcome, bool) {
	verdict := graph.Check(a.mirror, key, e)
	blocked, why := !verdict.OK() && !a.blindTo(ctx, verdict), plan.Blocked(verdict)
	if blocked {
		a.awaits = append(append(a.awaits, graph.Subject(key)), verdict.Subjects()...)
	}
	if a.stepping {
		return why, blocked
	}
	if key.Kind == kinds.ServiceIntentions && plan.Loosens(a.mirror.Get(key), e) && a.cluster.pool.expects(a.ref, key) {
		a.backoff = backoff{20 * time.Millisecond, time.Second}
		return plan.Outcome{}, true
	}
	// An entry that has yielded must not come back before what it made way for.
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
	if first, premature := plan.Premature(a.mirror, plan.Step{Key: key, Entry: e}, d.wants); premature && !blocked {
		blocked, why = true, first
	}
	if !blocked && !returning {
		return plan.Synced, false
	}
	// Consent, or a change of mind, may come from any object of the group.
	for key := range d.wants {
		a.awaits = append(a.awaits, graph.Subject(key))
	}
	made := plan.Make(a.mirror, slices.Collect(maps.Values(d.wants)))
	if why, held := made.Blocked[key]; held {
		return why, true
	}
	if !slices.ContainsFunc(made.Steps, d.undeclared) {
		// Each job can take its own step.
		return why, blocked
	}
	d.steps, a.detour = made.Steps, d
	return plan.Outcome{}, true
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
	l := a.cluster
	l.mu.Lock()
	defer l.mu.Unlock()
	d := &detour{wants: map[entry.Key]plan.Want{}, parts: map[entry.Key]part{}}
	find := func(at entry.Key) (plan.Want, bool) {
		claimants := []*job{a.job}
		if at != key {
			claimants = a.heirsFirst(at)
		}
		for _, j := range claimants {
			refused := j.outcome.Reason == v1beta1.ReasonRejected || j.outcome.Reason == v1beta1.ReasonUnsupported
			// Intentions that are refused still say what must not be let through.
			if j != a.job && at.Kind != kinds.ServiceIntentions && (refused || time.Now().Before(j.setback.until)) {
				continue
			}
			if want, wanted := a.wantOf(j, at); wanted {
				if at == key {
					want.Entry = e
				}
				d.parts[at] = part{j, j.claim, at}
				return want, true
			}
		}
		return plan.Want{}, false
	}
	intentions := func() (keys []entry.Key) {
		for at, jobs := range l.claiming {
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

// heirsFirst returns the jobs that claim key. In a handover two may write it, and the heir's want is the one that lasts.
// The mutex is held.
func (s *session) heirsFirst(key entry.Key) []*job {
	var heirs, others []*job
	for _, j := range s.cluster.claiming[key] {
		if stored := s.mirror.Get(key); stored != nil && slices.Contains(j.claim.Predecessors, stored.Owner()) {
			heirs = append(heirs, j)
		} else {
			others = append(others, j)
		}
	}
	return append(heirs, others...)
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
	claim, stored := j.claim, s.mirror.Get(key)
	want := plan.Want{
		Key: key, Application: claim.Application, MayUnlink: claim.MayUnlink, Consenter: j.ref.String(),
		Fresh: key == j.owns && time.Since(j.linked) < freshFor,
	}
	if claim.Application != "" {
		want.Consenter = kinds.Application.Name + " " + claim.Application
	}
	leftover, left := claim.Leftover(key)
	removable := left && !leftover.Transfer && !leftover.Unmark && (stored == nil || claim.MayRemove(stored, leftover, s.consulID))
	want.DeleteIfBlocking = removable && leftover.DeleteIfBlocking
	switch {
	case key == claim.Key && claim.Entry != nil:
		held := j.owns == key && j.ownsIn == s.consulID
		want.Entry = claim.MergeWith(j.writable(), claim.Unclaimed(stored, held, j.unclaimed), stored)
		// A link that has yet to be adopted is someone else's.
		if stored != nil && !claim.Owns(stored, held) {
			want.MayUnlink, want.Fresh = false, false
		}
		return want, claim.MayWrite(stored, want.Entry, held).OK() && !s.lacking[key.Kind]
	case want.DeleteIfBlocking:
		want.Entry = stored
	}
	return want, removable && stored != nil
}
