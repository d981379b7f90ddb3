package engine

import (
	"context"
	"errors"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The mirror has ACLs, peerings and registrations only once a claim needs them, since the token may have no right to
// them and most clusters have none. For the same reason, a failure to read them does not end the session.

// rereadShare limits the time that the worker spends on reading one API again, to one part in rereadShare.
const rereadShare = 10

// following is the state of one API that the mirror follows.
type following struct {
	api  kinds.API
	stop context.CancelFunc
	// trouble is the error of the last read, if it failed, and retryAt is the earliest time for another try.
	trouble error
	retryAt time.Time
	// rested tells a watcher how long to pause.
	rested chan time.Duration
}

// need makes the mirror follow an API, unless it does already.
func (s *session) need(ctx context.Context, api kinds.API) error {
	f := s.followed[api]
	if api == kinds.ConfigAPI || f != nil && f.trouble == nil {
		return nil
	}
	if f != nil && time.Now().Before(f.retryAt) {
		return f.trouble
	}
	watching, stop := context.WithCancel(ctx)
	f = &following{api: api, stop: stop, rested: make(chan time.Duration, len(kinds.In(api)))}
	s.followed[api] = f
	if err := s.read(ctx, f); err != nil {
		return err
	}
	for _, kind := range consul.Feeds(api) {
		s.watchers.Go(func() error {
			s.await(watching, f, kind)
			return nil
		})
	}
	return nil
}

// await has the worker read an API whenever a kind may have changed. Only the worker reads, so that a read is never
// older than the worker's own last write. An index could not ensure that, because not every change in these APIs moves
// one.
func (s *session) await(ctx context.Context, f *following, kind *kinds.Kind) {
	var index uint64
	for {
		var err error
		index, err = s.client.Await(ctx, kind, index)
		select {
		case s.stale <- f:
		case <-ctx.Done():
			return
		}
		rest := <-f.rested
		if err != nil {
			rest = max(rest, retryDenied.first)
		}
		if err := sleep(ctx, max(rest, retryTransient.first)); err != nil {
			return
		}
	}
}

// reread reads an API again, and tells its watcher how long to rest.
func (s *session) reread(ctx context.Context, f *following) {
	began := time.Now()
	if f.trouble == nil {
		if err := s.read(ctx, f); err != nil {
			s.wakeUsersOf(f.api)
		}
	}
	f.rested <- time.Since(began) * rereadShare * time.Duration(len(consul.Feeds(f.api)))
}

// wakeUsersOf wakes the jobs that depend on an API which cannot be read, so that each reports the failure.
func (s *session) wakeUsersOf(api kinds.API) {
	s.cluster.mu.Lock()
	defer s.cluster.mu.Unlock()
	for _, j := range s.cluster.jobs {
		if j.ref.Kind.API == api || api == kinds.ACLAPI && j.claim.Rights.Role != "" {
			s.cluster.wake(j)
		}
	}
}

// read brings the mirror up to date with an API. After a failure the API is not followed until a job needs it again.
func (s *session) read(ctx context.Context, f *following) error {
	for _, kind := range kinds.In(f.api) {
		entries, err := s.readKind(ctx, kind)
		if errors.Is(err, consul.ErrChanged) {
			entries, err = s.readKind(ctx, kind)
		}
		if err != nil {
			f.stop()
			f.trouble = err
			f.retryAt = time.Now().Add(retryDenied.first / 2)
			return err
		}
		listed := make(map[entry.Key]bool, len(entries))
		for _, e := range entries {
			listed[e.Key] = true
			if !s.mirror.Get(e.Key).SameReading(e) {
				s.updateMirror(e.Key, e)
			}
		}
		for _, known := range s.mirror.All(kind) {
			if !listed[known.Key] {
				s.updateMirror(known.Key, nil)
			}
		}
	}
	return nil
}

// readKind reads the entries of one kind. Of the catalog, which may be vast, it reads only the claimed registrations.
func (s *session) readKind(ctx context.Context, kind *kinds.Kind) ([]*entry.Entry, error) {
	if kind != kinds.Registration {
		return s.client.Read(ctx, kind)
	}
	var keys []entry.Key
	s.cluster.mu.Lock()
	for _, known := range s.mirror.All(kind) {
		if len(s.cluster.claiming[known.Key]) > 0 {
			keys = append(keys, known.Key)
		}
	}
	s.cluster.mu.Unlock()
	if len(keys) == 0 {
		return nil, nil
	}
	return s.client.Read(ctx, kind, keys...)
}
