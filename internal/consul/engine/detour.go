package engine

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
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
func (w *worker) follow(ctx context.Context, d *detour) {
	confirmed := w.confirmed(d)
	if !confirmed {
		return
	}
	if slices.ContainsFunc(d.steps, interrupts) {
		accepted := w.rehearse(ctx, d)
		if !accepted {
			return
		}
	}
	authors := d.authors(w.mirror)
	var back []plan.Step
	var metas []map[string]string
	for _, step := range d.steps {
		before := w.mirror.Get(step.Key)
		if len(back) > 0 || step.Interrupts {
			back = append(back, plan.Step{Key: step.Key, Entry: before})
			metas = append(metas, cmp.Or(before, &entry.Entry{}).Meta)
		}
		succeeded := w.onBehalf(d.parts[step.Key], func(a *attempt) (plan.Outcome, error) {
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
			restored := w.undo(ctx, d.parts[undo.Key].job, undo, metas[i])
			if !restored {
				break
			}
		}
		return
	}
}

// confirmed reports whether every removal in a detour is confirmed, and asks for the confirmations that are missing.
func (w *worker) confirmed(d *detour) bool {
	c := w.cluster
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
func (w *worker) rehearse(ctx context.Context, d *detour) bool {
	for _, step := range d.steps {
		if step.Entry == nil || step.Interim {
			continue
		}
		accepted := w.onBehalf(d.parts[step.Key], func(*attempt) (plan.Outcome, error) {
			_, err := w.backend.Put(ctx, consul.Write{Entry: step.Entry, Rehearsal: true})
			return plan.Synced, err
		})
		if !accepted {
			return false
		}
	}
	return true
}

// onBehalf runs one piece of work for a job, and reports whether it succeeded.
func (w *worker) onBehalf(p part, work func(*attempt) (plan.Outcome, error)) bool {
	a := w.begin(p.job)
	c := w.cluster
	if _, claim := c.Result(a.ref); claim != p.claim {
		c.wakeFor(p.key, nil)
		return false
	}
	a.stepping = true
	outcome, _ := a.guarded(func() (plan.Outcome, error) { return work(a) })
	if outcome.OK() {
		c.saveStep(a)
		return true
	}
	a.backoff = cmp.Or(a.backoff, retryDenied)
	c.finish(a, outcome)
	c.setBack(a, outcome)
	return false
}

// saveStep keeps what a step has done. The change to the mirror has woken the job, which then finds its own outcome.
func (c *Cluster) saveStep(a *attempt) {
	c.mu.Lock()
	defer c.mu.Unlock()
	news := c.saveProgress(a)
	if news {
		c.announce(a.ref)
	}
}

// setBack keeps the claim of a step that has failed out of plans for a while.
func (c *Cluster) setBack(a *attempt, outcome plan.Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := a.job
	if j.claim == a.claim {
		wait := a.backoff.after(j.setback.failures)
		j.setback = setback{outcome, a.backoff, time.Now().Add(wait), j.setback.failures + 1}
		// Wake the jobs around this one too. It may have nothing to retry itself, while they wait for a plan that needs it.
		c.after(wait, func() { c.wakeAround(j) })
	}
	c.wakeAround(j)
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
	if _, err := a.put(ctx, step.Entry, a.claim.Meta(stored, step.Entry), stored); err != nil {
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
func (w *worker) undo(ctx context.Context, j *job, before plan.Step, meta map[string]string) bool {
	a := w.begin(j)
	a.stepping = true
	outcome, _ := a.guarded(func() (plan.Outcome, error) { return a.putBack(ctx, before, meta) })
	w.cluster.saveStep(a)
	if !outcome.OK() {
		// What is still out is drift like any other, which the job repairs as soon as it can.
		slog.Warn("Cannot undo a step", "cluster", w.cluster.name, "entry", before.Key.String(), "reason", outcome.Message)
	}
	return outcome.OK()
}

func (a *attempt) putBack(ctx context.Context, before plan.Step, meta map[string]string) (plan.Outcome, error) {
	// Read the entry again, because a step that seemed to fail may have taken effect.
	stored, err := a.reread(ctx, before.Key)
	switch {
	case err != nil, stored.Equal(before.Entry):
		return plan.Synced, err
	case stored != nil && stored.Owner() != a.claim.Owner:
		return plan.Because(v1beta1.ReasonNotOwned, "someone else has written it since"), nil
	}
	a.settled = entry.Digest{}
	if before.Entry == nil {
		return plan.Synced, a.remove(ctx, stored)
	}
	if _, err := a.put(ctx, before.Entry, meta, stored); err != nil {
		return plan.Outcome{}, err
	}
	a.did(audit{Updated, "Put %s back as it was, since a later step failed", stored, before.Entry, a.authors})
	return plan.Synced, nil
}
