package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// sharedAuthors returns who asked for a write of a shared entry: those whose part is new to Consul, or has gone.
func (a *attempt) sharedAuthors(parts []plan.Contribution, stored, merged *entry.Entry) (authors []plan.Author) {
	before := sharing.ByKey(stored)
	after := sharing.ByKey(merged)
	gone := maps.Clone(a.contributed)
	for _, c := range parts {
		last, known := gone[c.From]
		delete(gone, c.From)
		if c.Entry == nil {
			continue
		}
		edited := known && last.Digest != c.Entry.Digest
		newToConsul := func(part sharing.Part) bool {
			part = part.Within(c.Grants)
			return part.Same(after[part.Key()]) && !part.Same(before[part.Key()])
		}
		if edited || slices.ContainsFunc(sharing.PartsOf(c.Entry), newToConsul) {
			authors = append(authors, c.Author)
		}
	}
	if a.own != a.claim.Entry.Digest {
		return append([]plan.Author{a.claim.Author}, authors...)
	}
	for _, from := range slices.SortedFunc(maps.Keys(gone), func(x, y entry.Owner) int { return cmp.Compare(x.String(), y.String()) }) {
		withdrawal := plan.Author{Through: fmt.Sprintf("the withdrawal of contribution %s/%s", from.Namespace, from.Name)}
		if a.claim.Sharing != nil {
			withdrawal.User = a.claim.Sharing.Deleters[from]
		}
		authors = append(authors, withdrawal)
	}
	if len(authors) == 0 {
		return []plan.Author{{Through: "a change of consent or of a contribution"}}
	}
	return authors
}
