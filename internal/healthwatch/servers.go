package healthwatch

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/prometheus"
)

// mostBlocking is how many checks may wait with one or two blocking queries each. It leaves room for syncing among the 200
// connections that Consul allows one address. Further checks poll.
const mostBlocking = 32

// servers has the connections that one cluster's checks share. They follow the ConsulCluster and its Secrets.
type servers struct {
	client          client.Client
	namespace, name string
	blocking        *semaphore.Weighted
	// users counts the watches, under the lock of Watches.
	users int

	consul     connection[consul.Config, *consul.Client]
	prometheus connection[prometheus.Config, *prometheus.Client]
}

func newServers(c client.Client, namespace, cluster string) *servers {
	return &servers{client: c, namespace: namespace, name: cluster, blocking: semaphore.NewWeighted(mostBlocking)}
}

// cluster repeats admission's checks, so that a token never travels where they would not let it.
func (s *servers) cluster(ctx context.Context) (*v1beta1.ConsulCluster, error) {
	cluster := &v1beta1.ConsulCluster{}
	if err := s.client.Get(ctx, client.ObjectKey{Name: s.name}, cluster); err != nil {
		return nil, err
	}
	if errs := rules.Cluster(cluster).Errors; len(errs) > 0 {
		return nil, fmt.Errorf("the ConsulCluster is invalid: %w", errs.ToAggregate())
	}
	return cluster, nil
}

func (s *servers) consulClient(ctx context.Context, cluster *v1beta1.ConsulCluster) (*consul.Client, error) {
	config, err := consul.ConfigFor(&cluster.Spec, lookup.Secrets(ctx, s.client, s.namespace))
	if err != nil {
		return nil, err
	}
	return s.consul.get(config, func(config consul.Config) (*consul.Client, error) {
		return consul.Connect(config, lookup.Bearers(s.client, s.namespace))
	})
}

func (s *servers) prometheusClient(ctx context.Context) (*prometheus.Client, error) {
	cluster, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	if cluster.Spec.Prometheus == nil {
		return nil, fmt.Errorf("ConsulCluster %q has no spec.prometheus", s.name)
	}
	config, err := prometheus.ConfigFor(cluster.Spec.Prometheus, lookup.Secrets(ctx, s.client, s.namespace))
	if err != nil {
		return nil, err
	}
	return s.prometheus.get(config, prometheus.Connect)
}

func (s *servers) close() {
	s.consul.close()
	s.prometheus.close()
}

// connection keeps a client for as long as its config stays the same.
type connection[Config comparable, Client interface{ Close() }] struct {
	mu     sync.Mutex
	config *Config
	client Client
}

func (c *connection[Config, Client]) get(config Config, connect func(Config) (Client, error)) (Client, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.config != nil && *c.config == config {
		return c.client, nil
	}
	next, err := connect(config)
	if err != nil {
		return next, err
	}
	if c.config != nil {
		c.client.Close()
	}
	c.config, c.client = &config, next
	return next, nil
}

func (c *connection[Config, Client]) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.config != nil {
		c.client.Close()
	}
}
