package engine

import (
	"context"
	"slices"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// writeShared writes an entry together with its contributions. A contribution that cannot be written stays as Consul
// has it, and blocks neither the owner nor the others.
func (a *attempt) writeShared(ctx context.Context) (plan.Outcome, error) {
	wanted := a.claim.Contributions
	parts := slices.Clone(wanted)
	refusals := map[entry.Owner]plan.Outcome{}
	write := func() (outcome plan.Outcome, refused bool, err error) {
		merged := a.claim.Merged(a.situation(a.recorded), parts)
		if stored := a.mirror.Get(merged.Key); !stored.Equal(merged) {
			a.authors = a.sharedAuthors(parts, stored, merged)
		}
		outcome, err = a.writeEntry(ctx, merged)
		if outcome.OK() {
			a.own = a.claim.Entry.Digest
		}
		return outcome, !outcome.OK() && err == nil || consul.ClassOf(err) != consul.Unavailable, err
	}
	freeze := func(from, to int) {
		for i := from; i < to; i++ {
			parts[i] = parts[i].Frozen()
		}
	}
	// add writes the contributions in a range. If that is refused it tries each half, so that finding a few bad
	// contributions takes few writes.
	var add func(from, to int) error
	add = func(from, to int) error {
		copy(parts[from:to], wanted[from:to])
		outcome, refused, err := write()
		if !refused {
			return err
		}
		freeze(from, to)
		if to-from > 1 {
			if err := add(from, (from+to)/2); err != nil {
				return err
			}
			return add((from+to)/2, to)
		}
		if err != nil {
			outcome = a.explain(err)
		}
		refusals[wanted[from].From] = outcome
		return nil
	}

	outcome, refused, err := write()
	if refused && len(parts) > 0 {
		freeze(0, len(parts))
		outcome, _, err = write()
		if outcome.OK() {
			err = add(0, len(parts))
		}
	}

	a.contributions = a.claim.Contributed(parts, refusals, a.ownedEntry(), outcome.OK() && err == nil)
	return outcome, err
}

func (a *attempt) ownedEntry() *entry.Entry {
	return a.claim.OwnedEntry(a.mirror.Get(a.claim.Key), a.recorded.Current)
}

// revokeParts carries out the claim's revocations. An entry that has just been written as claimed needs none.
func (a *attempt) revokeParts(ctx context.Context, written bool) error {
	for _, revocation := range a.claim.Revocations {
		stored := a.mirror.Get(revocation.Key)
		narrowed := a.claim.Narrowed(revocation, stored, a.consulID)
		if narrowed == nil || written && revocation.Key == a.claim.Key {
			continue
		}
		if _, err := a.put(ctx, narrowed, stored.Meta, stored); err != nil {
			return err
		}
		authors := []plan.Author{{Through: "a change of consent"}}
		a.did(audit{action: Updated, what: "Updated %s", before: stored, after: narrowed, authors: authors})
	}
	return nil
}
