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
	"lictor.dev/lictor/internal/panics"
)

// Settings configure a Cluster.
type Settings struct {
	// Config says how to connect. With the zero value, the cluster does not connect.
	Config consul.Config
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

	mu         sync.Mutex
	settings   Settings
	health     Health
	endSession context.CancelFunc
	census     censusTaker
	// mirror is that of the last session which connected.
	mirror *mirror
	scheduler
}

func newCluster(pool *Pool, name, uid string, stop context.CancelFunc) *Cluster {
	return &Cluster{
		pool:       pool,
		name:       name,
		uid:        uid,
		stop:       stop,
		endSession: func() {},
		census:     censusTaker{poke: make(chan struct{}, 1)},
		scheduler:  newScheduler(func(ref entry.Ref) { pool.OnResult(ref) }),
	}
}

func (c *Cluster) close() {
	c.stop()
	metrics.ForgetCluster(c.name)
}

// Configure changes the cluster's settings. A new Config makes it reconnect.
func (c *Cluster) Configure(settings Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	old := c.settings
	c.settings = settings
	if settings.Config != old.Config {
		c.health = Health{}
		c.census.last = nil
		c.endSession()
	}
	if settings.Paused != old.Paused || settings.Config != old.Config {
		c.announceAll()
	}
	for _, l := range c.lanes {
		signal(l.poke)
	}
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

// connection keeps one server for as long as the config stays, so that a login or a slower pace outlasts a session.
type connection struct {
	connect func(consul.Config) (consul.Server, error)
	config  consul.Config
	server  consul.Server
}

func (conn *connection) open(config consul.Config) (consul.Server, error) {
	if conn.server != nil && conn.config == config {
		conn.server.DropIdle()
		return conn.server, nil
	}
	conn.close()
	server, err := conn.connect(config)
	if err != nil {
		return nil, err
	}
	conn.config = config
	conn.server = server
	return server, nil
}

func (conn *connection) close() {
	if conn.server != nil {
		conn.server.Close()
		conn.server = nil
	}
}

// run keeps a session going until ctx ends.
func (c *Cluster) run(ctx context.Context) {
	waits := reconnecting.steps()
	connection := connection{connect: c.pool.Connect}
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
		err := panics.Catch("cluster "+c.name, func() error {
			server, err := connection.open(config)
			if err != nil {
				return err
			}
			return runSession(sessionCtx, c, server, config)
		})
		if time.Since(began) > reconnecting.last && !errors.Is(err, errNeverConnected) {
			waits = reconnecting.steps()
		}
		// The first failure gets a second try before it is reported, because reporting writes the status of every object.
		if waits.Duration > reconnecting.first || errors.Is(err, errUnresponsive) && !errors.Is(err, errNeverConnected) {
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
	if health.Outcome != c.health.Outcome || health.ConsulID != c.health.ConsulID {
		c.announceAll()
	}
	c.health = health
	metrics.SetClusterUp(c.name, health.OK())
	c.pool.OnHealth(c.name)
}
