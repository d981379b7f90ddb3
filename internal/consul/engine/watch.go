package engine

import (
	"context"
	"time"
)

// A list is expensive for Consul: it hashes every entry, and does so again for each blocking query whenever any entry
// of any kind is written. So only short lists are watched (see poll), and during a bulk change a watch rests between
// queries.
const (
	// longestWait is how long a blocking query lasts. Consul counts an abandoned one against its limit of 200
	// connections for each client until it ends, so a longer wait would let reconnecting lock us out.
	longestWait = 30 * time.Second
	// shortestWait is how long a watch rests, and how long its next query blocks. That query is short because it cannot be
	// called off if more changes follow.
	shortestWait = 500 * time.Millisecond
	// cutOffAfter is how long a query must have blocked before its failure is blamed on the blocking.
	cutOffAfter = 200 * time.Millisecond
)

// watch sends the worker each new listing of one kind. Once the list is long, it leaves the kind to the poller.
func (s *session) watch(ctx context.Context, last listing) error {
	retries := retries{session: s}
	wait := shortestWait
	longest := longestWait
	for len(last.Items) < longList {
		asked := time.Now()
		list, err := s.client.Watch(ctx, last.kind, last.Listing, wait)
		blocked := time.Since(asked)
		if err := retries.after(ctx, err); err != nil {
			return err
		}
		if err != nil {
			// A proxy may cut off queries that block for long. So halve the limit, and let it grow back slowly.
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
		wait = min(4*wait, longest)
		if len(last.Items) >= longList {
			// Pass the list to the poller at once, or it would rest both here and there.
			break
		}
		rested := s.cluster.outlastBulk(ctx, shortestWait)
		if rested {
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
