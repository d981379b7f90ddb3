package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
)

// Shared intentions that are restored from a backup find sources in their entry whose contributors have yet to be
// restored. Nothing shows that anyone took those back, so they stay until an object names them or they are dropped.

// Sharing is what an owner that takes contributions knows of such sources, by SourceID.
type Sharing struct {
	// Unclaimed are in its record, and Dropped are those that the user has given up.
	Unclaimed, Dropped []string
}

func (s *Sharing) equal(other *Sharing) bool {
	if s == nil || other == nil {
		return s == other
	}
	return slices.Equal(s.Unclaimed, other.Unclaimed) && slices.Equal(s.Dropped, other.Dropped)
}

// Unclaimed returns, as a frozen contribution, the sources of stored that stay although no object declares them.
// found lists those that an earlier attempt kept. For held, see Owns: once it is set, a new source is drift.
func (c *Claim) Unclaimed(stored *entry.Entry, held bool, found []string) Contribution {
	var kept Contribution
	if c.Sharing == nil || stored == nil {
		return kept
	}
	restored := !held && stored.Owner() == c.Owner
	known := sets.New(found...).Insert(c.Sharing.Unclaimed...)
	if !restored && len(known) == 0 {
		return kept
	}
	named, dropped := sets.New[string](), sets.New(c.Sharing.Dropped...)
	merged, _ := Merge(c.Entry, c.Contributions, stored)
	for _, source := range sourcesOf(merged) {
		named.Insert(sourceKey(source))
	}
	for _, source := range sourcesOf(stored) {
		id := entry.SourceID(&source)
		if (restored || known.Has(id)) && source.Name != entry.Wildcard && !named.Has(sourceKey(source)) && !dropped.Has(id) {
			kept.Kept = append(kept.Kept, id)
		}
	}
	slices.Sort(kept.Kept)
	return kept
}

// MergeWith is Merge of the claim's entry, with unclaimed sources after all others.
func (c *Claim) MergeWith(parts []Contribution, unclaimed Contribution, stored *entry.Entry) *entry.Entry {
	if len(unclaimed.Kept) > 0 {
		parts = append(slices.Clip(parts), unclaimed)
	}
	merged, _ := Merge(c.Entry, parts, stored)
	return merged
}
