package healthwatch

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/placement"
)

// instanceCount reads a Consul check.
type instanceCount struct {
	servers *servers
	check   *v1beta1.ConsulCheck
	app     client.ObjectKey

	// client is nil unless the last reading counted instances. index is that of the last blocking query.
	client    *consul.Client
	instances consul.Instances
	index     uint64
}

// A blocking query is this short because it says nothing while Consul hangs, or when the subset's filter changes.
func (*instanceCount) interval() time.Duration { return 2 * time.Second }

func (c *instanceCount) read(ctx context.Context) health.Reading {
	passing, total, err := c.count(ctx)
	if err != nil {
		c.client, c.index = nil, 0
		return health.NoData(err.Error())
	}
	return health.Instances(c.check, passing, total)
}

func (c *instanceCount) count(ctx context.Context) (passing, total int, err error) {
	cluster, err := c.servers.cluster(ctx)
	if err != nil {
		return 0, 0, err
	}
	if c.client, err = c.servers.consulClient(ctx, cluster); err != nil {
		return 0, 0, err
	}
	c.instances = consul.Instances{Namespace: placement.MappedNamespace(&metav1.ObjectMeta{Namespace: c.app.Namespace}, cluster), Service: c.check.Service}
	if c.check.Subset != "" {
		if c.instances, err = c.client.Subset(ctx, c.instances, c.check.Subset); err != nil {
			return 0, 0, err
		}
	}
	return c.client.Count(ctx, c.instances)
}

func (c *instanceCount) pause(ctx context.Context) {
	until := time.Now().Add(c.interval())
	if c.client != nil && c.servers.blocking.TryAcquire(1) {
		index, err := c.client.AwaitHealth(ctx, c.instances, c.index, c.interval())
		if c.servers.blocking.Release(1); err == nil {
			c.index = index
			return
		}
	}
	sleep(ctx, time.Until(until))
}

// promQuery reads a Prometheus check.
type promQuery struct {
	servers *servers
	check   *v1beta1.PrometheusCheck
}

func (*promQuery) interval() time.Duration { return 5 * time.Second }

func (q *promQuery) read(ctx context.Context) health.Reading {
	server, err := q.servers.prometheusClient(ctx)
	if err != nil {
		return health.NoData(err.Error())
	}
	samples, err := server.Query(ctx, q.check.Query)
	if err != nil {
		return health.NoData(err.Error())
	}
	return health.Samples(q.check, samples)
}

func (q *promQuery) pause(ctx context.Context) { sleep(ctx, q.interval()) }
