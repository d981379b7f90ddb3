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
	// longList is the length from which a list is polled. From about there, hashing it once every longestWait costs Consul
	// as much as the polls do, and hashing it at each write costs more.
	longList = 100
	// pollsPerSecond is for all clusters together, so that a fleet costs no more than one cluster.
	pollsPerSecond = 40
	// restPerEntry is about seven times what it takes to list an entry, and so bounds the share of a bulk change that
	// goes into looking for drift.
	restPerEntry = 500 * time.Microsecond
)

// ownWrites tells the poller which changes of the index are the worker's own.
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
	rest := longestWait
	entries := 0
	for _, list := range l.lists {
		entries += len(list.Items)
	}
	moved := slices.ContainsFunc(l.lists, func(list listing) bool { return list.Index < index })
	filtered := slices.ContainsFunc(l.lists, func(list listing) bool { return list.Filtered })
	switch {
	case !moved && !filtered:
		return false
	case !moved:
	// What a token may read can change while the index stays, so a filtered list is still read now and then.
	case !own && !bulk:
		rest = 0
	case bulk || l.disturbed:
		// Lictor's own write hides anyone else's that came just before it. That is likely only in a bulk change, or after
		// drift.
		rest = max(shortestWait, restPerEntry*time.Duration(entries))
		l.disturbed = true
	}
	return time.Since(l.readAt) >= rest
}

// poll follows the kinds whose lists have grown too long to watch.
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
		pollErr := s.pollOnce(ctx, &long)
		if err := retries.after(ctx, pollErr); err != nil {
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
	own := s.writes.explain(index)
	bulk := s.cluster.currentBurst().bulk()
	due := long.due(index, own, bulk)
	if !due {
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
	long.readAt = time.Now()
	long.disturbed = !own || bulk
	return nil
}
