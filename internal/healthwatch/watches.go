// Package healthwatch runs the health checks of the stages that are being judged. It keeps what it has seen in memory
// only, so that time during which no operator watched never counts.
package healthwatch

import (
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/health"
)

// Watches runs the checks of every Application. The calls for one Application must not overlap.
type Watches struct {
	// Client reads ConsulClusters, and the Secrets in Namespace, from the cache.
	Client    client.Client
	Namespace string
	// OnChange is called when an Application's checks have something new to say. It must not block.
	OnChange func(app client.ObjectKey)

	mu      sync.Mutex
	running map[client.ObjectKey]map[health.Subject]*Watch
	servers map[string]*servers
}

// Find returns a watch that is running, or nil.
func (w *Watches) Find(app client.ObjectKey, subject health.Subject) *Watch {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.running[app][subject]
}

// Start runs a check until a call of Keep leaves it out.
func (w *Watches) Start(ctx context.Context, app client.ObjectKey, subject health.Subject, check v1beta1.HealthCheck, limits health.Limits) *Watch {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running == nil {
		w.running = map[client.ObjectKey]map[health.Subject]*Watch{}
	}
	if w.running[app] == nil {
		w.running[app] = map[health.Subject]*Watch{}
	}
	at := w.acquire(subject.Cluster)
	var source source = &promQuery{at, check.Prometheus}
	if check.Consul != nil {
		source = &instanceCount{servers: at, check: check.Consul, app: app}
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	watch := &Watch{source: source, kind: health.TypeOf(check), limits: limits, stop: stop, onChange: func() { w.OnChange(app) }}
	w.running[app][subject] = watch
	go watch.run(ctx)
	return watch
}

// Keep stops an Application's other watches.
func (w *Watches) Keep(app client.ObjectKey, wanted map[health.Subject]bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for subject, watch := range w.running[app] {
		if wanted[subject] {
			continue
		}
		watch.stop()
		delete(w.running[app], subject)
		w.release(subject.Cluster)
	}
	if len(w.running[app]) == 0 {
		delete(w.running, app)
	}
}

// countTimeout bounds a count for which a reconcile waits.
const countTimeout = 2 * time.Second

// Count counts some instances on a cluster once.
func (w *Watches) Count(ctx context.Context, name string, instances consul.Instances) (health.Count, error) {
	w.mu.Lock()
	at := w.acquire(name)
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.release(name)
	}()

	ctx, cancel := context.WithTimeout(ctx, countTimeout)
	defer cancel()
	cluster, err := at.cluster(ctx)
	if err != nil {
		return health.Count{}, err
	}
	server, err := at.consulClient(ctx, cluster)
	if err != nil {
		return health.Count{}, err
	}
	return server.Count(ctx, instances)
}

// acquire returns a cluster's connections, which stay open until each user has called release. Both need the lock.
func (w *Watches) acquire(cluster string) *servers {
	if w.servers == nil {
		w.servers = map[string]*servers{}
	}
	if w.servers[cluster] == nil {
		w.servers[cluster] = newServers(w.Client, w.Namespace, cluster)
	}
	w.servers[cluster].users++
	return w.servers[cluster]
}

func (w *Watches) release(cluster string) {
	at := w.servers[cluster]
	at.users--
	if at.users == 0 {
		// Logging out takes seconds where Consul is down, and no other Application is to wait for that.
		go at.close()
		delete(w.servers, cluster)
	}
}
