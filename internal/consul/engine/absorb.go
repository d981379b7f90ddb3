package engine

import (
	"cmp"
	"context"
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// absorb updates the mirror from a listing, which may be older than the worker's own latest writes. before is the kind's
// highest index when the listing was asked for.
func (w *worker) absorb(ctx context.Context, kind *kinds.Kind, listing consul.Listing, before uint64) error {
	if !listing.Unchanged {
		w.watches[kind].saw(listing.Index)
		w.partial[kind] = listing.Filtered || listing.Sparse
		doubtful, err := w.takeListed(kind, listing, max(listing.Index, before))
		if err != nil {
			return err
		}
		if err := w.settleDoubts(ctx, doubtful, listing.Sparse); err != nil {
			return err
		}
	}
	w.setReadable(kind, listing.Lacking, nil)
	return nil
}

// takeListed puts a listing's entries in the mirror, and returns the keys for which the listing cannot be trusted. What the
// mirror has from after asOf is newer than the listing.
func (w *worker) takeListed(kind *kinds.Kind, listing consul.Listing, asOf uint64) (doubtful []entry.Key, _ error) {
	listed := make(sets.Set[entry.Key], len(listing.Items))
	for _, item := range listing.Items {
		listed.Insert(item.Key)
		known := w.mirror.Get(item.Key)
		switch {
		case w.deleted.Has(item.Key), w.doubted.Has(item.Key):
			doubtful = append(doubtful, item.Key)
		case known.Index() > asOf, item.Shows(known):
		default:
			e, err := item.Entry()
			if err != nil {
				return nil, err
			}
			w.learn(item.Key, e, nil)
		}
	}
	maps.DeleteFunc(w.deleted, func(key entry.Key, _ sets.Empty) bool { return key.Kind == kind && !listed.Has(key) })
	if listing.Lacking {
		return nil, nil
	}
	// A list leaves out what the token may not read, and a new leader's may be incomplete.
	for _, known := range w.mirror.unsorted(kind) {
		if !listed.Has(known.Key) && known.ModifyIndex <= asOf {
			doubtful = append(doubtful, known.Key)
		}
	}
	return doubtful, nil
}

// settleDoubts has a consistent read decide about each key. Where that fails, a job that claims the key reports the failure
// and tries again. It returns a failure that nothing else would try again.
func (w *worker) settleDoubts(ctx context.Context, keys []entry.Key, sparse bool) (failure error) {
	// The list grows meanwhile.
	for i := 0; i < len(keys); i++ {
		key := keys[i]
		claimed := w.cluster.isClaimed(key)
		if sparse && !claimed {
			w.learn(key, nil, nil)
			continue
		}
		known := w.mirror.Get(key)
		stored, err := w.refresh(ctx, key, nil)
		if err != nil && !w.doubted.Has(key) {
			w.doubted.Insert(key)
			w.cluster.wakeFor(key, nil)
		}
		if err != nil && !claimed && consul.ClassOf(err) != consul.Denied {
			failure = cmp.Or(failure, err)
		}
		if err == nil && known != nil && stored == nil && known.Live != nil {
			// Consul drops the links to what has gone without moving an index, so no watch would show that.
			keys = append(keys, w.referrers(key)...)
		}
	}
	return failure
}

// referrers returns the entries of the worker's own API that name the one at key.
func (w *worker) referrers(key entry.Key) (keys []entry.Key) {
	for _, referrer := range w.mirror.Referrers(key) {
		if referrer.Key.Kind.API == w.api {
			keys = append(keys, referrer.Key)
		}
	}
	return keys
}

// refresh reads one entry into the mirror. by is as for store.
func (w *worker) refresh(ctx context.Context, key entry.Key, by *job) (*entry.Entry, error) {
	stored, err := w.backend.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	if w.doubted.Has(key) || !w.mirror.Get(key).SameReading(stored) {
		w.learn(key, stored, by)
	}
	return stored, nil
}

// learn is store for a change that no answered write accounts for.
func (w *worker) learn(key entry.Key, e *entry.Entry, by *job) {
	if e != nil && w.mirror.Get(key) == nil && e.Owner() != (entry.Owner{}) {
		w.lane.late.appeared(key)
	}
	w.store(key, e, by)
}

// store puts an entry in the mirror, or with nil takes it out. It wakes the jobs that the change concerns, except by,
// which may be nil. A job that woke itself would never get to back off.
func (w *worker) store(key entry.Key, e *entry.Entry, by *job) {
	w.mirror.set(key, e)
	w.doubted.Delete(key)
	if e == nil {
		w.deleted.Insert(key)
	} else {
		w.deleted.Delete(key)
		w.watches[key.Kind].saw(e.ModifyIndex)
	}
	w.cluster.wakeFor(key, by)
}
