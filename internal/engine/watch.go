package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kinds"
)

const (
	// watchWait is how long a blocking query lasts. Consul counts an abandoned one against its limit of 200
	// connections for each client until it ends, so a longer wait would let reconnecting lock us out.
	watchWait = 30 * time.Second
	// Each answer is a whole list, and each of our own writes causes one. So a watch rests while those keep
	// coming, but never so long that drift could last a second.
	shortestRest = 5 * time.Millisecond
	restStep     = 150 * time.Millisecond
	longestRest  = 600 * time.Millisecond

	probeEvery   = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// watch sends the worker each new listing of one kind.
func (s *session) watch(ctx context.Context, last listing) error {
	for {
		asked, writes := time.Now(), s.writes.Load()
		list, err := s.client.List(ctx, last.kind, max(last.Index, 1), watchWait)
		if err != nil {
			return err
		}
		news := list.Filtered != last.Filtered || !slices.EqualFunc(list.Items, last.Items, func(a, b consul.Item) bool {
			return a.Key == b.Key && a.ModifyIndex == b.ModifyIndex
		})
		if list.Index < last.Index {
			return errReplaced
		}
		// A restore wakes a query with the answer from before it, and an index that may now be far ahead.
		// Waiting on that would miss the restored state.
		if !news && time.Since(asked) < watchWait {
			if err := s.checkIndex(ctx, list.Index); err != nil {
				return err
			}
		}
		last.Listing = list.Headers()
		select {
		case s.listings <- listing{last.kind, list}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := s.rest(ctx, writes); err != nil {
			return err
		}
	}
}

// rest waits until our own writes pause. seen is their count when the last query began.
func (s *session) rest(ctx context.Context, seen uint64) error {
	for began := time.Now(); s.writes.Load() != seen && time.Since(began) < longestRest; {
		seen = s.writes.Load()
		if err := sleep(ctx, restStep); err != nil {
			return err
		}
	}
	return sleep(ctx, shortestRest)
}

// checkIndex fails if Consul's index has gone back. All kinds share one, and this list is the shortest.
func (s *session) checkIndex(ctx context.Context, seen uint64) error {
	list, err := s.client.List(ctx, kinds.ProxyDefaults, 0, 0)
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
