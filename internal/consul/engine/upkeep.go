package engine

import (
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// choreActions holds the action under which each chore is audited.
var choreActions = map[plan.Chore]string{
	plan.Renew:      Rotated,
	plan.Redial:     Updated,
	plan.Resupply:   Updated,
	plan.Retire:     Deleted,
	plan.Recreate:   DriftRepaired,
	plan.GivePolicy: Updated,
	plan.TakePolicy: Updated,
}

// planUpkeep returns what the claim's entry needs beside its settings, and notes what its object is to be told.
func (a *attempt) planUpkeep(asDeclared bool) plan.Upkeep {
	key := a.claim.Key
	stored := a.mirror.Get(key)
	a.history.WasRevoked = stored.ID() != "" && a.cluster.pool.Removed.has(graveOf(a.consulID, key, stored.ID()))
	upkeep := a.claim.Upkeep(stored, a.recorded, asDeclared, a.history, time.Now())
	a.buryIDs(key, a.recorded.IDs(), stored)
	a.recorded.Tokens = upkeep.Tokens
	a.recorded.RuleID = upkeep.RuleID
	a.history.Credential = upkeep.Credential
	a.peering = upkeep.PeeringState
	if upkeep.Next > 0 {
		a.due = upkeep.Next
	}
	return upkeep
}

// keepUp does the chore that is due, if one is. It does only one, and the job then runs again for the next.
func (a *attempt) keepUp(ctx context.Context, upkeep plan.Upkeep) error {
	stored := a.mirror.Get(a.claim.Key)
	switch {
	case upkeep.Chore == 0:
		a.history.FailedWith = entry.Secret{}
		return nil
	case upkeep.Chore == plan.Renew && a.lane.late.pending(stored.Key):
		// An earlier renewal may still arrive.
		a.backoff = retryDenied
		return nil
	case upkeep.Chore == plan.Recreate:
		// Making the entry again is no repair of drift by itself.
		a.settled = entry.Digest{}
		a.again = true
		return a.delete(ctx, stored, audit{action: DriftRepaired, what: upkeep.What, before: stored, after: stored})
	}
	write := consul.Write{Entry: a.claim.Entry, Meta: entry.Mark(stored.Meta, a.claim.Owner), Chore: upkeep.Chore, Retired: upkeep.Retired}
	if err := a.doChore(ctx, write, stored, upkeep.What); err != nil {
		return err
	}
	a.again = true
	return nil
}

// doChore makes and audits a write that changes none of a stored entry's settings.
func (a *attempt) doChore(ctx context.Context, write consul.Write, stored *entry.Entry, what string) error {
	write.ModifyIndex = stored.ModifyIndex
	if _, err := a.send(ctx, write, write.Chore == plan.Renew); err != nil {
		return err
	}
	a.did(audit{choreActions[write.Chore], what, stored, stored, a.authors})
	return nil
}

// recallAll has the backend find what the record names by ID, even if someone has edited its mark away.
func (a *attempt) recallAll(ctx context.Context) error {
	ids := map[entry.Key][]string{a.claim.Key: a.recorded.IDs()}
	for _, leftover := range a.claim.Leftovers {
		ids[leftover.Key] = append(ids[leftover.Key], leftover.IDs()...)
	}
	for _, expiry := range a.claim.Expiries {
		ids[expiry.Key] = append(ids[expiry.Key], expiry.Accessor)
	}
	for key, known := range ids {
		news := a.server.Recall(key, known)
		if !news {
			continue
		}
		if _, err := a.reread(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

// expire revokes the claim's replaced tokens whose overlap has ended.
func (a *attempt) expire(ctx context.Context) error {
	for _, expiry := range a.claim.Expiries {
		stored := a.mirror.Get(expiry.Key)
		if !slices.Contains(stored.IDs(), expiry.Accessor) || !a.hasCome(expiry.At) {
			continue
		}
		write := consul.Write{Entry: stored, Chore: plan.Retire, Retired: []string{expiry.Accessor}}
		if err := a.doChore(ctx, write, stored, "Deleted what %s has replaced"); err != nil {
			return err
		}
		a.buryIDs(expiry.Key, write.Retired, nil)
	}
	return nil
}

// hasCome reports whether a time has passed. If not, it has the job run again by then.
func (a *attempt) hasCome(at time.Time) bool {
	left := time.Until(at)
	if left > 0 {
		a.due = plan.Sooner(a.due, left)
	}
	return left <= 0
}
