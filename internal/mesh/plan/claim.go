package plan

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Claim is what one object wants of one cluster.
type Claim struct {
	Owner entry.Owner
	// Entry is what Consul is to hold at Key. It is nil if the object wants nothing there.
	Key    entry.Key
	Entry  *entry.Entry
	Adopt  Adoption
	Author Author
	// Rivals are the other objects that claim Key.
	Rivals []Rival
	// Predecessors are the objects that hand Key over to this one.
	Predecessors  []entry.Owner
	Contributions []Contribution
	// Sharing is set on an owner that takes contributions.
	Sharing *Sharing
	// Revocations take effect even where Entry is nil, or cannot be written.
	Revocations []Revocation
	// Leftovers are the entries that the object has taken back. No other is ever removed.
	Leftovers []Leftover
	// Application and MayUnlink are as in a Want.
	Application string
	MayUnlink   bool
	// Secret is set for the kinds that have a Secret, and Rights for a terminating gateway.
	Secret SecretState
	Rights  GatewayRights
}

// Leftover is an entry that an object's record has, and that it has taken back.
type Leftover struct {
	Key entry.Key
	// Store is where the object is known to have written it. There it counts even if its mark was edited away.
	Store string
	// From lists the objects that handed it over, one of whose marks it may still have.
	From []entry.Owner
	// At most one of these is set. HandOver only waits for another's mark, Unmark only takes the mark off, and
	// Yield is as in a Want.
	Transfer, Unmark, DeleteIfBlocking bool
	// Author took it back, in the way that Cause says.
	Author Author
	Cause  string
}

func (l Leftover) equal(other Leftover) bool {
	return l.Key == other.Key && l.Store == other.Store && slices.Equal(l.From, other.From) &&
		l.Transfer == other.Transfer && l.Unmark == other.Unmark && l.DeleteIfBlocking == other.DeleteIfBlocking
}

// Keys returns the places that the claim is about.
func (c *Claim) Keys() []entry.Key {
	keys := []entry.Key{c.Key}
	for _, leftover := range c.Leftovers {
		if leftover.Key != c.Key {
			keys = append(keys, leftover.Key)
		}
	}
	for _, revocation := range c.Revocations {
		if !slices.Contains(keys, revocation.Key) {
			keys = append(keys, revocation.Key)
		}
	}
	return keys
}

// Leftover returns the leftover at key.
func (c *Claim) Leftover(key entry.Key) (Leftover, bool) {
	if i := slices.IndexFunc(c.Leftovers, func(l Leftover) bool { return l.Key == key }); i >= 0 {
		return c.Leftovers[i], true
	}
	return Leftover{}, false
}

// Rival is another object's claim on the same entry.
type Rival struct {
	Owner entry.Owner
	// Senior is set if it wins while neither owns the entry.
	Senior bool
}

// Equal reports whether two claims ask for the same.
func (c *Claim) Equal(other *Claim) bool {
	return c.Owner == other.Owner && c.Key == other.Key && c.Entry.Identical(other.Entry) && c.Adopt == other.Adopt &&
		c.Application == other.Application && c.MayUnlink == other.MayUnlink && c.Secret == other.Secret && c.Rights == other.Rights &&
		slices.EqualFunc(c.Leftovers, other.Leftovers, Leftover.equal) && slices.Equal(c.Rivals, other.Rivals) &&
		slices.Equal(c.Predecessors, other.Predecessors) && c.Sharing.equal(other.Sharing) &&
		slices.EqualFunc(c.Contributions, other.Contributions, Contribution.equal) && slices.EqualFunc(c.Revocations, other.Revocations, Revocation.equal)
}

// Owns reports whether a stored entry is the claimant's. With held, it is known to have been; it then stays so
// if an edit drops its mark, or a restore brings back that of an object which no longer claims it.
func (c *Claim) Owns(stored *entry.Entry, held bool) bool {
	owner := stored.Owner()
	return owner == c.Owner || held && (owner == entry.Owner{} || owner.Installation == c.Owner.Installation && !c.hasRival(owner))
}

// MayRemove reports whether what a store holds in a leftover's place is what the claimant wrote. It is stricter
// than Owns: an entry with a stranger's mark is never removed.
func (c *Claim) MayRemove(stored *entry.Entry, leftover Leftover, store string) bool {
	owner := stored.Owner()
	switch {
	case stored.Protected() != "":
		return false
	case owner == entry.Owner{}:
		return leftover.Store == store
	case stored.FixedMark() && owner.Installation == c.Owner.Installation && leftover.Store == store:
		return true
	}
	return owner == c.Owner || slices.Contains(leftover.From, owner)
}

func (c *Claim) hasRival(owner entry.Owner) bool {
	return slices.ContainsFunc(c.Rivals, func(rival Rival) bool { return rival.Owner == owner })
}

// MayWrite says whether the claimant may put declared in place of stored, which is nil if Consul has none.
// For held, see Owns.
func (c *Claim) MayWrite(stored, declared *entry.Entry, held bool) Outcome {
	var owner entry.Owner
	if stored != nil {
		owner = stored.Owner()
		if why := stored.Protected(); why != "" && (owner != c.Owner || !stored.Equal(declared)) {
			return Because(v1beta1.ReasonRejected, "%s %s, so Lictor never changes it", stored, why)
		}
		if c.Owns(stored, held) || slices.Contains(c.Predecessors, owner) {
			return Synced
		}
	}
	for _, rival := range c.Rivals {
		// Whoever has the entry keeps it. Failing that, the older object gets it.
		if rival.Owner == owner || rival.Senior && !held && !c.hasRival(owner) {
			return Because(v1beta1.ReasonConflict, "%s is claimed by %s %s/%s",
				declared, c.Key.Kind.Name, rival.Owner.Namespace, rival.Owner.Name)
		}
	}
	switch {
	case stored == nil:
		return Synced
	case owner != entry.Owner{} && owner.Installation != c.Owner.Installation:
		return c.foreign(stored)
	}
	return c.Adopt.judge(stored, declared)
}
