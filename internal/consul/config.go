package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"

	"github.com/hashicorp/consul/api"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const configPath = "/v1/config/"

// configEntries is the backend for config entries.
type configEntries struct{ *Client }

func (c configEntries) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	var raw json.RawMessage
	options := api.QueryOptions{Namespace: c.namespace(key), Datacenter: c.datacenter()}
	_, err := c.query(ctx, configPath+key.Kind.ConsulKind+"/"+key.Name, &raw, options)
	if failure, ok := errors.AsType[*Error](err); ok && failure.absent {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return entry.Decode(raw)
}

func (c configEntries) List(ctx context.Context, query Query) (Listing, error) {
	raw, meta, err := c.list(ctx, query.Kind, api.QueryOptions{})
	if failure, ok := errors.AsType[*Error](err); ok && failure.lacking {
		return Listing{Lacking: true}, nil
	}
	if err != nil {
		return Listing{}, err
	}
	return parseListing(query.Kind, raw, meta, newPace(longestWait))
}

func (c configEntries) Wait(ctx context.Context, query Query, last Listing) (Listing, error) {
	var raw listText
	var meta *api.QueryMeta
	err := last.block(func(options api.QueryOptions) (err error) {
		raw, meta, err = c.list(ctx, query.Kind, options)
		return err
	})
	switch {
	case err != nil:
		return Listing{}, err
	case meta.LastIndex != max(last.Index, 1) || meta.ResultsFilteredByACLs:
		return parseListing(query.Kind, raw, meta, last.pace)
	case last.Filtered:
		// What a token may read changes without the index.
		return c.List(ctx, query)
	}
	return Listing{Index: last.Index, Unchanged: true, pace: last.pace}, nil
}

func (c configEntries) Put(ctx context.Context, w Write) (*entry.Entry, error) {
	document, err := w.Entry.Encode(w.Meta)
	if err != nil {
		return nil, err
	}
	put := func(modifyIndex uint64) error {
		return c.compareAndSet(ctx, w.Entry.Key, func(options *api.WriteOptions) (bool, *api.WriteMeta, error) {
			return c.api.ConfigEntries().CAS(encoded{json: document}, modifyIndex, options)
		})
	}
	if w.Rehearsal {
		// Consul has no dry run, but it checks the entry and the token before it compares the index, and no entry has this one.
		if err := put(math.MaxInt64); !errors.Is(err, ErrChanged) {
			return nil, err
		}
		return nil, nil
	}
	if err := c.inNamespace(ctx, w.Entry.Key.Namespace, func() error { return put(w.ModifyIndex) }); err != nil {
		return nil, err
	}
	return c.Get(ctx, w.Entry.Key)
}

func (c configEntries) Delete(ctx context.Context, stored *entry.Entry) error {
	return c.compareAndSet(ctx, stored.Key, func(options *api.WriteOptions) (bool, *api.WriteMeta, error) {
		return c.api.ConfigEntries().DeleteCAS(stored.Key.Kind.ConsulKind, stored.Name, stored.ModifyIndex, options)
	})
}

func (c configEntries) compareAndSet(ctx context.Context, key entry.Key, do func(*api.WriteOptions) (bool, *api.WriteMeta, error)) error {
	return c.send(ctx, func(ctx context.Context) error {
		won, _, err := do((&api.WriteOptions{Namespace: c.namespace(key), Datacenter: c.datacenter()}).WithContext(ctx))
		if err == nil && !won {
			return ErrChanged
		}
		return err
	})
}

// encoded passes our own JSON through the library, whose structs would add keys that older servers refuse.
// The library only marshals an entry that it writes, so the embedded interface is never called.
type encoded struct {
	api.ConfigEntry
	json []byte
}

func (e encoded) MarshalJSON() ([]byte, error) { return e.json, nil }

// listText is a json.RawMessage as a string, which gjson reads without another copy.
type listText string

func (t *listText) UnmarshalJSON(text []byte) error {
	*t = listText(text)
	return nil
}

func (c configEntries) list(ctx context.Context, kind *kinds.Kind, options api.QueryOptions) (listText, *api.QueryMeta, error) {
	if c.config.Namespaced && !kind.Global {
		options.Namespace = entry.Wildcard
	}
	options.Datacenter = c.datacenter()
	var raw listText
	meta, err := c.query(ctx, configPath+kind.ConsulKind, &raw, options)
	return raw, meta, err
}

// parseListing takes JSON that the library has found valid. Decoding a long list again would delay the repair of drift.
func parseListing(kind *kinds.Kind, raw listText, meta *api.QueryMeta, pace *pace) (Listing, error) {
	listing := Listing{Index: meta.LastIndex, Filtered: meta.ResultsFilteredByACLs, pace: pace}
	list := gjson.Parse(string(raw))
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
		namespace := strings.Clone(element.Get("Namespace").Str)
		name := strings.Clone(element.Get("Name").Str)
		key := entry.NewKey(kind, namespace, cmp.Or(name, kind.FixedName))
		listing.Items = append(listing.Items, Item{Key: key, ModifyIndex: element.Get("ModifyIndex").Uint(), raw: element.Raw})
	}
	return listing, nil
}

// skipUnchanged empties the answer to a blocking query for config entries that ran out. Consul sends the whole list
// again, and the library would scan all of it before Wait could look at the index.
type skipUnchanged struct{ next http.RoundTripper }

func (s skipUnchanged) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := s.next.RoundTrip(request)
	index := request.URL.Query().Get("index")
	if err != nil || index == "" || !strings.Contains(request.URL.Path, configPath) || response.StatusCode != http.StatusOK ||
		response.Header.Get("X-Consul-Index") != index || response.Header.Get("X-Consul-Results-Filtered-By-ACLs") == "true" {
		return response, err
	}
	// Reading to the end keeps the connection open.
	_, err = io.Copy(io.Discard, response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(strings.NewReader("null"))
	response.ContentLength = -1
	return response, nil
}
