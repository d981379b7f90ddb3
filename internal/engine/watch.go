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
	// Each answer is a whole list, and each of our own writes causes one. So after those a watch rests, in
	// proportion to the list's length, but never so long that drift could last a second.
	restPerEntry = 2 * time.Millisecond
	shortestRest = 5 * time.Millisecond
	longestRest  = 700 * time.Millisecond
	// flood is how many of our own writes, within one query, call for the rest.
	flood = 3

	probeEvery   = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// watch sends the worker each new listing of one kind.
func (s *session) watch(ctx context.Context, last listing) error {
	index, writes := last.Index, s.writes.Load()
	for {
		asked := time.Now()
		list, err := s.client.List(ctx, last.kind, index, watchWait)
		if err != nil {
			return err
		}
		if list.Index < last.Index {
			return errReplaced
		}
		unchanged := list.Filtered == last.Filtered && slices.EqualFunc(list.Items, last.Items, func(a, b consul.Item) bool {
			return a.Key == b.Key && a.ModifyIndex == b.ModifyIndex
		})
		// A restore wakes a query with the answer from before it, and an index that may now be far ahead.
		// Waiting on that would miss the restored state, so after an early answer with no news, ask without waiting.
		if unchanged && index != 0 && time.Since(asked) < watchWait {
			index = 0
			continue
		}
		select {
		case s.listings <- listing{last.kind, list}:
		case <-ctx.Done():
			return ctx.Err()
		}
		last.Listing, index = list.Headers(), max(list.Index, 1)

		rest, now := shortestRest, s.writes.Load()
		if now-writes >= flood {
			rest = min(max(time.Duration(len(list.Items))*restPerEntry, 10*shortestRest), longestRest)
		}
		writes = now
		if err := sleep(ctx, rest); err != nil {
			return err
		}
	}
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
	// All kinds share one index, and this one has at most one entry to send.
	list, err := s.client.List(ctx, kinds.ProxyDefaults, 0, 0)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnresponsive, err)
	}
	if identity != s.identity || list.Index < highest {
		return errReplaced
	}
	return nil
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
