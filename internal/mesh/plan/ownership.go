package plan

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
)

// Owns reports whether a stored entry is the claimant's. recorded is set if the claimant's record says that it has the
// entry. The entry then stays the claimant's when an edit drops the mark, or when a restore brings back the mark of an
// object that no longer claims it.
func (c *Claim) Owns(stored *entry.Entry, recorded bool) bool {
	recorded = recorded || hasIDs(c.Recorded)
	owner := c.ownerOf(stored, recorded)
	unclaimed := owner == entry.Owner{} || owner.Installation == c.Owner.Installation && !c.hasRival(owner)
	return owner == c.Owner || unclaimed && recorded
}

// ownerOf reads the mark of an entry. If the claimant is known to have written the entry, a mark with the default id counts
// as this installation's. So setting an owner id later, as a recovery does, disowns nothing.
func (c *Claim) ownerOf(stored *entry.Entry, written bool) entry.Owner {
	owner := stored.Owner()
	if written && c.DefaultID != "" && owner.Installation == c.DefaultID {
		owner.Installation = c.Owner.Installation
	}
	return owner
}

// hasIDs reports whether an item has Consul's IDs for its entry. Those show that the entry is the object's, even in the middle
// of a transfer, and whichever earlier object a restored mark names.
func hasIDs(item record.Item) bool { return len(item.IDs()) > 0 }

// OwnedEntry returns stored, which may be nil, if it is the claimant's, is being transferred to it, or is one of this
// installation's that it may adopt. Only such an entry's contributed parts are kept.
func (c *Claim) OwnedEntry(stored *entry.Entry, recorded bool) *entry.Entry {
	if stored == nil {
		return nil
	}
	adopting := c.Adopt.Possible() && stored.Owner().Installation == c.Owner.Installation
	if adopting || c.Owns(stored, recorded) || c.Succeeds(stored) {
		return stored
	}
	return nil
}

// MayRemove reports whether stored, which may be nil, is what the claimant wrote in an item's place on that Consul.
// It is stricter than Owns: an entry with a stranger's mark is never removed.
func (c *Claim) MayRemove(stored *entry.Entry, item record.Item, consulID string) bool {
	if stored == nil || stored.Protected() != "" {
		return false
	}
	owner := c.ownerOf(stored, item.ConsulID == consulID)
	switch {
	case owner == entry.Owner{}:
		return item.ConsulID == consulID && (!item.Key.Anonymous() || item.BuiltIn || stored.ID() != "")
	case owner.Installation != c.Owner.Installation:
		return false
	case stored.FixedMark() && item.ConsulID == consulID:
		return true
	case hasIDs(item):
		return true
	}
	return owner == c.Owner || slices.Contains(item.From, owner.Namespace+"/"+owner.Name)
}

func (c *Claim) hasRival(owner entry.Owner) bool {
	return slices.ContainsFunc(c.Rivals, func(rival Rival) bool { return rival.Owner == owner })
}

// winner returns the rival that has a better right to the entry than the claimant, if there is one. Whoever has the
// entry keeps it. If nobody has it, the older object gets it.
func (c *Claim) winner(stored *entry.Entry, recorded bool) (entry.Owner, bool) {
	var owner entry.Owner
	if stored != nil {
		owner = stored.Owner()
	}
	for _, rival := range c.Rivals {
		if rival.Owner == owner || rival.Senior && !recorded && !c.hasRival(owner) {
			return rival.Owner, true
		}
	}
	return entry.Owner{}, false
}

// MayWrite says whether the claimant may put declared in place of stored, which is nil if Consul has none.
// For recorded, see Owns.
func (c *Claim) MayWrite(stored, declared *entry.Entry, recorded bool) Outcome {
	var owner entry.Owner
	if stored != nil {
		owner = stored.Owner()
		if why := stored.Protected(); why != "" && (owner != c.Owner || !stored.Equal(declared)) {
			return Because(v1beta1.ReasonRejected, "%s %s, so Lictor never changes it", stored, why)
		}
		if c.Key.Anonymous() && stored.ID() != "" {
			return IssuedAsAnonymous
		}
		if c.Owns(stored, recorded) || c.Succeeds(stored) {
			return Synced
		}
	}
	if winner, found := c.winner(stored, recorded); found {
		return Because(v1beta1.ReasonConflict, "%s is claimed by %s %s/%s", declared, c.Key.Kind.Name, winner.Namespace, winner.Name)
	}
	switch {
	case stored == nil:
		return Synced
	case owner != entry.Owner{} && owner.Installation != c.Owner.Installation:
		return c.foreign(stored)
	}
	outcome := c.Adopt.judge(stored, declared)
	if outcome.OK() && c.Adopt.Policy != v1beta1.AdoptOverwrite && c.lacksSecretOf(stored) {
		return Because(v1beta1.ReasonNotOwned, "%s %s, and its secret is not the one in secretRef. Set spec.adopt to Overwrite to replace it",
			stored, origin(stored))
	}
	return outcome
}

// IssuedAsAnonymous keeps the rights of an ordinary token from going to everyone.
var IssuedAsAnonymous = Because(v1beta1.ReasonRejected,
	"an earlier release issued a token under the name %s, which now stands for Consul's built-in token: give this one another spec.name",
	entry.AnonymousName)

// Succeeds reports whether stored, which may be nil, is being transferred to the claimant. Until that has happened both
// objects may write it, and the claimant's want is the one that lasts.
func (c *Claim) Succeeds(stored *entry.Entry) bool {
	return stored != nil && slices.Contains(c.Predecessors, stored.Owner())
}

// TransferMayNotShow reports whether a successor may take an entry over without any change in Consul. That is so if the mark
// cannot change, or if it is still that of a predecessor, which may be the successor too.
func (c *Claim) TransferMayNotShow(stored *entry.Entry) bool {
	return stored.FixedMark() || stored.Owner() != c.Owner
}

// AwaitsTransfer is the outcome of a leftover that its successor has yet to take over.
func AwaitsTransfer(stored *entry.Entry) Outcome {
	return Because(v1beta1.ReasonWaitingForDependency, "%s stays until the object that now claims it takes it over", stored)
}

// AwaitsLogouts is the outcome of an auth method that has been replaced while tokens from it still work.
func AwaitsLogouts(stored *entry.Entry, logins int) Outcome {
	return Because(v1beta1.ReasonBlockedByDependent,
		"%s stays until the tokens from its logins have ended (%d now). To revoke them, run: consul acl auth-method delete -name %s",
		stored, logins, stored.Name)
}

// MayUnmark reports whether the claimant's mark can be taken off an entry. An entry with fields that Lictor does not
// know keeps its mark, because writing it back would drop them.
func (c *Claim) MayUnmark(stored *entry.Entry) bool {
	return stored.Owner() == c.Owner && len(stored.Unknown) == 0 && !stored.FixedMark()
}
