package engine

import (
	"cmp"
	"context"
	"slices"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// writeShared writes intentions together with their contributions. One that cannot be written stays as Consul
// has it, and holds up neither the owner nor the others.
func (a *attempt) writeShared(ctx context.Context, unclaimed plan.Contribution) (plan.Outcome, error) {
	wanted := a.claim.Contributions
	parts, own := slices.Clone(wanted), map[entry.Owner]plan.Outcome{}
	write := func() (outcome plan.Outcome, refused bool, err error) {
		outcome, err = a.writeEntry(ctx, a.claim.MergeWith(parts, unclaimed, a.ownedEntry()))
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
	_, clashes := plan.Merge(a.claim.Entry, parts, a.ownedEntry())
	for _, part := range wanted {
		result := cmp.Or(own[part.From], plan.Synced)
		if result.OK() && len(clashes[part.From]) > 0 {
			result = plan.Clash(clashes[part.From])
		}
		if part.Entry != nil {
			a.contributions[part.From] = Contributed{result, part.Entry.Digest}
		}
	}
	return outcome, err
}

// ownedEntry returns the stored entry if it is the claimant's, or is being handed to it.
func (a *attempt) ownedEntry() *entry.Entry {
	stored := a.mirror.Get(a.claim.Key)
	if stored != nil && (a.claim.Owns(stored, a.owns == stored.Key) || slices.Contains(a.claim.Predecessors, stored.Owner())) {
		return stored
	}
	return nil
}
