package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

const (
	// probeEvery, with a probe's own timeout, is how long a server that hangs goes unnoticed.
	probeEvery = 5 * time.Second
	// identifyEvery is how long an upgrade that breaks no connection goes unnoticed.
	identifyEvery = time.Minute
)

// probeOften notices what a blocking query cannot: a server that hangs, a revoked token, another cluster
// behind the address, a restore between two queries, or an upgrade.
func (s *session) probeOften(ctx context.Context) error {
	versions := sets.New(s.identity.Version)
	identified := time.Now()
	for {
		if err := sleep(ctx, probeEvery); err != nil {
			return err
		}
		if err := s.probe(ctx); err != nil {
			return err
		}
		if time.Since(identified) < identifyEvery {
			continue
		}
		identity, err := s.server.Identify(ctx)
		if err != nil {
			// The next probe tells whether the server is down.
			continue
		}
		identified = time.Now()
		// A load balancer over servers in a rolling upgrade shows the versions in turn, so each counts only once.
		if !versions.Has(identity.Version) {
			versions.Insert(identity.Version)
			s.noteUpgrade(ctx, identity.Version)
		}
	}
}

// probe returns an error if the session has to end.
func (s *session) probe(ctx context.Context) error {
	var highest uint64
	for _, watch := range s.workers[kinds.ConfigAPI].watches {
		highest = max(highest, watch.highest.Load())
	}
	pulse, err := s.server.Probe(ctx)
	switch {
	case errors.Is(err, consul.ErrBusy):
		return nil
	case err != nil:
		return fmt.Errorf("%w: %w", errUnresponsive, err)
	case pulse.TrustDomain != s.identity.TrustDomain || pulse.Index < highest:
		return errReplaced
	}
	return nil
}

// noteUpgrade reports a new version, and tries again what the earlier one lacked. The mirror stays.
func (s *session) noteUpgrade(ctx context.Context, version string) {
	identity := s.identity
	identity.Version = version
	c := s.cluster
	c.setHealth(ctx, Health{plan.Synced, identity, s.consulID})
	for _, watch := range s.workers[kinds.ConfigAPI].watches {
		signal(watch.upgraded)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for j := range c.everyJob() {
		if j.outcome.Reason == v1beta1.ReasonUnsupported {
			j.differsAt = 0
			c.wake(j)
		}
	}
}
