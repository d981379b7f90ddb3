package engine

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/panics"
)

const (
	// restPerEntry is about seven times what it takes Consul to list an entry. A watch rests that long for each entry of its
	// API after a change, which bounds the share of Consul's time that goes into looking for drift.
	restPerEntry = 500 * time.Microsecond
	// bulkRest is the least that it rests during a bulk change.
	bulkRest = time.Second
	// patience is how long a watch may fail in ways that pass by themselves before its kind counts as unreadable.
	patience = 30 * time.Second
)

// watch keeps one kind in the mirror up to date, by blocking queries. Each answer is compared with the mirror in full, so
// no write of Lictor's hides someone else's.
type watch struct {
	*worker
	kind  *kinds.Kind
	query consul.Query
	// highest is the greatest index that has been seen for the kind, in a listing or on an entry.
	highest atomic.Uint64
	// upgraded tells that the server has another version, and so may have a kind that it lacked.
	upgraded chan struct{}

	// The rest is used by one goroutine at a time. last is the last listing, without its items, or nil if there was none.
	last *consul.Listing
	// failures counts the reads that have failed since failingSince, with none that has not.
	failures     int
	failingSince time.Time
	// rest is how long to wait before the next read.
	rest time.Duration
}

func newWatch(w *worker, kind *kinds.Kind) *watch {
	keys := func() []entry.Key { return append(w.cluster.claimed(kind), w.buried(kind)...) }
	return &watch{worker: w, kind: kind, query: consul.Query{Kind: kind, Keys: keys}, upgraded: make(chan struct{}, 1)}
}

// follow reads the kind whenever it has changed, until the session ends.
func (w *watch) follow(ctx context.Context) error {
	for {
		select {
		case <-time.After(w.rest):
		case <-w.upgraded:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := w.read(ctx); err != nil {
			return err
		}
		if w.failures == 0 && w.rest > 0 && w.rest < bulkRest {
			w.rest -= w.cluster.outlastBulk(ctx, w.lane, bulkRest)
		}
	}
}

// read takes the next listing into the mirror, and sets the rest that is to follow. An error ends the session.
func (w *watch) read(ctx context.Context) error {
	err := panics.Catch("the list of "+w.kind.ConsulKind+" on cluster "+w.cluster.name, func() error { return w.readListing(ctx) })
	if err == nil {
		w.failures = 0
		return nil
	}
	if consul.ClassOf(err) == consul.Unavailable {
		// Only a probe can tell whether this is about the whole cluster.
		if err := w.probe(ctx); err != nil {
			return err
		}
	}
	if errors.Is(err, errWentBack) {
		w.last = nil
		w.rest = retryWatch.first
		return nil
	}
	return w.fail(ctx, err)
}

// errWentBack means that a kind's index is lower than one that was seen before, as after a restore.
var errWentBack = errors.New("the index has gone back")

func (w *watch) readListing(ctx context.Context) (err error) {
	before := w.highest.Load()
	var listing consul.Listing
	if w.last == nil {
		listing, err = w.backend.List(ctx, w.query)
	} else {
		listing, err = w.backend.Wait(ctx, w.query, *w.last)
	}
	switch {
	case err != nil:
		return err
	case listing.Index >= before || listing.Lacking:
	case w.last != nil:
		return errWentBack
	case w.api != kinds.ConfigAPI:
		// No config entry was restored, or the probe would have ended the session. So this is drift like any other.
		w.highest.CompareAndSwap(before, listing.Index)
	}
	if !listing.Unchanged || w.failures > 0 {
		if err := w.inTurn(ctx, func() error { return w.absorb(ctx, w.kind, listing, before) }); err != nil {
			return err
		}
	}

	listing.Items = nil
	w.last = &listing
	switch {
	case listing.Lacking:
		w.last = nil
		w.rest = retryUnsupported.first
	case listing.Unchanged:
		w.rest = 0
	default:
		w.rest = max(listing.Rest, restPerEntry*time.Duration(1+w.mirror.count(w.api)))
	}
	return nil
}

// fail backs off after a read has failed. If that goes on, the kind's objects are told, since their drift would go unnoticed.
func (w *watch) fail(ctx context.Context, err error) error {
	if w.failures == 0 {
		w.failingSince = time.Now()
	}
	w.rest = retryWatch.after(w.failures)
	w.failures++
	lasts := consul.ClassOf(err) != consul.Unavailable && w.failures > 1 || time.Since(w.failingSince) >= patience
	if w.last != nil && !lasts {
		return nil
	}
	return w.inTurn(ctx, func() error {
		if w.troubleWith(w.kind) == nil && w.api == kinds.ConfigAPI {
			slog.Warn("Cannot list a kind", "cluster", w.cluster.name, "kind", w.kind.ConsulKind, "error", err)
		}
		w.setReadable(w.kind, false, err)
		return nil
	})
}

// saw raises the highest index. Only the holder of the worker's turn calls it.
func (w *watch) saw(index uint64) { w.highest.Store(max(w.highest.Load(), index)) }
