package healthwatch

import (
	"context"
	"sync"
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

	// client is nil unless the last reading counted instances, and sidecars says whether those had any.
	client    *consul.Client
	instances consul.Instances
	sidecars  bool
	// instancesIndex and sidecarsIndex are those of the last blocking queries.
	instancesIndex, sidecarsIndex uint64
}

// A blocking query is this short because it says nothing while Consul hangs, or when the subset's filter changes.
func (*instanceCount) interval() time.Duration { return 2 * time.Second }

func (c *instanceCount) read(ctx context.Context) health.Reading {
	count, err := c.count(ctx)
	if err != nil {
		c.client = nil
		c.instancesIndex, c.sidecarsIndex = 0, 0
		return health.NoData(err.Error())
	}
	return health.Instances(c.check, count)
}

func (c *instanceCount) count(ctx context.Context) (count health.Count, err error) {
	cluster, err := c.servers.cluster(ctx)
	if err != nil {
		return count, err
	}
	if c.client, err = c.servers.consulClient(ctx, cluster); err != nil {
		return count, err
	}
	c.instances = consul.Instances{Namespace: placement.MappedNamespace(&metav1.ObjectMeta{Namespace: c.app.Namespace}, cluster), Service: c.check.Service}
	if c.check.Subset != "" {
		if c.instances, err = c.client.Subset(ctx, c.instances, c.check.Subset); err != nil {
			return count, err
		}
	}
	count, err = c.client.Count(ctx, c.instances)
	c.sidecars = count.Sidecars
	return count, err
}

func (c *instanceCount) pause(ctx context.Context) {
	until := time.Now().Add(c.interval())
	if c.client != nil && c.servers.blocking.TryAcquire(1) {
		err := c.await(ctx)
		c.servers.blocking.Release(1)
		if err == nil {
			return
		}
	}
	sleep(ctx, time.Until(until))
}

// await returns as soon as the instances or their sidecars have changed. Neither query notices what the other does.
func (c *instanceCount) await(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	results := make(chan error, 2)
	var queries sync.WaitGroup
	ask := func(sidecars bool, index *uint64) {
		next, err := c.client.AwaitHealth(ctx, c.instances, sidecars, *index, c.interval())
		if err == nil {
			*index = next
		}
		results <- err
	}
	queries.Go(func() { ask(false, &c.instancesIndex) })
	if c.sidecars {
		queries.Go(func() { ask(true, &c.sidecarsIndex) })
	}
	err := <-results
	cancel()
	queries.Wait()
	return err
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
