// Package plan decides what to do about one object on one Consul cluster: write, delete, wait or refuse.
// It does no I/O.
package plan

import (
	"fmt"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
)

// Claim is what one object wants of one cluster.
type Claim struct {
	Owner entry.Owner
	// Created is when the object was.
	Created time.Time
	// Key is where the entry is, or was, to be. Entry is nil once the object wants nothing there.
	Key   entry.Key
	Entry *entry.Entry
	Adopt v1beta1.AdoptPolicy
	// Leftovers is the fate of entries that carry the owner's mark but are no longer wanted.
	Leftovers Fate
	// Rivals are the other objects that claim Key.
	Rivals []Rival
	// Predecessors are objects that hand Key over to this one, within an Application.
	Predecessors  []entry.Owner
	Contributions []Contribution
}

// Fate is what happens to an entry that its owner no longer wants.
type Fate int

// The fates of a leftover entry.
const (
	Delete Fate = iota
	// Unmark leaves the entry in Consul without an owner.
	Unmark
	// HandOver leaves it as it is until another object takes it.
	HandOver
)

// Rival is another object's claim on the same entry.
type Rival struct {
	Owner entry.Owner
	// Senior is set if it wins while neither owns the entry.
	Senior bool
}

// Equal reports whether two claims ask for the same.
func (c *Claim) Equal(other *Claim) bool {
	return c.Owner == other.Owner && c.Key == other.Key && c.Entry.Equal(other.Entry) && c.Adopt == other.Adopt &&
		c.Leftovers == other.Leftovers && slices.Equal(c.Rivals, other.Rivals) &&
		slices.Equal(c.Predecessors, other.Predecessors) &&
		slices.EqualFunc(c.Contributions, other.Contributions, Contribution.equal)
}

// Outcome is how things stand, for a status.
type Outcome struct {
	Reason  v1beta1.Reason
	Message string
}

// Synced is the outcome when Consul holds what is claimed.
var Synced = Outcome{Reason: v1beta1.ReasonSynced}

// OK reports whether nothing stands in the way.
func (o Outcome) OK() bool { return o.Reason == v1beta1.ReasonSynced }

// Because returns an outcome with a formatted message.
func Because(reason v1beta1.Reason, format string, args ...any) Outcome {
	return Outcome{reason, fmt.Sprintf(format, args...)}
}

// Owns reports whether a stored entry is the claimant's. With held, it is known to have been; it then stays so
// if an edit drops its mark, or a restore brings back that of an object which no longer claims it.
func (c *Claim) Owns(stored *entry.Entry, held bool) bool {
	owner := stored.Owner()
	return c.MayRemove(stored, held) || held && owner.Installation == c.Owner.Installation && !c.hasRival(owner)
}

// MayRemove is stricter than Owns: an entry with another object's mark is never removed.
func (c *Claim) MayRemove(stored *entry.Entry, held bool) bool {
	return stored.Owner() == c.Owner || held && stored.Owner() == entry.Owner{}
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
		return Because(v1beta1.ReasonNotOwned, "%s belongs to another Lictor installation (%s), and is never adopted from there",
			stored, stored.Meta[entry.OwnerMeta])
	case c.Adopt == v1beta1.AdoptOverwrite, c.Adopt == v1beta1.AdoptIfEqual && stored.Equal(declared):
		return Synced
	case stored.Equal(declared):
		return Because(v1beta1.ReasonNotOwned, "%s %s and equals this one: set spec.adopt to IfEqual to take it over",
			stored, origin(stored))
	}
	return Because(v1beta1.ReasonNotOwned, "%s %s and differs: %s. Set spec.adopt to Overwrite to replace it",
		stored, origin(stored), entry.Summarize(entry.Diff(stored, declared)))
}

func origin(stored *entry.Entry) string {
	switch owner := stored.Owner(); {
	case owner != entry.Owner{}:
		return fmt.Sprintf("was left in Consul by %s/%s", owner.Namespace, owner.Name)
	case stored.FromConsulK8s():
		return "was written to Consul by consul-k8s"
	}
	return "was written to Consul by someone else"
}

// Held returns the outcome of a change that has to wait for other entries.
func Held(verdict graph.Verdict) Outcome {
	if len(verdict.Needs) > 0 {
		return Outcome{v1beta1.ReasonWaitingForDependency, verdict.String()}
	}
	return Outcome{v1beta1.ReasonBlockedByDependent, verdict.String()}
}
