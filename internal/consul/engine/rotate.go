package engine

import (
	"context"
	"errors"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// rotate issues the token that is due, if the stored one is as declared, and ends what has been replaced.
func (a *attempt) rotate(ctx context.Context, asDeclared bool) error {
	stored := a.mirror.Get(a.claim.Key)
	if stored == nil || stored.Protected() != "" {
		a.credential = plan.Credential{}
		return nil
	}
	due := plan.Rotation{Revoke: len(stored.Live.Retired) > 0}
	if a.ref.Kind == kinds.ACLToken {
		due = plan.Rotate(stored, a.claim.Entry, a.claim.Secret, time.Now())
		a.credential, a.due = plan.Credential{ID: stored.Live.ID, Value: stored.Live.Secret}, due.Next
	}
	// One step at a time: the change in the mirror brings the next.
	switch {
	case due.Revoke:
		return a.noteChange(ctx, stored, audit{action: Deleted, what: "Deleted what %s has replaced"}, a.client.Retire(ctx, stored))
	case due.Issue && asDeclared && !a.cluster.late.pending(stored.Key):
		err := a.client.Rotate(ctx, a.claim.Entry, stored)
		a.cluster.late.note(stored.Key, err)
		return a.noteChange(ctx, stored, audit{action: Rotated, what: "Rotated %s"}, err)
	case due.Issue && asDeclared:
		a.backoff = retryDenied
	}
	return nil
}

// noteChange follows up a write that changes none of an entry's settings, given its result.
func (a *attempt) noteChange(ctx context.Context, e *entry.Entry, change audit, err error) error {
	if a.countWrite(err); err == nil {
		change.before, change.after, change.authors = e, e, a.authors
		a.did(change)
	}
	_, readErr := a.refresh(ctx, e.Key)
	return errors.Join(err, readErr)
}
