package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// detour is a plan with steps that no job would take by itself. The worker takes them all without running another job
// in between, so that no job undoes one.
type detour struct {
	wants map[entry.Key]plan.Want
	parts map[entry.Key]part
	steps []plan.Step
}

// part is the job behind a want, with the claim that was planned for.
type part struct {
	job   *job
	claim *plan.Claim
	key   entry.Key
}

// setback keeps a claim whose step failed out of plans for a while, since each try may interrupt traffic.
type setback struct {
	outcome  plan.Outcome
	backoff  backoff
	until    time.Time
	failures int
}

// undeclared reports whether a step is one that no job would take by itself.
func (d *detour) undeclared(step plan.Step) bool {
	return step.Interim || step.Entry == nil && d.wants[step.Key].DeleteIfBlocking
}

// authors returns those whose changes make the detour necessary.
func (d *detour) authors(mirror graph.View) (authors []plan.Author) {
	for _, step := range d.steps {
		author := d.parts[step.Key].claim.Author
		if !mirror.Get(step.Key).Equal(d.wants[step.Key].Entry) && !slices.Contains(authors, author) {
			authors = append(authors, author)
		}
	}
	return authors
}

func interrupts(step plan.Step) bool { return step.Interrupts }

// follow takes a detour's steps. If one fails while links are out, it undoes the steps since the first link was taken
// out.
func (s *session) follow(ctx context.Context, d *detour) {
	confirmed := s.confirmed(d)
	if !confirmed {
		return
	}
	if slices.ContainsFunc(d.steps, interrupts) {
		accepted := s.rehearse(ctx, d)
		if !accepted {
			return
		}
	}
	authors := d.authors(s.mirror)
	var back []plan.Step
	var metas []map[string]string
	for _, step := range d.steps {
		before := s.mirror.Get(step.Key)
		if len(back) > 0 || step.Interrupts {
			back = append(back, plan.Step{Key: step.Key, Entry: before})
			metas = append(metas, cmp.Or(before, &entry.Entry{}).Meta)
		}
		succeeded := s.step(d.parts[step.Key], func(a *attempt) (plan.Outcome, error) {
			if step.Interim {
				a.authors = authors
			}
			return a.take(ctx, step)
		})
		if succeeded {
			continue
		}
		// The links are put back even if the operator is stopping.
		ctx := context.WithoutCancel(ctx)
		for i, undo := range slices.Backward(back) {
			restored := s.undo(ctx, d.parts[undo.Key].job, undo, metas[i])
			if !restored {
				break
			}
		}
		return
	}
}

// confirmed reports whether every removal in a detour is confirmed, and asks for the confirmations that are missing.
func (s *session) confirmed(d *detour) bool {
	c := s.cluster
	all := true
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, step := range d.steps {
		if d.wants[step.Key].Entry == nil || step.Entry == nil {
			confirmed := c.isConfirmed(d.parts[step.Key].job)
			all = all && confirmed
		}
	}
	return all
}

// rehearse asks Consul whether each declared entry of a detour is valid by itself, and whether the token may write it.
// That finds a refusal before any traffic is interrupted.
func (s *session) rehearse(ctx context.Context, d *detour) bool {
	for _, step := range d.steps {
		if step.Entry == nil || step.Interim {
			continue
		}
		accepted := s.step(d.parts[step.Key], func(*attempt) (plan.Outcome, error) {
			return plan.Synced, s.client.Rehearse(ctx, step.Entry)
		})
		if !accepted {
			return false
		}
	}
	return true
}

// step runs one piece of work on a job's behalf, and reports whether it succeeded.
func (s *session) step(p part, work func(*attempt) (plan.Outcome, error)) bool {
	a := s.begin(p.job)
	c := s.cluster
	if _, claim := c.Result(a.ref); claim != p.claim {
		s.wakeFor(p.key)
		return false
	}
	a.stepping = true
	outcome, err := work(a)
	if err != nil {
		outcome = a.explain(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if outcome.OK() {
		news := c.saveProgress(a)
		if news {
			c.pool.OnResult(a.ref)
		}
		return true
	}
	a.backoff = cmp.Or(a.backoff, retryDenied)
	if p.job.claim == a.claim {
		failures := p.job.setback.failures
		wait := a.backoff.after(failures)
		p.job.setback = setback{outcome, a.backoff, time.Now().Add(wait), failures + 1}
		// Wake the jobs around this one too. It may have nothing to retry itself, while they wait for a plan that needs it.
		time.AfterFunc(wait, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.wakeAround(p.job)
			c.signal()
		})
	}
	c.finish(a, outcome)
	c.wakeAround(p.job)
	return false
}

// take makes one step of a plan.
func (a *attempt) take(ctx context.Context, step plan.Step) (plan.Outcome, error) {
	if step.Entry != nil && !step.Interim {
		return a.write(ctx)
	}
	// Forget what was settled, so that writing the declared entry afterwards is not reported as a repair of drift.
	a.settled = entry.Digest{}
	stored := a.mirror.Get(step.Key)
	a.unlinked = a.unlinked || graph.Links(stored) && !graph.Links(step.Entry)
	if step.Entry == nil {
		return plan.Synced, a.remove(ctx, stored)
	}
	if err := a.ensureNamespace(ctx, step.Key.Namespace); err != nil {
		return plan.Outcome{}, err
	}
	if _, err := a.put(ctx, step.Entry, entry.Mark(cmp.Or(stored, &entry.Entry{}).Meta, a.claim.Owner), stored); err != nil {
		return plan.Outcome{}, err
	}
	a.noteNewLink(stored, step.Entry, stored != nil && a.claim.Owns(stored, a.owns(step.Key)))
	if step.Interrupts {
		const what = "Took links out of %s for a moment, so that Consul takes a change to the services"
		a.did(audit{Unlinked, what, stored, step.Entry, a.authors})
	} else {
		const what = "Wrote %s in a form between the old and the new, so that Consul takes the next change"
		a.did(audit{Bridged, what, stored, step.Entry, a.authors})
	}
	return plan.Synced, nil
}

// undo puts back what Consul had before a step, and reports whether Consul has that now.
func (s *session) undo(ctx context.Context, j *job, before plan.Step, meta map[string]string) bool {
	a := s.begin(j)
	// Read the entry again, because a step that seemed to fail may have taken effect.
	stored, err := a.refresh(ctx, before.Key)
	switch {
	case err != nil, stored.Equal(before.Entry):
		return err == nil
	case stored != nil && stored.Owner() != a.claim.Owner:
		return false
	case before.Entry == nil:
		err = a.remove(ctx, stored)
	default:
		_, err = a.put(ctx, before.Entry, meta, stored)
		if err == nil {
			a.did(audit{Updated, "Put %s back as it was, since a later step failed", stored, before.Entry, a.authors})
		}
	}
	a.settled = entry.Digest{}
	s.cluster.mu.Lock()
	defer s.cluster.mu.Unlock()
	s.cluster.saveProgress(a)
	return err == nil
}
