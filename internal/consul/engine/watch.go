package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// A list is dear to Consul: it hashes every entry, and does so again for each blocking query whenever any entry
// of any kind is written. So in a bulk change a watch rests rather than blocks.
const (
	// longestWait is how long a blocking query lasts. Consul counts an abandoned one against its limit of 200
	// connections for each client until it ends, so a longer wait would let reconnecting lock us out.
	longestWait = 30 * time.Second
	// shortestWait is for the query after a rest, since a query cannot be called off if more follow.
	shortestWait = 500 * time.Millisecond

	// A query that fails sooner than cutOffAfter did not fail for having blocked. After watchTries failures in a
	// row, a watch ends the session.
	cutOffAfter = 200 * time.Millisecond
	watchTries  = 5

	// A rest lasts shortestWait, or restPerEntry for each entry of a long list, so that a bulk change takes linear time.
	restPerEntry = 10 * time.Millisecond

	// probeEvery and probeTimeout add up to how long a server that hangs goes unnoticed.
	probeEvery   = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// watch sends the worker each new listing of one kind.
func (s *session) watch(ctx context.Context, last listing) error {
	for wait, longest, failures := shortestWait, longestWait, 0; ; {
		asked := time.Now()
		list, err := s.client.Watch(ctx, last.kind, last.Listing, wait)
		if err != nil {
			// A proxy may cut off what blocks for long. Queries then stay well below that, and grow back slowly.
			if blocked := time.Since(asked); blocked > cutOffAfter {
				longest = min(longest, blocked/2)
				wait = min(wait, longest)
			}
			if failures++; failures > watchTries || ctx.Err() != nil {
				return err
			}
			if err := cmp.Or(sleep(ctx, jitter(soon.after(failures-1))), s.probe(ctx)); err != nil {
				return err
			}
			continue
		}
		failures, longest = 0, min(longest+longest/100, longestWait)
		if list.Index < last.Index {
			return errReplaced
		}
		// A restore wakes a query with the answer from before it, and an index that may now be far ahead.
		// Waiting on that would miss the restored state.
		if time.Since(asked) < wait && list.Same(last.Listing) {
			if err := s.checkIndex(ctx, list.Index); err != nil {
				return err
			}
		}
		if !list.Unchanged {
			last.Listing = list.Headers()
			select {
			case s.listings <- listing{last.kind, list}:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if wait = min(4*wait, longest); s.link.outlastBulk(ctx, max(shortestWait, restPerEntry*time.Duration(len(last.Items)))) {
			wait = min(shortestWait, longest)
		}
	}
}

// checkIndex fails if Consul's index has gone back. All kinds share one, and this list is the shortest.
func (s *session) checkIndex(ctx context.Context, seen uint64) error {
	list, err := s.client.List(ctx, kinds.ProxyDefaults)
	if err == nil && list.Index < seen {
		return errReplaced
	}
	return err
}

// probeOften notices what a blocking query cannot: a server that hangs, a revoked token, another cluster
// behind the address, or a restore between two queries.
func (s *session) probeOften(ctx context.Context) error {
	for {
		if err := sleep(ctx, probeEvery); err != nil {
			return err
		}
		if err := s.probe(ctx); err != nil {
			return err
		}
	}
}

func (s *session) probe(ctx context.Context) error {
	highest := s.highest.Load()
	identity, err := s.identify(ctx)
	if failure, ok := errors.AsType[*consul.Error](err); ok && failure.TimedOut && time.Since(s.client.Heard()) < probeTimeout/2 {
		// A long list is filling a slow link.
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnresponsive, err)
	}
	if identity != s.identity {
		return errReplaced
	}
	return s.checkIndex(ctx, highest)
}

func (s *session) identify(ctx context.Context) (consul.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return consul.Identify(ctx, s.client, s.config)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
