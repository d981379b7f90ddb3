package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Settings configure a Cluster.
type Settings struct {
	// Config says how to connect. With the zero value, the cluster does not connect.
	Config consul.Config
	// NamespacePolicy is the ACL policy for Consul namespaces that have to be created.
	NamespacePolicy string
	// ConsulID identifies the Consul that may be written to. The caller copies it from Health once it has checked that no
	// other cluster has it, so two clusters never write to one Consul.
	ConsulID string
	// Paused, unless zero, stops all changes and is every claim's outcome.
	Paused plan.Outcome
}

// Health is the state of a cluster's connection. It is zero until the first attempt to connect ends.
type Health struct {
	plan.Outcome
	consul.Identity
	// ConsulID identifies the set of entries behind the connection. It is empty unless the connection works.
	ConsulID string
}

// Cluster is the connection to one cluster, and the claims on it.
type Cluster struct {
	pool      *Pool
	name, uid string
	stop      context.CancelFunc
	// poke tells the worker that there may be something to do.
	poke chan struct{}

	mu         sync.Mutex
	settings   Settings
	health     Health
	endSession context.CancelFunc
	scheduler

	// late is used only by the worker, so it needs no lock. It outlasts a session.
	late lateCreates
}

func newCluster(pool *Pool, name, uid string, stop context.CancelFunc) *Cluster {
	return &Cluster{
		pool:       pool,
		name:       name,
		uid:        uid,
		stop:       stop,
		poke:       make(chan struct{}, 1),
		endSession: func() {},
		scheduler:  newScheduler(func(ref entry.Ref) { pool.OnResult(ref) }),
		late:       lateCreates{},
	}
}

func (c *Cluster) close() {
	c.stop()
	metrics.ForgetCluster(c.name)
}

func (c *Cluster) signal() {
	select {
	case c.poke <- struct{}{}:
	default:
	}
}

// Configure changes the cluster's settings. A new Config makes it reconnect.
func (c *Cluster) Configure(settings Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.settings
	c.settings = settings
	if settings.Config != old.Config {
		c.health = Health{}
		c.endSession()
	}
	if settings.Paused != old.Paused || settings.Config != old.Config {
		c.announceAll()
	}
	c.signal()
}

// Health returns the state of the connection that config describes.
func (c *Cluster) Health(config consul.Config) Health {
	c.mu.Lock()
	defer c.mu.Unlock()
	if config != c.settings.Config {
		return Health{}
	}
	return c.health
}

func (c *Cluster) announceAll() {
	for ref := range c.jobs {
		c.pool.OnResult(ref)
	}
}

// connection keeps one client for as long as the config stays, so that a Retry-After outlasts a session.
type connection struct {
	config  consul.Config
	client  *consul.Client
	bearers consul.Bearers
}

func (conn *connection) open(config consul.Config) (_ *consul.Client, err error) {
	if conn.client != nil && conn.config == config {
		conn.client.DropIdle()
		return conn.client, nil
	}
	conn.close()
	conn.config = config
	conn.client, err = consul.Connect(config, conn.bearers)
	return conn.client, err
}

func (conn *connection) close() {
	if conn.client != nil {
		conn.client.Close()
		conn.client = nil
	}
}

// run keeps a session going until ctx ends.
func (c *Cluster) run(ctx context.Context) {
	waits := reconnecting.steps()
	connection := connection{bearers: c.pool.Bearers}
	defer connection.close()
	for ctx.Err() == nil {
		sessionCtx, end := context.WithCancel(ctx)
		c.mu.Lock()
		config := c.settings.Config
		c.endSession = end
		c.mu.Unlock()

		if config == (consul.Config{}) {
			connection.close()
			<-sessionCtx.Done()
			continue
		}
		began := time.Now()
		client, err := connection.open(config)
		if err == nil {
			err = runSession(sessionCtx, c, client, config)
		}
		if time.Since(began) > reconnecting.last && !errors.Is(err, errNeverConnected) {
			waits = reconnecting.steps()
		}
		// The first failure gets a second try before it is reported, because reporting writes the status of every object.
		if waits.Duration > reconnecting.first || errors.Is(err, errUnresponsive) {
			c.setHealth(sessionCtx, Health{Outcome: outage(err)})
		}
		if err := sleep(sessionCtx, waits.Step()); err != nil {
			// The settings have changed.
			waits = reconnecting.steps()
		}
		end()
	}
}

// outage returns the outcome for the error that ended a session.
func outage(err error) plan.Outcome {
	if failure, ok := errors.AsType[*consul.Error](err); ok {
		err = failure
	}
	if consul.ClassOf(err) == consul.Unsupported {
		return plan.Because(v1beta1.ReasonUnsupported, "the ConsulCluster's spec.namespaces and spec.partition need Consul Enterprise: %v", err)
	}
	return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: err.Error()}
}

// setHealth stores and announces the connection's health. It does nothing for a session that has been replaced.
func (c *Cluster) setHealth(session context.Context, health Health) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if session.Err() != nil || health == c.health {
		return
	}
	c.health = health
	metrics.SetClusterUp(c.name, health.OK())
	c.pool.OnHealth(c.name)
	c.announceAll()
}
