package inventory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lictor.dev/lictor/internal/cli/importer"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Holdings is all that a Consul holds.
type Holdings struct {
	// Hidden lists the kinds of which the token sees only some entries.
	Hidden []string
	// unread lists the kinds, other than config entries, that it has no right to.
	unread []string

	entries *graph.Set
	items   []consul.Item
	consul  *reach.Consul
}

// ReadConsul lists every kind, and calls begin before each.
func ReadConsul(ctx context.Context, c *reach.Consul, begin func(kind string)) (*Holdings, error) {
	h := &Holdings{entries: graph.NewSet(c.Namespaced()), consul: c}
	for _, kind := range importer.Listed(kinds.All()) {
		begin(kind.ConsulKind)
		listing, unread, err := importer.List(ctx, c.Client, kind)
		if err != nil {
			return nil, err
		}
		if unread {
			h.unread = append(h.unread, kind.ConsulKind)
		}
		if listing.Filtered {
			h.Hidden = append(h.Hidden, kind.ConsulKind)
		}
		slices.SortFunc(listing.Items, func(a, b consul.Item) int { return a.Key.Compare(b.Key) })
		for _, item := range listing.Items {
			if e, err := item.Entry(); err == nil {
				h.entries.Put(e)
			} else if !errors.Is(err, entry.ErrUnknownKind) {
				return nil, fmt.Errorf("%s: %w", item.Key, err)
			}
		}
		h.items = append(h.items, listing.Items...)
	}
	return h, importer.CheckSight(ctx, c.API())
}
