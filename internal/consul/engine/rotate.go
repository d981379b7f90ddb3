package engine

import (
	"context"
	"errors"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// rotate issues a new token if one is due and the stored one is as declared. It also deletes what has been replaced.
func (a *attempt) rotate(ctx context.Context, asDeclared bool) error {
	stored := a.mirror.Get(a.claim.Key)
	if stored == nil || stored.Protected() != "" {
		a.credential = plan.Credential{}
		return nil
	}
	due := plan.Rotation{Revoke: len(stored.Live.Retired) > 0}
	if a.ref.Kind == kinds.ACLToken {
		due = plan.Rotate(stored, a.claim.Entry, a.claim.Secret, time.Now())
		a.credential = plan.Credential{ID: stored.Live.ID, Value: stored.Live.Secret}
		a.due = due.Next
	}
	// Only one step is taken here. It changes the mirror, which wakes the job for the next.
	switch {
	case due.Revoke:
		err := a.client.Retire(ctx, stored)
		return a.noteChange(ctx, stored, audit{action: Deleted, what: "Deleted what %s has replaced"}, err)
	case due.Issue && asDeclared && !a.cluster.late.pending(stored.Key):
		err := a.client.Rotate(ctx, a.claim.Entry, stored)
		a.cluster.late.note(stored.Key, err)
		return a.noteChange(ctx, stored, audit{action: Rotated, what: "Rotated %s"}, err)
	case due.Issue && asDeclared:
		a.backoff = retryDenied
	}
	return nil
}

// noteChange counts and audits a write that changes none of an entry's settings, and reads the entry back. err is the
// write's result.
func (a *attempt) noteChange(ctx context.Context, e *entry.Entry, change audit, err error) error {
	a.countWrite(err)
	if err == nil {
		change.before = e
		change.after = e
		change.authors = a.authors
		a.did(change)
	}
	_, readErr := a.refresh(ctx, e.Key)
	return errors.Join(err, readErr)
}
