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

// detour is a plan with steps that no job would take by itself. The worker takes them all in a row, so that no
// job undoes one.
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

func (d *detour) undeclared(step plan.Step) bool {
	return step.Interim || step.Entry == nil && d.wants[step.Key].DeleteIfBlocking
}

// authors returns those whose changes make the detour necessary.
func (d *detour) authors(mirror graph.View) (authors []plan.Author) {
	for _, step := range d.steps {
		if author := d.parts[step.Key].claim.Author; !mirror.Get(step.Key).Equal(d.wants[step.Key].Entry) && !slices.Contains(authors, author) {
			authors = append(authors, author)
		}
	}
	return authors
}

func interrupts(step plan.Step) bool { return step.Interrupts }

// follow takes a detour's steps. If one fails while links are out, it goes back the way that it came.
func (s *session) follow(ctx context.Context, d *detour) {
	if !s.confirmed(d) || slices.ContainsFunc(d.steps, interrupts) && !s.rehearse(ctx, d) {
		return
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
		if s.step(d.parts[step.Key], func(a *attempt) (plan.Outcome, error) {
			if step.Interim {
				a.authors = authors
			}
			return a.take(ctx, step)
		}) {
			continue
		}
		// The links are put back even if the operator is stopping.
		ctx := context.WithoutCancel(ctx)
		for i, undo := range slices.Backward(back) {
			if !s.undo(ctx, d.parts[undo.Key].job, undo, metas[i]) {
				break
			}
		}
		return
	}
}

// confirmed reports whether each removal in a detour is, and asks for those that are not.
func (s *session) confirmed(d *detour) bool {
	c, all := s.cluster, true
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, step := range d.steps {
		if d.wants[step.Key].Entry == nil || step.Entry == nil {
			all = c.isConfirmed(d.parts[step.Key].job) && all
		}
	}
	return all
}

// rehearse has Consul judge each declared entry of a detour by itself, and the token's right to write it.
func (s *session) rehearse(ctx context.Context, d *detour) bool {
	return !slices.ContainsFunc(d.steps, func(step plan.Step) bool {
		return step.Entry != nil && !step.Interim && !s.step(d.parts[step.Key], func(*attempt) (plan.Outcome, error) {
			return plan.Synced, s.client.Rehearse(ctx, step.Entry)
		})
	})
}

// step runs one piece of work on a job's behalf, and reports whether it succeeded.
func (s *session) step(p part, work func(*attempt) (plan.Outcome, error)) bool {
	a, c := s.begin(p.job), s.cluster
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
		if c.saveProgress(a) {
			c.pool.OnResult(a.ref)
		}
		return true
	}
	a.backoff = cmp.Or(a.backoff, retryDenied)
	if failures := p.job.setback.failures; p.job.claim == a.claim {
		wait := a.backoff.after(failures)
		p.job.setback = setback{outcome, a.backoff, time.Now().Add(wait), failures + 1}
		// The job itself may have nothing to retry, while others wait for a plan that needs it.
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
	// Putting the declared entry in its place is no repair of drift.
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
		a.did(audit{Unlinked, "Took links out of %s for a moment, so that Consul takes a change to the services", stored, step.Entry, a.authors})
	} else {
		a.did(audit{Bridged, "Wrote %s in a form between the old and the new, so that Consul takes the next change", stored, step.Entry, a.authors})
	}
	return plan.Synced, nil
}

// undo puts back what Consul held before a step, and reports whether it does now.
func (s *session) undo(ctx context.Context, j *job, before plan.Step, meta map[string]string) bool {
	a := s.begin(j)
	// A step that seemed to fail may have landed.
	stored, err := a.refresh(ctx, before.Key)
	switch {
	case err != nil, stored.Equal(before.Entry):
		return err == nil
	case stored != nil && stored.Owner() != a.claim.Owner:
		return false
	case before.Entry == nil:
		err = a.remove(ctx, stored)
	default:
		if _, err = a.put(ctx, before.Entry, meta, stored); err == nil {
			a.did(audit{Updated, "Put %s back as it was, since a later step failed", stored, before.Entry, a.authors})
		}
	}
	a.settled = entry.Digest{}
	s.cluster.mu.Lock()
	defer s.cluster.mu.Unlock()
	s.cluster.saveProgress(a)
	return err == nil
}
