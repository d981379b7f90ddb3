package engine

import (
	"context"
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

// hold says whether a change has to wait, and arranges to be woken. A nil e is a delete. The outcome is zero
// where a plan is about to make the change.
func (a *attempt) hold(ctx context.Context, key entry.Key, e *entry.Entry) (plan.Outcome, bool) {
	verdict := graph.Check(a.mirror, key, e)
	// An entry that has yielded must not come back before what it made way for.
	leftover, _ := a.claim.Leftover(key)
	returning := leftover.Yield && a.mirror.Get(key) == nil && !a.stepping
	if verdict.OK() && !returning || a.blindTo(ctx, verdict) {
		return plan.Synced, false
	}
	a.awaits = append(append(a.awaits, graph.Subject(key)), verdict.Subjects()...)
	if a.stepping {
		return plan.Held(verdict), true
	}

	d, setback := a.gather(key)
	if time.Now().Before(setback.until) {
		a.backoff = setback.backoff
		return setback.outcome, true
	}
	made := plan.Make(a.mirror, d.wants)
	if why, held := made.Held[key]; held {
		// Consent may come from any object of the group.
		for _, want := range d.wants {
			a.awaits = append(a.awaits, graph.Subject(want.Key))
		}
		return why, true
	}
	if !slices.ContainsFunc(made.Steps, d.undeclared) {
		// Each job can take its own step.
		return plan.Held(verdict), !verdict.OK()
	}
	for _, step := range made.Steps {
		a.awaits = append(a.awaits, graph.Subject(step.Key))
	}
	d.steps, a.detour = made.Steps, d
	return plan.Outcome{}, true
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

// gather collects the wants that a change at key is planned with, and returns its own job's setback.
func (a *attempt) gather(key entry.Key) (*detour, setback) {
	l := a.link
	l.mu.Lock()
	defer l.mu.Unlock()
	d := &detour{parts: map[entry.Key]part{}}
	d.wants = plan.Group(a.mirror, key, func(key entry.Key) (plan.Want, bool) {
		for _, j := range l.claiming[key] {
			refused := j.outcome.Reason == v1beta1.ReasonRejected || j.outcome.Reason == v1beta1.ReasonUnsupported
			if j != a.job && (refused || time.Now().Before(j.setback.until)) {
				continue
			}
			if want, wanted := a.wantOf(j, key); wanted {
				d.parts[key] = part{j, j.claim, want}
				return want, true
			}
		}
		return plan.Want{}, false
	})
	return d, a.job.setback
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
	removable := left && !leftover.Unmark && (stored == nil || claim.MayRemove(stored, leftover, s.store))
	want.Yield = removable && leftover.Yield
	switch {
	case key == claim.Key && claim.Entry != nil:
		want.Entry, _ = plan.Merge(claim.Entry, claim.Contributions, stored)
		held := j.owns == key && j.ownsIn == s.store
		// A link that has yet to be adopted is someone else's.
		if stored != nil && !claim.Owns(stored, held) {
			want.MayUnlink, want.Fresh = false, false
		}
		return want, claim.MayWrite(stored, want.Entry, held).OK() && !s.lacking[key.Kind]
	case want.Yield:
		want.Entry = stored
	}
	return want, removable && stored != nil
}
