// Package engine carries out claims on Consul clusters.
//
// Each Cluster has one worker, which keeps a mirror of Consul's entries and makes one change at a time. Every change
// is first checked against the mirror, so Consul has nothing to refuse, and a blocked change is woken when the mirror
// changes. No cluster waits for another's requests, so a dead one delays no other. The engine knows nothing of
// Kubernetes' API.
package engine

import (
	"context"
	"sync"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Pool holds every Cluster.
type Pool struct {
	// OnResult is called when Submit would answer differently for an object, and OnHealth when a cluster's
	// Health changes. Set both before use. Neither may block.
	OnResult func(entry.Ref)
	OnHealth func(cluster string)
	// Bearers is for the clusters that have a login.
	Bearers consul.Bearers

	mu       sync.Mutex
	clusters map[string]*Cluster
	workers  sync.WaitGroup
	stopped  bool
	// expected has a lock of its own, since workers read it.
	expected expected
	polls    *rate.Limiter
}

// Cluster returns the cluster of that name, which stays idle until it is configured. A ConsulCluster that was deleted
// and created again has a new uid, and gets a new Cluster.
func (p *Pool) Cluster(name, uid string) *Cluster {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.clusters[name]; c != nil {
		if c.uid == uid {
			return c
		}
		c.close()
	}
	ctx, stop := context.WithCancel(context.Background())
	c := newCluster(p, name, uid, stop)
	if p.clusters == nil {
		p.clusters = map[string]*Cluster{}
		p.polls = rate.NewLimiter(pollsPerSecond, 1)
	}
	p.clusters[name] = c
	if !p.stopped {
		p.workers.Go(func() { c.run(ctx) })
	}
	return c
}

// Remove disconnects a cluster, and leaves Consul as it is.
func (p *Pool) Remove(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.clusters[name]; c != nil {
		c.close()
		delete(p.clusters, name)
	}
}

// Withdraw drops an object's claims everywhere, and leaves Consul as it is.
func (p *Pool) Withdraw(ref entry.Ref) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.clusters {
		c.Withdraw(ref)
	}
}

// Start waits for ctx to end, and then for every worker, so that nothing is written once leadership is given up.
func (p *Pool) Start(ctx context.Context) error {
	<-ctx.Done()
	p.mu.Lock()
	p.stopped = true
	for _, c := range p.clusters {
		c.stop()
	}
	p.mu.Unlock()
	p.workers.Wait()
	return nil
}
