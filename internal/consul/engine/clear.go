package engine

import (
	"context"
	"errors"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// clear deals with the entries that the object owns but no longer wants. previous is the one that it owned
// before this attempt, which counts even if its mark was edited away.
func (a *attempt) clear(ctx context.Context, previous entry.Key) (plan.Outcome, error) {
	keys := a.markedFor(a.ref, a.claim.Owner)
	// These two are read afresh, in case the mirror is behind or the list was filtered.
	for _, key := range []entry.Key{previous, a.claim.Key} {
		if key.Name != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	outcome := plan.Synced
	for _, key := range keys {
		if a.claim.Entry != nil && key == a.claim.Key {
			continue
		}
		cleared, err := a.clearEntry(ctx, key, key == previous)
		if err != nil {
			return cleared, err
		}
		if !cleared.OK() {
			outcome = cleared
		} else if a.owns == key {
			a.owns = entry.Key{}
		}
	}
	return outcome, nil
}

func (a *attempt) clearEntry(ctx context.Context, key entry.Key, held bool) (plan.Outcome, error) {
	stored, err := a.refresh(ctx, key)
	// An object that never owned the entry must not be stuck for want of the right to read it.
	if consul.ClassOf(err) == consul.Denied && !held && a.mirror.Get(key) == nil {
		return plan.Synced, nil
	}
	if err != nil || stored == nil || !a.claim.MayRemove(stored, held) {
		return plan.Synced, err
	}
	switch a.claim.Leftovers {
	case plan.HandOver:
		return plan.Because(v1beta1.ReasonWaitingForDependency, "%s stays until the policy that now declares it takes it over", stored), nil
	case plan.Unmark:
		return plan.Synced, a.unmark(ctx, stored)
	case plan.Delete:
	}
	if outcome, waits := a.hold(ctx, key, nil); waits {
		outcome.Message = "cannot delete " + stored.String() + ": " + outcome.Message
		return outcome, nil
	}
	err = a.client.Delete(ctx, stored)
	a.countWrite(err)
	if errors.Is(err, consul.ErrChanged) {
		_, readErr := a.refresh(ctx, key)
		err = errors.Join(err, readErr)
	}
	if err != nil {
		return plan.Outcome{}, err
	}
	a.record(key, nil)
	a.did(Deleted, "Deleted %s", stored)
	return plan.Synced, nil
}

func (a *attempt) unmark(ctx context.Context, stored *entry.Entry) error {
	// Writing back an entry with fields that Lictor lacks would drop them, so such a one keeps its mark.
	if stored.Owner() != a.claim.Owner || len(stored.Unknown) > 0 {
		return nil
	}
	if _, err := a.put(ctx, stored, entry.Unmark(stored.Meta), stored); err != nil {
		return err
	}
	a.did(Released, "Left %s without an owner", stored)
	return nil
}
