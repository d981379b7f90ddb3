package consul

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// Watch is like List, but blocks for up to wait until the entries have changed since last.
func (c *Client) Watch(ctx context.Context, kind *kinds.Kind, last Listing, wait time.Duration) (Listing, error) {
	index := max(last.Index, 1)
	raw, meta, err := c.list(ctx, kind, api.QueryOptions{WaitIndex: index, WaitTime: wait})
	switch {
	case err != nil:
		return Listing{}, err
	case meta.LastIndex != index || meta.ResultsFilteredByACLs:
		return parseListing(kind, raw, meta)
	case last.Filtered:
		// What a token may read changes without the index.
		return c.List(ctx, kind)
	}
	last.Unchanged = true
	return last, nil
}

// Index returns the index of the last write to any config entry. All kinds share one, and this list is the shortest.
func (c *Client) Index(ctx context.Context) (uint64, error) {
	// Asking for anything after the first index spares the leader the round of heartbeats that a consistent read takes.
	_, meta, err := c.list(ctx, kinds.ProxyDefaults, api.QueryOptions{WaitIndex: 1, WaitTime: time.Millisecond})
	if err != nil {
		return 0, err
	}
	return meta.LastIndex, nil
}

// skipUnchanged empties the answer to a blocking query that ran out. Consul sends the whole list again, and the
// library would scan all of it before Watch could look at the index.
type skipUnchanged struct{ next http.RoundTripper }

func (s skipUnchanged) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := s.next.RoundTrip(request)
	index := request.URL.Query().Get("index")
	if err != nil || index == "" || response.StatusCode != http.StatusOK ||
		response.Header.Get("X-Consul-Index") != index || response.Header.Get("X-Consul-Results-Filtered-By-ACLs") == "true" {
		return response, err
	}
	// Reading to the end keeps the connection open.
	_, err = io.Copy(io.Discard, response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body, response.ContentLength = io.NopCloser(strings.NewReader("null")), -1
	return response, nil
}
