package engine

import (
	"context"
	"maps"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// absorb updates the mirror from a listing, which may be older than the worker's own latest writes.
func (s *session) absorb(ctx context.Context, l listing) error {
	s.sawIndex(l.Index)
	s.filtered[l.kind] = l.Filtered
	newer := func(known *entry.Entry) bool { return known != nil && known.ModifyIndex > l.Index }
	listed := make(map[entry.Key]bool, len(l.Items))
	var doubtful []entry.Key
	for _, item := range l.Items {
		listed[item.Key] = true
		known := s.mirror.Get(item.Key)
		if newer(known) || known != nil && known.ModifyIndex == item.ModifyIndex {
			continue
		}
		if _, deleted := s.deleted[item.Key]; deleted {
			doubtful = append(doubtful, item.Key)
			continue
		}
		e, err := item.Entry()
		if err != nil {
			return err
		}
		s.updateMirror(item.Key, e)
	}
	// A list leaves out what the token may not read, so an entry that is missing from it may still exist.
	for known := range s.mirror.Each(l.kind) {
		if !listed[known.Key] && !newer(known) {
			doubtful = append(doubtful, known.Key)
		}
	}
	maps.DeleteFunc(s.deleted, func(key entry.Key, _ struct{}) bool { return key.Kind == l.kind && !listed[key] })

	// Where the listing cannot be trusted, a consistent read decides.
	for _, key := range doubtful {
		_, err := s.refresh(ctx, key)
		if consul.ClassOf(err) == consul.Denied {
			s.filtered[l.kind] = true
			s.wakeFor(key)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// refresh reads one entry into the mirror.
func (s *session) refresh(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	stored, err := s.client.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	if !s.mirror.Get(key).SameReading(stored) {
		s.updateMirror(key, stored)
	}
	return stored, nil
}

// updateMirror puts an entry in the mirror, or with nil takes it out, and wakes the jobs that the change concerns.
func (s *session) updateMirror(key entry.Key, e *entry.Entry) {
	if e == nil {
		s.mirror.Delete(key)
		if key.Kind.API == kinds.ConfigAPI {
			s.deleted[key] = struct{}{}
		}
	} else {
		if s.mirror.Get(key) == nil && key != s.written && e.Owner() != (entry.Owner{}) {
			s.cluster.late.appeared(key)
		}
		s.mirror.Put(e)
		if key.Kind.API == kinds.ConfigAPI {
			s.sawIndex(e.ModifyIndex)
		}
		delete(s.deleted, key)
	}
	s.wakeFor(key)
}

func (s *session) wakeFor(key entry.Key) {
	s.cluster.mu.Lock()
	defer s.cluster.mu.Unlock()
	s.cluster.wakeFor(key)
}

func (s *session) sawIndex(index uint64) { s.highest.Store(max(s.highest.Load(), index)) }
