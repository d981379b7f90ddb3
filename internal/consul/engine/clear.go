package engine

import (
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// clear deals with the claim's leftovers. Its outcome is zero while a removal waits to be confirmed.
func (a *attempt) clear(ctx context.Context) (plan.Outcome, error) {
	outcome := plan.Synced
	for _, leftover := range a.claim.Leftovers {
		if leftover.DeleteIfBlocking || !a.hasCome(leftover.NotBefore) {
			continue
		}
		cleared, err := a.clearEntry(ctx, leftover)
		switch {
		case err != nil:
			return cleared, err
		case cleared.OK():
			a.cleared = append(a.cleared, leftover.Key)
			a.buryLeftover(leftover)
		case outcome.OK():
			outcome = cleared
		}
	}
	return outcome, nil
}

// buryLeftover notes a leftover that has gone, even if someone else was first to delete it.
func (a *attempt) buryLeftover(leftover plan.Leftover) {
	if !leftover.Deletes() || leftover.ConsulID != a.consulID {
		return
	}
	stored := a.mirror.Get(leftover.Key)
	if stored == nil {
		a.bury(leftover.Key, nil)
	}
	a.buryIDs(leftover.Key, leftover.IDs(), stored)
}

// clearEntry deletes, unmarks or transfers one leftover. Its outcome is OK once the object no longer answers for it.
func (a *attempt) clearEntry(ctx context.Context, leftover plan.Leftover) (outcome plan.Outcome, err error) {
	key := leftover.Key
	ours := func(stored *entry.Entry) bool { return a.claim.MayRemove(stored, leftover.Item, a.consulID) }
	// A compare-and-set catches a stale entry in the mirror, but only a consistent read proves that there is none to
	// remove.
	stored := a.mirror.Get(key)
	late := a.lane.late.pending(key)
	if !ours(stored) && !a.lacking[key.Kind] {
		stored, err = a.reread(ctx, key)
	}
	switch {
	case consul.ClassOf(err) == consul.Denied && leftover.ConsulID == "" && a.mirror.Get(key) == nil:
		// An object that never owned the entry must not be stuck because the token may not read it.
		return plan.Synced, nil
	case err == nil && stored == nil && late:
		return a.awaitLate(key), nil
	case err != nil || !ours(stored):
		return plan.Synced, err
	case a.claim.TransferMayNotShow(stored) && a.ownedByAnother(key):
		return plan.Synced, nil
	case leftover.Transfer:
		if a.claim.TransferMayNotShow(stored) {
			a.backoff = retryTransient
		}
		return plan.AwaitsTransfer(stored), nil
	case leftover.Unmark:
		return plan.Synced, a.unmark(ctx, stored)
	}
	return a.deleteLeftover(ctx, leftover, stored)
}

// deleteLeftover deletes an entry that is the claimant's, once nothing relies on it.
func (a *attempt) deleteLeftover(ctx context.Context, leftover plan.Leftover, stored *entry.Entry) (plan.Outcome, error) {
	key := leftover.Key
	outcome, waits := a.mustWait(ctx, key, nil)
	if waits {
		if outcome.Reason != "" {
			outcome.Message = "cannot delete " + stored.String() + ": " + outcome.Message
		}
		return outcome, nil
	}
	if leftover.Replaced {
		if logins, err := a.server.Logins(ctx, stored); err != nil || logins > 0 {
			a.backoff = retryDenied
			return plan.AwaitsLogouts(stored, logins), err
		}
	}
	confirmed := a.mayRemoveNow()
	if !confirmed {
		return plan.Outcome{}, nil
	}
	err := a.remove(ctx, stored)
	if err == nil && a.lane.late.pending(key) {
		return a.awaitLate(key), nil
	}
	return plan.Synced, err
}

// ownedByAnother reports whether another object is known to have the entry at key.
func (a *attempt) ownedByAnother(key entry.Key) bool {
	a.cluster.mu.Lock()
	defer a.cluster.mu.Unlock()
	return slices.ContainsFunc(a.cluster.claiming[key], func(j *job) bool { return j != a.job && j.owns(key) })
}

// awaitLate has the job look again in a second, because a create that got no answer may still arrive.
func (a *attempt) awaitLate(key entry.Key) plan.Outcome {
	a.backoff = backoff{time.Second, time.Second}
	return plan.Because(v1beta1.ReasonClusterUnavailable, "a write of %s got no answer, and may still land", key)
}

// mayRemoveNow reports whether the attempt's claim is still the object's latest, and its removals are confirmed.
// If only the confirmation is missing, it asks for one.
func (a *attempt) mayRemoveNow() bool {
	c := a.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	return !a.job.dropped && a.job.claim == a.claim && c.isConfirmed(a.job)
}

// remove deletes an entry, and audits that with its cause.
func (a *attempt) remove(ctx context.Context, stored *entry.Entry) error {
	change := audit{action: Deleted, what: "Deleted %s", before: stored, authors: a.authors}
	if leftover, left := a.claim.Leftover(stored.Key); left {
		change.what = "Deleted %s, because " + leftover.Cause + ","
		change.authors = []plan.Author{leftover.Author}
	}
	if err := a.delete(ctx, stored, change); err != nil {
		return err
	}
	a.bury(stored.Key, stored)
	return nil
}

// delete takes an entry out of Consul for a claim. Only removeAgain deletes without one.
func (a *attempt) delete(ctx context.Context, stored *entry.Entry, change audit) error {
	err := a.backend.Delete(ctx, stored)
	a.countWrite(err)
	if err != nil {
		_, err = a.afterFailure(ctx, stored.Key, err)
		return err
	}
	a.store(stored.Key, nil, a.awake())
	a.did(change)
	return nil
}

// unmark takes the owner mark off an entry, and leaves the entry in Consul.
func (a *attempt) unmark(ctx context.Context, stored *entry.Entry) error {
	if !a.claim.MayUnmark(stored) {
		return nil
	}
	if _, err := a.put(ctx, stored, entry.Unmark(stored.Meta), stored); err != nil {
		return err
	}
	a.did(audit{Released, "Left %s without an owner", stored, stored, a.authors})
	return nil
}
