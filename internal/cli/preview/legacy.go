package preview

import (
	"slices"
	"strings"

	"lictor.dev/lictor/internal/mesh/entry"
)

// legacyDifferences returns the IDs and metadata of legacy intentions, which Consul drops with any write of their entry.
func legacyDifferences(stored *entry.Entry) (ended []entry.Difference) {
	if stored != nil {
		for _, value := range stored.Legacy {
			ended = append(ended, entry.Difference{Path: value.Path, Stored: value.Text})
		}
	}
	return ended
}

// EndsLegacy reports whether the change writes over legacy intentions.
func (c *Change) EndsLegacy() bool {
	return c.Action != Delete && slices.ContainsFunc(c.Fields, func(d entry.Difference) bool { return strings.HasSuffix(d.Path, "].legacyID") })
}
