package engine

import (
	"context"
	"time"
)

// A list is dear to Consul: it hashes every entry, and does so again for each blocking query whenever any entry
// of any kind is written. So only short lists are watched (see poll), and in a bulk change a watch rests.
const (
	// longestWait is how long a blocking query lasts. Consul counts an abandoned one against its limit of 200
	// connections for each client until it ends, so a longer wait would let reconnecting lock us out.
	longestWait = 30 * time.Second
	// shortestWait is how long a rest lasts, and the query after it, since a query cannot be called off if more follow.
	shortestWait = 500 * time.Millisecond
	// A query that fails sooner than cutOffAfter did not fail for having blocked.
	cutOffAfter = 200 * time.Millisecond
)

// watch sends the worker each new listing of one kind, until that is long.
func (s *session) watch(ctx context.Context, last listing) error {
	retries := retries{session: s}
	for wait, longest := shortestWait, longestWait; len(last.Items) < longList; {
		asked := time.Now()
		list, err := s.client.Watch(ctx, last.kind, last.Listing, wait)
		blocked := time.Since(asked)
		if err := retries.after(ctx, err); err != nil {
			return err
		}
		if err != nil {
			// A proxy may cut off what blocks for long. Queries then stay well below that, and grow back slowly.
			if blocked > cutOffAfter {
				longest = min(longest, blocked/2)
				wait = min(wait, longest)
			}
			continue
		}
		longest = min(longest+longest/100, longestWait)
		if list.Index < last.Index {
			return errReplaced
		}
		// A restore wakes a query with the answer from before it, and an index that may now be far ahead.
		// Waiting on that would miss the restored state.
		if blocked < wait && list.Same(last.Listing) {
			if err := s.checkIndex(ctx, list.Index); err != nil {
				return err
			}
		}
		if !list.Unchanged {
			last.Listing = list.Headers()
			if err := s.pass(ctx, listing{last.kind, list}); err != nil {
				return err
			}
		}
		// A list that has grown long is handed over at once, or it would rest both here and there.
		if wait = min(4*wait, longest); len(last.Items) < longList && s.cluster.outlastBulk(ctx, shortestWait) {
			wait = min(shortestWait, longest)
		}
	}
	s.polling.Store(true)
	s.long <- last
	return nil
}

// pass gives the worker a listing.
func (s *session) pass(ctx context.Context, l listing) error {
	select {
	case s.listings <- l:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
