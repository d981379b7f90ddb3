package engine_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/test/examples"
)

var config = consul.Config{Address: "memory"}

// rig is the engine on fake time, between a Consul in memory and a reconciler that confirms every removal.
type rig struct {
	*WithT
	t       *testing.T
	consul  *consultest.Server
	pool    *engine.Pool
	cluster *engine.Cluster
	// connect is for the next new config.
	connect func() (consul.Server, error)
	// reconciling keeps two reconciles of one object apart.
	reconciling sync.Mutex
	// confirmations counts those that were asked for, and healthChanges the calls of OnHealth.
	confirmations, healthChanges atomic.Int32
}

func withEngine(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{WithT: NewWithT(t), t: t, consul: consultest.NewServer()}
		r.pool = &engine.Pool{
			OnResult: func(ref entry.Ref) { go r.confirm(ref) },
			OnHealth: func(string) { r.healthChanges.Add(1) },
			Connect:  func(consul.Config) (consul.Server, error) { return r.connect() },
		}
		r.connect = func() (consul.Server, error) { return r.consul, nil }
		go func() { _ = r.pool.Start(t.Context()) }()
		r.pool.Keep(map[string]string{"default": "uid"})
		r.cluster = r.pool.Cluster("default", "uid")
		r.cluster.Configure(engine.Settings{Config: config, ConsulID: "memory.consul"})
		pass(time.Second)
		test(r)
	})
}

func (r *rig) confirm(ref entry.Ref) {
	r.reconciling.Lock()
	defer r.reconciling.Unlock()
	if result, claim := r.cluster.Result(ref); result.Unconfirmed {
		r.confirmations.Add(1)
		r.cluster.Confirm(ref, claim)
	}
}

// pass lets time pass, and returns once the engine has nothing to do at that moment.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) health() plan.Outcome { return r.cluster.Health(config).Outcome }

// fail has the calls that match return an error.
func (r *rig) fail(err error, matches func(consultest.Call) bool) {
	r.consul.Intercept(func(_ context.Context, call consultest.Call) error {
		if matches(call) {
			return err
		}
		return nil
	})
}

var errDown = &consul.Error{Class: consul.Unavailable, Message: "connection refused"}

// hang is a request that gets no answer.
func hang(ctx context.Context) error {
	select {
	case <-time.After(consul.RequestTimeout):
	case <-ctx.Done():
	}
	return errDown
}

func (r *rig) writes() []consultest.Call { return r.consul.Calls(consultest.Put, consultest.Delete) }

// object is the claims of one object.
type object struct {
	*rig
	ref   entry.Ref
	key   entry.Key
	claim plan.Claim
}

func entryOf(kind *kinds.Kind, name, body string) *entry.Entry {
	return examples.Of(kind, name, body).Declared()
}

// declare submits a new object's claim.
func (r *rig) declare(kind *kinds.Kind, name, body string, options ...func(*plan.Claim)) *object {
	e := entryOf(kind, name, body)
	o := &object{rig: r, ref: entry.Ref{Kind: kind, Namespace: "shop", Name: name}, key: e.Key}
	o.claim = plan.Claim{Owner: entry.Owner{Installation: "here", Namespace: "shop", Name: name}, Key: e.Key, Entry: e}
	return o.change(options...)
}

func (r *rig) deny(destination string) *object {
	return r.declare(kinds.ServiceIntentions, destination, sources(destination, "deny"))
}

func sources(destination, action string) string {
	return "{destination: {name: '" + destination + "'}, sources: [{name: web, action: " + action + "}]}"
}

func (o *object) change(options ...func(*plan.Claim)) *object {
	for _, option := range options {
		option(&o.claim)
	}
	o.cluster.Submit(o.ref, new(o.claim))
	return o
}

func (o *object) edit(body string) *object {
	return o.change(func(c *plan.Claim) { c.Entry = entryOf(o.ref.Kind, o.ref.Name, body) })
}

func (o *object) delete() *object {
	return o.change(func(c *plan.Claim) {
		leftover := plan.Leftover{Item: o.result().Recorded}
		leftover.Key = o.key
		leftover.ACLRole = c.Rights.Role
		c.Entry = nil
		c.Leftovers = []plan.Leftover{leftover}
	})
}

func (o *object) result() plan.Result {
	result, _ := o.cluster.Result(o.ref)
	return result
}

// is checks the reason that the object has once the engine is idle, without letting time pass.
func (o *object) is(reason v1beta1.Reason) *object {
	o.t.Helper()
	synctest.Wait()
	o.Expect(o.result().Outcome).To(HaveField("Reason", reason), "%s", o.ref)
	return o
}

// synced also checks that Consul holds what the object declares, if anything.
func (o *object) synced() *object {
	o.t.Helper()
	o.is(v1beta1.ReasonSynced)
	o.Expect(o.stored().Equal(o.claim.Entry)).To(BeTrue(), "%s", o.ref)
	return o
}

func (o *object) stored() *entry.Entry { return o.consul.Entry(o.key) }
