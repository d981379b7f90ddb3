package engine

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// All config entries share one index, which costs next to nothing to read. So long lists are not watched: that index
// is polled, and they are read again when it has moved past Lictor's own last write.
const (
	// longList is the length from which hashing a list every longestWait, let alone at each write, costs Consul about
	// as much as the polls.
	longList = 100
	// pollsPerSecond is for all links together, so that a fleet costs no more than one cluster.
	pollsPerSecond = 40
	// restPerEntry is about seven times what it takes to list an entry, and so bounds the share of a bulk change that
	// goes into looking for drift.
	restPerEntry = 500 * time.Microsecond
)

// ownWrites is what the worker tells the poller.
type ownWrites struct {
	// underWay is set from before a write until index covers it.
	underWay atomic.Bool
	index    atomic.Uint64
}

func (w *ownWrites) saw(index uint64) { w.index.Store(max(w.index.Load(), index)) }

// explain reports whether an index may be that of Lictor's last write.
func (w *ownWrites) explain(index uint64) bool { return w.underWay.Load() || index <= w.index.Load() }

// longLists are the kinds that a session polls for, as last read.
type longLists struct {
	lists  []listing
	readAt time.Time
	// disturbed is set from a bulk change or someone else's write until the lists have been read after it.
	disturbed bool
}

// due reports whether to read the lists again, given Consul's index and whether Lictor's own writes explain it.
func (l *longLists) due(index uint64, own, bulk bool) bool {
	rest, entries := longestWait, 0
	for _, list := range l.lists {
		entries += len(list.Items)
	}
	switch moved := slices.ContainsFunc(l.lists, func(list listing) bool { return list.Index < index }); {
	// What a token may read changes without the index.
	case !moved && !slices.ContainsFunc(l.lists, func(list listing) bool { return list.Filtered }):
		return false
	case !moved:
	case !own && !bulk:
		rest = 0
	// A write of Lictor's hides any that came just before it. That is likely only among many, or after drift.
	case bulk || l.disturbed:
		rest, l.disturbed = max(shortestWait, restPerEntry*time.Duration(entries)), true
	}
	return time.Since(l.readAt) >= rest
}

// poll follows the kinds that their watches have handed over.
func (s *session) poll(ctx context.Context) error {
	long := longLists{readAt: time.Now()}
	retries := retries{session: s}
	for {
		if len(long.lists) == 0 || len(s.long) > 0 {
			select {
			case list := <-s.long:
				long.lists = append(long.lists, list)
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := retries.after(ctx, s.pollOnce(ctx, &long)); err != nil {
			return err
		}
	}
}

func (s *session) pollOnce(ctx context.Context, long *longLists) error {
	if err := s.cluster.pool.polls.Wait(ctx); err != nil {
		return err
	}
	highest := s.highest.Load()
	index, err := s.client.Index(ctx)
	if err != nil {
		return err
	}
	if index < highest {
		return errReplaced
	}
	own, bulk := s.writes.explain(index), s.cluster.currentBurst().bulk()
	if !long.due(index, own, bulk) {
		return nil
	}
	var group errgroup.Group
	for i, last := range long.lists {
		group.Go(func() error {
			list, err := s.client.List(ctx, last.kind)
			if err != nil {
				return err
			}
			long.lists[i].Listing = list.Headers()
			return s.pass(ctx, listing{last.kind, list})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	long.readAt, long.disturbed = time.Now(), !own || bulk
	return nil
}
