package engine

import (
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/internal/mesh/census"
)

// censusLife is how long a census is given out after it was taken.
const censusLife = 2 * time.Second

// censusTaker holds a cluster's last census, and the services that the next is to cover. The cluster's mutex guards it.
type censusTaker struct {
	last  census.Census
	taken time.Time
	asked []census.Service
	// poke tells the session that a census is asked for.
	poke chan struct{}
}

// Census says which of some services have instances. It returns at once: if it has no recent answer it returns false, and
// OnHealth is called once it has.
func (c *Cluster) Census(services []census.Service) (census.Census, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	uncovered := slices.ContainsFunc(services, func(service census.Service) bool {
		_, covered := c.census.last[service]
		return !covered
	})
	if !uncovered && time.Since(c.census.taken) < censusLife {
		return c.census.last, true
	}
	c.census.asked = services
	signal(c.census.poke)
	return nil, false
}

// takeCensuses reads the catalog whenever that is asked for.
func (s *session) takeCensuses(ctx context.Context) error {
	c := s.cluster
	for {
		select {
		case <-c.census.poke:
		case <-ctx.Done():
			return ctx.Err()
		}
		c.mu.Lock()
		services := c.census.asked
		c.mu.Unlock()

		found := census.Take(s.mirror, services, func(asked []census.Service) census.Census { return s.server.Census(ctx, asked) })
		// An outage would look as if every service were hidden.
		if err := s.probe(ctx); err != nil {
			return err
		}
		c.mu.Lock()
		c.census.last = found
		c.census.taken = time.Now()
		c.mu.Unlock()
		c.pool.OnHealth(c.name)
	}
}
