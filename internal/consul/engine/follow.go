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
// them and most clusters have none. For the same reason their failures end no session.

// rereadShare is the most of the worker's time that reading one API again may take, as one part in so many.
const rereadShare = 10

// following is one API in the mirror.
type following struct {
	api  kinds.API
	stop context.CancelFunc
	// trouble is why the last reading failed, if it did, and retryAt is when another is worth a try.
	trouble error
	retryAt time.Time
	// rested tells a watcher how long to pause.
	rested chan time.Duration
}

// need has the mirror follow an API.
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

// await has the worker read an API whenever a kind may have changed. Only the worker reads, so that no reading is older
// than a write of its own: not every change here moves an index that could tell.
func (s *session) await(ctx context.Context, f *following, kind *kinds.Kind) {
	for index := uint64(0); ; {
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
		if sleep(ctx, max(rest, retryTransient.first)) != nil {
			return
		}
	}
}

func (s *session) reread(ctx context.Context, f *following) {
	began := time.Now()
	if f.trouble == nil && s.read(ctx, f) != nil {
		// Each job that rests on the API finds out why.
		s.cluster.mu.Lock()
		for _, j := range s.cluster.jobs {
			if j.ref.Kind.API == f.api || f.api == kinds.ACLAPI && j.claim.Rights.Role != "" {
				s.cluster.wake(j)
			}
		}
		s.cluster.mu.Unlock()
	}
	f.rested <- time.Since(began) * rereadShare * time.Duration(len(consul.Feeds(f.api)))
}

// read brings the mirror up to date with an API. A failure ends the following.
func (s *session) read(ctx context.Context, f *following) error {
	for _, kind := range kinds.In(f.api) {
		entries, err := s.readKind(ctx, kind)
		if errors.Is(err, consul.ErrChanged) {
			entries, err = s.readKind(ctx, kind)
		}
		if err != nil {
			f.stop()
			f.trouble, f.retryAt = err, time.Now().Add(retryDenied.first/2)
			return err
		}
		listed := make(map[entry.Key]bool, len(entries))
		for _, e := range entries {
			if listed[e.Key] = true; !s.mirror.Get(e.Key).SameReading(e) {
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

// readKind reads only the claimed part of the catalog, which may be vast.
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
