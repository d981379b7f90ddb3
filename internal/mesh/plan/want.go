package plan

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/record"
)

// freshFor is how long after Lictor made a link it counts as part of the same apply as defaults that arrive later.
// An older link may carry traffic.
const freshFor = 5 * time.Minute

// Want is what is to become of one entry.
type Want struct {
	Key entry.Key
	// Entry is nil for a removal.
	Entry *entry.Entry
	// Application is the namespace/name of the Application that declares or declared the entry, if one does.
	Application string
	// DeleteIfBlocking is set if that Application has dropped the entry. The entry is then deleted if it blocks another
	// want of the same Application.
	DeleteIfBlocking bool
	// MayUnlink is consent to take the entry's links out for a moment, and Consenter is the object that could give it.
	MayUnlink bool
	Consenter string
	// Fresh is set where Lictor has only just made the links or the export, so that an apply may still be under way.
	Fresh bool
	// Refused is set where Consul has refused the change, so that it is not expected soon.
	Refused bool
}

func (w Want) step() Step { return Step{Key: w.Key, Entry: w.Entry} }

// Situation is the state of one Consul, as far as a claim depends on it.
type Situation struct {
	Entries  graph.View
	ConsulID string
	// Recorded is the latest that is known of the claim's own entry.
	Recorded record.Item
	Now      time.Time
}

// HasEntry reports whether the claimant is known to have its entry in this Consul.
func (s Situation) HasEntry() bool { return s.Recorded.Current && s.Recorded.ConsulID == s.ConsulID }

// Merged returns the claim's entry as it is to be written, with these contributions.
func (c *Claim) Merged(in Situation, contributions []Contribution) *entry.Entry {
	stored := in.Entries.Get(c.Key)
	owned := c.OwnedEntry(stored, in.HasEntry())
	unclaimed := c.Unclaimed(owned, in.HasEntry(), in.Recorded.Unclaimed)
	return c.mergeWith(contributions, unclaimed, owned).Over(stored)
}

// Want returns what the claim wants at one of its keys, if it has the right to anything there.
func (c *Claim) Want(key entry.Key, in Situation, contributions []Contribution) (Want, bool) {
	stored := in.Entries.Get(key)
	want := Want{Key: key, Application: c.Application, MayUnlink: c.MayUnlink, Consenter: c.Consenter}
	leftover, isLeftover := c.Leftover(key)
	removable := isLeftover && !leftover.Transfer && !leftover.Unmark && c.MayRemove(stored, leftover.Item, in.ConsulID)
	want.DeleteIfBlocking = leftover.DeleteIfBlocking && (removable || stored == nil)
	if key != c.Key || c.Entry == nil {
		if want.DeleteIfBlocking {
			want.Entry = stored
		}
		return want, removable
	}

	want.Entry = c.Merged(in, contributions)
	want.Fresh = in.Recorded.Current && in.Now.Sub(in.Recorded.Linked.Time) < freshFor
	if stored != nil && !c.Owns(stored, in.HasEntry()) {
		// A link that has yet to be adopted is someone else's.
		want.MayUnlink = false
		want.Fresh = false
	}
	return want, c.MayWrite(stored, want.Entry, in.HasEntry()).OK()
}
