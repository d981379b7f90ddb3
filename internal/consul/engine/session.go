package engine

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

var (
	errNeverConnected = errors.New("could not connect")
	errUnresponsive   = errors.New("a probe failed")
	errReplaced       = errors.New("the cluster was restored or replaced, and is being read again")
)

// session is one period of being connected. It ends whenever its mirror may be wrong, and the next session reads
// everything afresh. Only the worker touches it, apart from its channels and atomics.
type session struct {
	cluster  *Cluster
	client   *consul.Client
	config   consul.Config
	identity consul.Identity
	consulID string

	mirror *graph.Set
	// deleted holds the keys that a listing from before our own delete could bring back.
	deleted map[entry.Key]struct{}
	// written is the key of the write that is being read back.
	written entry.Key
	// filtered holds the kinds that the token cannot read in full, and lacking those that the server does not have.
	filtered, lacking map[*kinds.Kind]bool
	namespaces        map[string]bool

	listings chan listing
	// long passes a kind whose list has grown long from its watch to the poller. polling is set once that has happened.
	long    chan listing
	polling atomic.Bool
	writes  ownWrites
	// followed holds the other APIs that claims have needed, and stale tells that one is worth reading again.
	followed map[kinds.API]*following
	stale    chan *following
	watchers *errgroup.Group
	// highest is the greatest index seen.
	highest atomic.Uint64
}

type listing struct {
	kind *kinds.Kind
	consul.Listing
}

// runSession connects and works until something fails or ctx ends.
func runSession(ctx context.Context, c *Cluster, client *consul.Client, config consul.Config) error {
	s := &session{
		cluster:    c,
		client:     client,
		config:     config,
		mirror:     graph.NewSet(config.Namespaced),
		deleted:    map[entry.Key]struct{}{},
		filtered:   map[*kinds.Kind]bool{},
		lacking:    map[*kinds.Kind]bool{},
		namespaces: map[string]bool{},
		listings:   make(chan listing),
		long:       make(chan listing, len(kinds.ConfigEntries())),
		followed:   map[kinds.API]*following{},
		stale:      make(chan *following),
	}
	first, err := s.fillMirror(ctx)
	if err != nil {
		return fmt.Errorf("%w: %w", errNeverConnected, err)
	}
	c.mu.Lock()
	for _, j := range c.jobs {
		// Consul may have changed since the last session, so every job runs again.
		j.outcome = plan.Outcome{}
		j.differsAt = 0
		c.wake(j)
	}
	c.mu.Unlock()
	c.setHealth(ctx, Health{plan.Synced, s.identity, s.consulID})

	group, ctx := errgroup.WithContext(ctx)
	s.watchers = group
	for _, l := range first {
		group.Go(func() error { return s.watch(ctx, l) })
	}
	group.Go(func() error { return s.poll(ctx) })
	group.Go(func() error { return s.probeOften(ctx) })
	group.Go(func() error { return s.work(ctx) })
	return group.Wait()
}

// fillMirror reads all config entries into the mirror, and returns the listing of each kind that the server has.
func (s *session) fillMirror(ctx context.Context) ([]listing, error) {
	var err error
	s.identity, err = s.identify(ctx)
	if err != nil {
		return nil, err
	}
	s.consulID = s.identity.ConsulID(s.config)
	var listings []listing
	for _, kind := range kinds.ConfigEntries() {
		list, err := s.client.List(ctx, kind)
		if err != nil {
			return nil, err
		}
		s.lacking[kind] = list.Lacking
		if list.Lacking {
			continue
		}
		listings = append(listings, listing{kind, list.Headers()})
		if err := s.absorb(ctx, listing{kind, list}); err != nil {
			return nil, err
		}
	}
	// JWT providers came with Consul 1.16. Any token can see whether the kind exists, but not every token can read the
	// version.
	s.mirror.SetRecent(!s.lacking[kinds.JWTProvider])
	return listings, nil
}

// work runs jobs one at a time, and takes in listings between them.
func (s *session) work(ctx context.Context) error {
	for {
		j, wait := s.take()
		var ready <-chan time.Time
		switch {
		case j != nil:
			if err := s.run(ctx, j); err != nil {
				return err
			}
			ready = always
		case wait > 0:
			ready = time.After(wait)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case l := <-s.listings:
			if err := s.absorb(ctx, l); err != nil {
				return err
			}
		case f := <-s.stale:
			s.reread(ctx, f)
		case <-s.cluster.poke:
		case <-ready:
		}
	}
}

// always is a channel that never blocks.
var always = func() <-chan time.Time {
	closed := make(chan time.Time)
	close(closed)
	return closed
}()

// take returns the next job, as scheduler.next does. It returns none while the cluster is paused, or while its
// settings do not allow writes through this session.
func (s *session) take() (*job, time.Duration) {
	c := s.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.settings.Paused.Reason != "" || c.settings.ConsulID != s.consulID || c.settings.Config != s.config {
		return nil, 0
	}
	return c.next()
}
