package engine

import (
	"cmp"
	"context"
	"slices"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// writeShared writes an entry together with its contributions. One that cannot be written stays as Consul
// has it, and holds up neither the owner nor the others.
func (a *attempt) writeShared(ctx context.Context, unclaimed plan.Contribution) (plan.Outcome, error) {
	wanted := a.claim.Contributions
	parts, own := slices.Clone(wanted), map[entry.Owner]plan.Outcome{}
	write := func() (outcome plan.Outcome, refused bool, err error) {
		merged := a.claim.MergeWith(parts, unclaimed, a.ownedEntry())
		if stored := a.mirror.Get(merged.Key); !stored.Equal(merged) {
			a.authors = a.sharedAuthors(parts, stored, merged)
		}
		if outcome, err = a.writeEntry(ctx, merged); outcome.OK() {
			a.own = a.claim.Entry.Digest
		}
		return outcome, !outcome.OK() && err == nil || consul.ClassOf(err) != consul.Unavailable, err
	}
	freeze := func(from, to int) {
		for i := from; i < to; i++ {
			parts[i] = parts[i].Frozen()
		}
	}
	// add finds the contributions in a range that are refused by halving it, so that a few cost few writes.
	var add func(from, to int) error
	add = func(from, to int) error {
		copy(parts[from:to], wanted[from:to])
		outcome, refused, err := write()
		if !refused {
			return err
		}
		if freeze(from, to); to-from > 1 {
			if err := add(from, (from+to)/2); err != nil {
				return err
			}
			return add((from+to)/2, to)
		}
		if err != nil {
			outcome = a.explain(err)
		}
		own[wanted[from].From] = outcome
		return nil
	}

	outcome, refused, err := write()
	if refused && len(parts) > 0 {
		freeze(0, len(parts))
		if outcome, _, err = write(); outcome.OK() {
			err = add(0, len(parts))
		}
	}

	a.contributions = map[entry.Owner]Contributed{}
	stored := a.ownedEntry()
	merged := plan.Merge(a.claim.Entry, parts, stored)
	held := sharing.ByKey(stored)
	for _, part := range wanted {
		result := Contributed{Outcome: cmp.Or(own[part.From], plan.Synced)}
		if clashes := merged.Clashes[part.From]; result.OK() && len(clashes) > 0 {
			result.Outcome = plan.Clash(clashes)
		}
		if part.Entry != nil {
			result.Digest = part.Entry.Digest
		}
		result.InForce = slices.ContainsFunc(merged.Added[part.From], func(key string) bool { return held[key].ID != "" })
		a.contributions[part.From] = result
	}
	return outcome, err
}

// ownedEntry returns the stored entry if it is the claimant's, is being handed to it, or is one of this installation's
// that it may adopt.
func (a *attempt) ownedEntry() *entry.Entry {
	stored := a.mirror.Get(a.claim.Key)
	if stored == nil {
		return nil
	}
	adopting := a.claim.Adopt.Possible() && stored.Owner().Installation == a.claim.Owner.Installation
	if adopting || a.claim.Owns(stored, a.owns == stored.Key) || slices.Contains(a.claim.Predecessors, stored.Owner()) {
		return stored
	}
	return nil
}

// revokeParts carries out the claim's revocations. An entry that has just been written as claimed needs none.
func (a *attempt) revokeParts(ctx context.Context, written bool) error {
	for _, revocation := range a.claim.Revocations {
		stored := a.mirror.Get(revocation.Key)
		if stored == nil || written && revocation.Key == a.claim.Key {
			continue
		}
		if !a.claim.MayRemove(stored, plan.Leftover{Store: revocation.Store}, a.consulID) {
			continue
		}
		narrowed := revocation.Apply(stored)
		if sharing.SameParts(stored, narrowed) {
			continue
		}
		if _, err := a.put(ctx, narrowed, stored.Meta, stored); err != nil {
			return err
		}
		a.did(audit{action: Updated, what: "Updated %s", before: stored, after: narrowed, authors: []plan.Author{{Through: "a change of consent"}}})
	}
	return nil
}
