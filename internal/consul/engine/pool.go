// Package engine carries out claims on Consul clusters.
//
// A Cluster keeps a mirror of Consul's entries. Each of Consul's APIs has its own queue and worker there, which makes one
// change at a time. Every change is first checked against the mirror, so Consul has nothing to refuse, and a blocked change
// is woken when the mirror changes. No worker waits for another's requests, so a slow API or a dead cluster delays only
// itself.
//
// The engine names no kind: what is special to one is in its backend, in package plan or in the registry. It knows nothing
// of Kubernetes' API.
package engine

import (
	"context"
	"maps"
	"sync"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Pool holds every Cluster. Set its fields before use.
type Pool struct {
	// OnResult is called when Submit would answer differently for an object, and OnHealth when a cluster's
	// Health or Census changes. Neither may block.
	OnResult func(entry.Ref)
	OnHealth func(cluster string)
	// Connect returns the server that a config describes. It does no I/O.
	Connect func(consul.Config) (consul.Server, error)
	// Installation is the first part of each owner mark.
	Installation string
	// Removed lists what has lately been removed. It is the caller's to store.
	Removed Tombstones

	mu sync.Mutex
	// clusters is replaced, never changed, so that it can be used without the mutex.
	clusters map[string]*Cluster
	running  sync.WaitGroup
	stopped  bool
	// expected has a lock of its own, since workers read it.
	expected expected
}

// Keep makes the pool hold exactly these clusters, given as their uids by name. A new one stays idle until it is
// configured. One that goes, or was created again with a new uid, is disconnected, and its Consul is left as it is.
func (p *Pool) Keep(uids map[string]string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	kept := maps.Clone(p.clusters)
	if kept == nil {
		kept = map[string]*Cluster{}
	}
	for name, c := range p.clusters {
		if uid, wanted := uids[name]; !wanted || uid != c.uid {
			c.close()
			delete(kept, name)
		}
	}
	for name, uid := range uids {
		if kept[name] != nil {
			continue
		}
		ctx, stop := context.WithCancel(context.Background())
		c := newCluster(p, name, uid, stop)
		kept[name] = c
		if !p.stopped {
			p.running.Go(func() { c.run(ctx) })
		}
	}
	p.clusters = kept
}

func (p *Pool) all() map[string]*Cluster {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.clusters
}

// Cluster returns the cluster with that name and uid, or nil if Keep was last given no such one.
func (p *Pool) Cluster(name, uid string) *Cluster {
	if c := p.all()[name]; c != nil && c.uid == uid {
		return c
	}
	return nil
}

// Withdraw drops an object's claims everywhere, and leaves Consul as it is.
func (p *Pool) Withdraw(ref entry.Ref) {
	for _, c := range p.all() {
		c.Withdraw(ref)
	}
}

// Start waits for ctx to end, and then for every worker, so that nothing is written once leadership is given up.
func (p *Pool) Start(ctx context.Context) error {
	<-ctx.Done()
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	for _, c := range p.all() {
		c.stop()
	}
	p.running.Wait()
	return nil
}
