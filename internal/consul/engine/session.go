package engine

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/panics"
)

var (
	errNeverConnected = errors.New("could not connect")
	errUnresponsive   = errors.New("a probe failed")
	errReplaced       = errors.New("the cluster was restored or replaced, and is being read again")
)

// session is one period of being connected. It ends whenever its mirror may be wrong, and the next session reads
// everything afresh. Its fields are set before its workers start.
type session struct {
	cluster  *Cluster
	server   consul.Server
	config   consul.Config
	identity consul.Identity
	consulID string

	mirror  *mirror
	workers [kinds.APIs]*worker
	// group has the workers, their watches and the probe. An error of any ends the session.
	group *errgroup.Group
}

// runSession connects and works until something fails or ctx ends.
func runSession(ctx context.Context, c *Cluster, server consul.Server, config consul.Config) error {
	s := &session{cluster: c, server: server, config: config, mirror: newMirror(config.Namespaced)}
	for api := range kinds.APIs {
		s.workers[api] = newWorker(s, api)
	}
	if err := s.connect(ctx); err != nil {
		return fmt.Errorf("%w: %w", errNeverConnected, err)
	}
	c.restartJobs(s.mirror)
	c.setHealth(ctx, Health{plan.Synced, s.identity, s.consulID})

	s.group, ctx = errgroup.WithContext(ctx)
	for _, w := range s.workers {
		s.start(func() error { return w.work(ctx) })
		s.start(func() error { return w.removeReturned(ctx) })
	}
	s.start(func() error { return s.takeCensuses(ctx) })
	s.start(func() error { return s.probeOften(ctx) })
	return s.group.Wait()
}

// start runs a part of the session in the background.
func (s *session) start(part func() error) {
	s.group.Go(func() error { return panics.Catch("cluster "+s.cluster.name, part) })
}

// connect identifies the cluster and reads its config entries. The other APIs are read only once a claim needs them, since
// the token may have no right to them and most clusters have nothing there.
func (s *session) connect(ctx context.Context) (err error) {
	s.identity, err = s.server.Identify(ctx)
	if err != nil {
		return err
	}
	s.consulID = s.identity.ConsulID(s.config)
	return s.workers[kinds.ConfigAPI].load(ctx)
}

// restartJobs has every job run again against a new session's mirror, since Consul may have changed since the last.
func (c *Cluster) restartJobs(fresh *mirror) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.mirror = fresh
	for j := range c.everyJob() {
		j.outcome = plan.Outcome{}
		j.differsAt = 0
		c.wake(j)
	}
}
