package engine

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// A restore of Consul can bring back an entry whose object has gone. No claim is about that, so the worker removes it by
// its tombstone.

// returnedEvery is how often the mirror is searched for such entries. It also gives the objects time to submit their claims
// after a start.
const returnedEvery = 5 * time.Second

// bury notes that an entry is gone for good. stored is what Consul had, and may be nil.
func (w *worker) bury(key entry.Key, stored *entry.Entry) {
	index := max(stored.Index(), w.watches[key.Kind].highest.Load())
	w.cluster.pool.Removed.Add(Tombstone{graveOf(w.consulID, key, ""), index, time.Now()})
}

// buryIDs notes that the ACL objects with these IDs have ended, but for those in stored, which may be nil. An ID tells them
// even where their mark has been edited away.
func (w *worker) buryIDs(key entry.Key, ids []string, stored *entry.Entry) {
	for _, id := range ids {
		grave := graveOf(w.consulID, key, id)
		if !slices.Contains(stored.IDs(), id) && !w.cluster.pool.Removed.has(grave) {
			w.cluster.pool.Removed.Add(Tombstone{Grave: grave, Time: time.Now()})
		}
	}
}

// buried returns the keys of a kind that have a tombstone.
func (w *worker) buried(kind *kinds.Kind) (keys []entry.Key) {
	for _, tombstone := range w.cluster.pool.Removed.of(w.consulID, w.api) {
		if tombstone.Kind == kind.Name {
			keys = append(keys, tombstone.key())
		}
	}
	return keys
}

// removeReturned runs until the session ends.
func (w *worker) removeReturned(ctx context.Context) error {
	for {
		if err := sleep(ctx, returnedEvery); err != nil {
			return err
		}
		tombstones := w.cluster.pool.Removed.of(w.consulID, w.api)
		if len(tombstones) > 0 {
			w.need()
		}
		tombstones = slices.DeleteFunc(tombstones, func(t Tombstone) bool { return w.returned(t) == nil })
		// What depends on others goes first.
		slices.SortFunc(tombstones, func(a, b Tombstone) int { return b.key().Compare(a.key()) })
		for _, tombstone := range tombstones {
			err := w.inTurn(ctx, func() error {
				w.removeAgain(ctx, tombstone)
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
}

// returned returns the entry that a tombstone is for, if Consul has it again and no object claims it.
func (w *worker) returned(t Tombstone) *entry.Entry {
	key := t.key()
	stored := w.mirror.Get(key)
	if t.ID != "" && stored.ID() != t.ID {
		// Without its mark, an ACL object goes by its ID.
		stored = w.mirror.Get(entry.Key{Kind: key.Kind, Name: t.ID})
	}
	switch {
	case stored == nil, stored.Protected() != "", w.cluster.isClaimed(stored.Key):
		return nil
	case t.ID != "" && stored.ID() == t.ID:
		return stored
	case t.ID == "" && stored.ModifyIndex <= t.Index && stored.Owner().Installation == w.cluster.pool.Installation:
		return stored
	}
	return nil
}

// removeAgain deletes what has returned. Whatever is in the way, the next search tries again.
func (w *worker) removeAgain(ctx context.Context, t Tombstone) {
	stored := w.returned(t)
	if stored == nil || !w.mayWrite() || w.api == kinds.ConfigAPI && !graph.Check(w.mirror, stored.Key, nil).OK() {
		return
	}
	err := w.backend.Delete(ctx, stored)
	w.countWrite(err)
	if err != nil {
		slog.Warn("Cannot remove what a restore has brought back", "cluster", w.cluster.name, "entry", stored.String(), "error", err)
		return
	}
	w.store(stored.Key, nil, nil)
	slog.Info("Deleted "+stored.String()+" on cluster "+w.cluster.name+" again, since a restore brought it back",
		"logger", "audit", "action", DriftRepaired, "cluster", w.cluster.name, "entry", stored.String(), "before", stored.ForLog())
	metrics.CountChange(w.cluster.name, stored.Key.Kind.Name, DriftRepaired)
}
