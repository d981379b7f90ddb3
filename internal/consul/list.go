package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Listing is all entries of one kind at one moment.
type Listing struct {
	Items []Item
	// Index is what to wait on for the next change.
	Index uint64
	// Filtered is set where the token may not read every entry, so that absence proves nothing.
	Filtered bool
	// Lacking is set if the server does not have the kind.
	Lacking bool
	// Unchanged is set on the listing that a watch was given, if nothing has been written since.
	Unchanged bool
}

// Headers returns the listing without the entries' bodies, to keep for comparison.
func (l Listing) Headers() Listing {
	l.Items = slices.Clone(l.Items)
	for i := range l.Items {
		l.Items[i].raw = ""
	}
	return l
}

// Same reports whether two listings show the same entries.
func (l Listing) Same(other Listing) bool {
	return l.Filtered == other.Filtered && slices.EqualFunc(l.Items, other.Items, func(a, b Item) bool {
		return a.Key == b.Key && a.ModifyIndex == b.ModifyIndex
	})
}

// Item is a listed entry. Its body is parsed only on demand, since most of a list is usually unchanged.
type Item struct {
	Key         entry.Key
	ModifyIndex uint64
	raw         string
	// parsed is set in place of raw outside ConfigAPI.
	parsed *entry.Entry
}

// Entry parses the item.
func (i Item) Entry() (*entry.Entry, error) {
	if i.parsed != nil {
		return i.parsed, nil
	}
	return entry.Decode([]byte(i.raw))
}

// Raw returns a config entry as Consul sent it, and any other in the same style.
func (i Item) Raw() (json.RawMessage, error) {
	if i.parsed != nil {
		return i.parsed.Encode(nil)
	}
	return json.RawMessage(i.raw), nil
}

// List returns the entries of a kind.
func (c *Client) List(ctx context.Context, kind *kinds.Kind) (Listing, error) {
	if c.backendOf(kind) != nil {
		return c.listStored(ctx, kind)
	}
	raw, meta, err := c.list(ctx, kind, api.QueryOptions{})
	if failure, ok := errors.AsType[*Error](err); ok && failure.lacking {
		return Listing{Lacking: true}, nil
	}
	if err != nil {
		return Listing{}, err
	}
	return parseListing(kind, raw, meta)
}

// listText is a json.RawMessage as a string, which gjson reads without another copy.
type listText string

func (t *listText) UnmarshalJSON(text []byte) error {
	*t = listText(text)
	return nil
}

func (c *Client) list(ctx context.Context, kind *kinds.Kind, options api.QueryOptions) (listText, *api.QueryMeta, error) {
	if c.namespaced && !kind.Global {
		options.Namespace = entry.Wildcard
	}
	options.Datacenter = c.datacenter()
	var raw listText
	meta, err := c.query(ctx, "/v1/config/"+kind.ConsulKind, &raw, options)
	return raw, meta, err
}

// parseListing takes JSON that the library has found valid. Decoding a long list again would delay the repair of drift.
func parseListing(kind *kinds.Kind, raw listText, meta *api.QueryMeta) (Listing, error) {
	listing, list := Listing{Index: meta.LastIndex, Filtered: meta.ResultsFilteredByACLs}, gjson.Parse(string(raw))
	if list.Type == gjson.Null {
		return listing, nil
	}
	if !list.IsArray() {
		return Listing{}, fmt.Errorf("the list of %s is not a JSON array", kind.ConsulKind)
	}
	for element := range list.Values() {
		if !element.IsObject() {
			return Listing{}, fmt.Errorf("item %d in the list of %s is not a JSON object", len(listing.Items), kind.ConsulKind)
		}
		// A key outlives the list, and must not keep all of it in memory.
		namespace, name := strings.Clone(element.Get("Namespace").Str), strings.Clone(element.Get("Name").Str)
		listing.Items = append(listing.Items, Item{
			Key: entry.NewKey(kind, namespace, cmp.Or(name, kind.FixedName)), ModifyIndex: element.Get("ModifyIndex").Uint(), raw: element.Raw,
		})
	}
	return listing, nil
}
