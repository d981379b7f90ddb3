package inventory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/cli/importer"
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
	// store is as in a ConsulCluster's status, or empty if it is not known.
	store string
}

// ReadConsul lists every kind, and calls begin before each. config has only the address and partition of connection.
func ReadConsul(ctx context.Context, connection *api.Client, config consul.Config, namespaced bool, begin func(kind string)) (*Holdings, error) {
	h := &Holdings{entries: graph.NewSet(namespaced)}
	reader := consul.Wrap(connection, namespaced)
	for _, kind := range importer.Listed(kinds.All()) {
		begin(kind.ConsulKind)
		listing, unread, err := importer.List(ctx, reader, kind)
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
	// Without a trust domain the store is the address, which the operator may spell otherwise.
	if identity, err := reader.Identify(ctx); err == nil && identity.TrustDomain != "" {
		h.store = identity.ConsulID(config)
	}
	return h, importer.CheckSight(ctx, connection)
}
