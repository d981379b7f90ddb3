package plan

import (
	"slices"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/record"
)

// Claim is what one object wants of one cluster.
type Claim struct {
	Owner entry.Owner
	// DefaultID is the owner id that the installation has while none is set. It may be empty, and never changes.
	DefaultID string
	// Entry is what Consul is to hold at Key. It is nil if the object wants nothing there.
	Key    entry.Key
	Entry  *entry.Entry
	Adopt  Adoption
	Author Author
	// Postponed, unless zero, says why Entry is not to be written yet. Other changes are still planned around it.
	Postponed Outcome
	// Recorded is what the object's record says of Key, and Settled is set if Consul was last seen to have Entry. Work on
	// a new claim starts from these two. Equal ignores them.
	Recorded record.Item
	Settled  bool
	// Rivals are the other objects that claim Key.
	Rivals []Rival
	// Predecessors are the objects that transfer Key to this one.
	Predecessors []entry.Owner
	// Replaced are the objects that this one's Application has dropped. Renaming an entry in an Application makes a new
	// object, which may take over what the dropped ones have besides their entries, such as a check or the key of a
	// Secret.
	Replaced      []entry.Owner
	Contributions []Contribution
	// Sharing is set on an owner that takes contributions.
	Sharing *Sharing
	// Revocations take effect even where Entry is nil, or cannot be written.
	Revocations []Revocation
	// Leftovers are the entries that the object has taken back. No other is ever removed.
	Leftovers []Leftover
	// Expiries end the overlaps of tokens that Entry does not cover.
	Expiries []Expiry
	// Application, MayUnlink and Consenter are as in a Want.
	Application string
	MayUnlink   bool
	Consenter   string
	// Secret is set for the kinds that have one, and Rights for a terminating gateway.
	Secret SecretState
	Rights GatewayRights
}

// Leftover is an entry that an object's record has, and that it has taken back.
type Leftover struct {
	record.Item
	// At most one of these is set, and with none the entry is deleted. With Transfer, the claim only waits until the entry
	// has the successor's mark. With Unmark, only the mark is taken off. DeleteIfBlocking is as in a Want.
	Transfer, Unmark, DeleteIfBlocking bool
	// Replaced is set where an entry of another name takes this one's place, so that nobody has asked to cut its users off.
	Replaced bool
	// NotBefore, unless zero, is the end of a token's overlap.
	NotBefore time.Time
	// Author is who took the entry back, and Cause says how.
	Author Author
	Cause  string
}

func (l Leftover) equal(other Leftover) bool {
	return l.Key == other.Key && l.ConsulID == other.ConsulID && slices.Equal(l.From, other.From) && l.ACLRole == other.ACLRole &&
		l.Transfer == other.Transfer && l.Unmark == other.Unmark && l.DeleteIfBlocking == other.DeleteIfBlocking &&
		l.Replaced == other.Replaced && l.NotBefore.Equal(other.NotBefore)
}

// Deletes reports whether the entry is to be deleted.
func (l Leftover) Deletes() bool { return !l.Transfer && !l.Unmark && !l.DeleteIfBlocking }

// Keys returns the keys of all entries that the claim is about.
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
	for _, expiry := range c.Expiries {
		if !slices.Contains(keys, expiry.Key) {
			keys = append(keys, expiry.Key)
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
	// Senior is set if the rival gets the entry when neither of the two owns it yet.
	Senior bool
}

// Equal reports whether two claims ask for the same.
func (c *Claim) Equal(other *Claim) bool {
	return c.Owner == other.Owner &&
		c.Key == other.Key &&
		c.Entry.Identical(other.Entry) &&
		c.Adopt == other.Adopt &&
		c.Postponed == other.Postponed &&
		c.Application == other.Application &&
		c.MayUnlink == other.MayUnlink &&
		c.Secret == other.Secret &&
		c.Rights == other.Rights &&
		c.Sharing.equal(other.Sharing) &&
		slices.Equal(c.Rivals, other.Rivals) &&
		slices.Equal(c.Predecessors, other.Predecessors) &&
		slices.Equal(c.Replaced, other.Replaced) &&
		slices.EqualFunc(c.Expiries, other.Expiries, Expiry.equal) &&
		slices.EqualFunc(c.Leftovers, other.Leftovers, Leftover.equal) &&
		slices.EqualFunc(c.Contributions, other.Contributions, Contribution.equal) &&
		slices.EqualFunc(c.Revocations, other.Revocations, Revocation.equal)
}
