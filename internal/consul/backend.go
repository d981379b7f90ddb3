package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// backend shows what one of Consul's other APIs holds as entries.
type backend interface {
	// read returns the entries of a kind. Given keys, it may leave out the others.
	read(ctx context.Context, kind *kinds.Kind, keys []entry.Key) ([]*entry.Entry, error)
	// put and remove get what read has just returned. These APIs have no compare-and-set, so that is the nearest to one.
	put(ctx context.Context, e *entry.Entry, by writer, stored *entry.Entry) error
	remove(ctx context.Context, stored *entry.Entry) error
}

// writer is the object for which an entry is written.
type writer struct {
	mark     string
	replaced []entry.Owner
}

// answersFor reports whether a mark is the writer's, or that of an object which it replaces.
func (w writer) answersFor(mark string) bool {
	return mark == w.mark || slices.Contains(w.replaced, entry.ParseOwner(mark))
}

// backendOf returns nil for config entries.
func (c *Client) backendOf(kind *kinds.Kind) backend {
	switch kind.API {
	case kinds.ACLAPI:
		return c.acl
	case kinds.PeeringAPI:
		return peerings{c}
	case kinds.CatalogAPI:
		return catalog{c}
	default:
		return nil
	}
}

// Read returns the entries of a kind outside ConfigAPI: at least those at keys, or with none all.
func (c *Client) Read(ctx context.Context, kind *kinds.Kind, keys ...entry.Key) ([]*entry.Entry, error) {
	return c.backendOf(kind).read(ctx, kind, keys)
}

func (c *Client) readOne(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	entries, err := c.Read(ctx, key.Kind, key)
	if i := slices.IndexFunc(entries, func(e *entry.Entry) bool { return e.Key == key }); i >= 0 {
		return entries[i], nil
	}
	return nil, err
}

// listStored is List outside ConfigAPI.
func (c *Client) listStored(ctx context.Context, kind *kinds.Kind) (Listing, error) {
	entries, err := c.Read(ctx, kind)
	if failure, ok := errors.AsType[*Error](err); ok && failure.lacking {
		return Listing{Lacking: true}, nil
	}
	var listing Listing
	for _, e := range entries {
		listing.Items = append(listing.Items, Item{Key: e.Key, ModifyIndex: e.ModifyIndex, parsed: e})
	}
	return listing, err
}

// ifUnchanged runs a write with what is at key now, unless that no longer has modifyIndex.
func (c *Client) ifUnchanged(ctx context.Context, key entry.Key, modifyIndex uint64, write func(context.Context, *entry.Entry) error) error {
	stored, err := c.readOne(ctx, key)
	switch {
	case err != nil:
		return err
	case cmp.Or(stored, &entry.Entry{}).ModifyIndex != modifyIndex:
		return ErrChanged
	case stored.Protected() != "":
		return refusal("%s %s, so Lictor never changes it", stored, stored.Protected())
	}
	return c.send(ctx, func(ctx context.Context) error { return write(ctx, stored) })
}

// refusal is Lictor's own, for what Consul would allow. Its cause may end without any watch noticing.
func refusal(format string, args ...any) error {
	return &Error{Class: Denied, Message: fmt.Sprintf(format, args...)}
}

// changeFeeds has the query that blocks until a kind may have changed, and for how long. The catalog's does not tell of
// nodes and checks, and no index moves with a peering's state.
var changeFeeds = map[*kinds.Kind]struct {
	path string
	wait time.Duration
}{
	kinds.ACLPolicy: {"/v1/acl/policies", 30 * time.Second}, kinds.ACLRole: {"/v1/acl/roles", 30 * time.Second},
	kinds.ACLBindingRule: {"/v1/acl/binding-rules", 30 * time.Second}, kinds.ACLToken: {"/v1/acl/tokens", 30 * time.Second},
	kinds.PeeringAcceptor: {"/v1/peerings", 2 * time.Second},
	kinds.Registration:    {"/v1/catalog/services", 5 * time.Second},
}

// Feeds returns the kinds to Await in order to hear of every change in an API.
func Feeds(in kinds.API) []*kinds.Kind {
	return slices.DeleteFunc(kinds.In(in), func(kind *kinds.Kind) bool { return changeFeeds[kind].path == "" })
}

// Await returns once a kind is worth reading again, with the index to give next time. With zero it returns at once.
func (c *Client) Await(ctx context.Context, kind *kinds.Kind, index uint64) (uint64, error) {
	feed := changeFeeds[kind]
	options := api.QueryOptions{WaitIndex: index, WaitTime: feed.wait}
	if kind.API == kinds.ACLAPI {
		var err error
		if ctx, err = c.acl.authorized(ctx); err != nil {
			return 0, err
		}
		options.Datacenter = c.acl.datacenter(kind)
	}
	var raw json.RawMessage
	meta, err := c.query(ctx, feed.path, &raw, options)
	if err != nil {
		return 0, err
	}
	return max(meta.LastIndex, 1), nil
}

// ask reads a whole answer. One that ACLs have filtered is an error, since it would make things look deleted.
func ask[T any](ctx context.Context, c *Client, path string, options api.QueryOptions) (answer T, err error) {
	var raw json.RawMessage
	meta, err := c.query(ctx, path, &raw, options)
	if err != nil {
		return answer, err
	}
	if meta.ResultsFilteredByACLs {
		return answer, &Error{Class: Denied, Status: http.StatusForbidden, Message: "Consul hides a part of " + path + " from the token"}
	}
	if err := json.Unmarshal(raw, &answer); err != nil {
		return answer, fmt.Errorf("reading %s: %w", path, err)
	}
	return answer, nil
}

// asRead completes an entry that was read.
func asRead(e *entry.Entry, mark string, modifyIndex uint64, live entry.Live) *entry.Entry {
	if e.ModifyIndex, e.Live = modifyIndex, &live; mark != "" {
		e.Meta = map[string]string{entry.OwnerMeta: mark, entry.SourceMeta: "kubernetes"}
	}
	return e
}
