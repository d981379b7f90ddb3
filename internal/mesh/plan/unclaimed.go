package plan

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// An owner that is restored from a backup finds sources or services in its entry whose contributors have yet to be
// restored. Nothing shows that anyone took those back, so they stay until an object names them or they are dropped.
// The entry's Meta tells them from the owner's own, which go if it no longer declares them.

// Sharing is what an owner that takes contributions knows of such sources, by ID.
type Sharing struct {
	// Unclaimed are in its record, and Dropped are those that the user has given up.
	Unclaimed, Dropped []string
	// Orphans is set if the entry will outlast the object, which may then be made again.
	Orphans bool
	// Deleters has the user who deleted each contributor that is on its way out. It counts in no comparison.
	Deleters map[entry.Owner]string
}

func (s *Sharing) equal(other *Sharing) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.Orphans == other.Orphans && slices.Equal(s.Unclaimed, other.Unclaimed) && slices.Equal(s.Dropped, other.Dropped)
}

// Unclaimed returns, as a frozen contribution, the sources of stored that stay although no object declares them.
// found lists those that an earlier attempt kept. For recorded, see Owns: once it is set, a new source is drift.
func (c *Claim) Unclaimed(stored *entry.Entry, recorded bool, found []string) Contribution {
	var kept Contribution
	if c.Sharing == nil || stored == nil {
		return kept
	}
	restored := !recorded && stored.Owner() == c.Owner
	known := sets.New(found...).Insert(c.Sharing.Unclaimed...)
	if !restored && len(known) == 0 {
		return kept
	}
	named := sharing.ByKey(Merge(c.Entry, c.Contributions, stored).Entry)
	dropped := sets.New(c.Sharing.Dropped...)
	contributed := sharing.Noted(stored.Meta)
	for _, part := range sharing.PartsOf(stored) {
		_, declared := named[part.Key()]
		if !declared && (restored && contributed(part) || known.Has(part.ID)) && part.Name != entry.Wildcard && !dropped.Has(part.ID) {
			kept.Kept = append(kept.Kept, part.ID)
		}
	}
	slices.Sort(kept.Kept)
	return kept
}

// Meta returns the Meta with which the claimant writes an entry over stored, which may be nil.
func (c *Claim) Meta(stored, written *entry.Entry) map[string]string {
	var others map[string]string
	if stored != nil {
		others = stored.Meta
	}
	meta := entry.Mark(others, c.Owner)
	if c.Sharing != nil && written.Key == c.Key {
		maps.Copy(meta, sharing.Note(written, c.Entry))
	}
	return meta
}

// Marked reports whether a stored entry has all the Meta that the claimant would give it.
func (c *Claim) Marked(stored *entry.Entry) bool {
	if !stored.MarkedFor(c.Owner) {
		return false
	}
	// A note that is no longer needed is never worth a write of its own, and a missing one only if it is about to be needed.
	if c.Sharing == nil || !c.Sharing.Orphans && stored.Meta[entry.ContributedMeta] == "" {
		return true
	}
	return maps.Equal(stored.Meta, c.Meta(stored, stored))
}

// mergeWith is Merge of the claim's entry, with unclaimed sources after all others.
func (c *Claim) mergeWith(parts []Contribution, unclaimed Contribution, stored *entry.Entry) *entry.Entry {
	if c.Sharing == nil {
		return c.Entry
	}
	if len(unclaimed.Kept) > 0 {
		parts = append(slices.Clip(parts), unclaimed)
	}
	return Merge(c.Entry, parts, stored).Entry
}
