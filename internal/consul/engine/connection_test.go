package engine_test

import (
	"context"
	"errors"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func engineSettings(token string) engine.Settings {
	return engine.Settings{Config: consul.Config{Address: config.Address, Token: token}, ConsulID: "memory.consul"}
}

func everyCall(consultest.Call) bool { return true }

// staysConnected checks that time passes with no list loaded again, and no change of health.
func (r *rig) staysConnected(d time.Duration) {
	r.t.Helper()
	lists, changes := len(r.consul.Calls(consultest.List)), r.healthChanges.Load()
	pass(d)
	r.Expect(r.consul.Calls(consultest.List)).To(HaveLen(lists))
	r.Expect(r.healthChanges.Load()).To(Equal(changes))
	r.Expect(r.health().OK()).To(BeTrue())
}

func TestAnOutageIsReportedAndWhatItMissedIsRepaired(t *testing.T) {
	withEngine(t, func(r *rig) {
		deny := r.deny("api").synced()
		r.fail(errDown, everyCall)
		pass(5 * time.Second)
		deny.is(v1beta1.ReasonClusterUnavailable)
		tries := len(r.consul.Calls(consultest.Identify))
		pass(time.Minute)
		r.Expect(len(r.consul.Calls(consultest.Identify)) - tries).To(BeNumerically("~", 22, 5))

		r.consul.Set(deny.key, nil)
		r.consul.Intercept(nil)
		pass(4 * time.Second)
		deny.synced()
	})
}

func TestARestoreIsRepairedInEveryAPI(t *testing.T) {
	for name, declare := range map[string]func(*rig) *object{
		"config entries": func(r *rig) *object { return r.deny("api") },
		"ACLs":           func(r *rig) *object { return r.declare(kinds.ACLPolicy, "web", "{}") },
		"the catalog":    func(r *rig) *object { return r.register("db") },
	} {
		t.Run(name, func(t *testing.T) {
			withEngine(t, func(r *rig) {
				restore := r.consul.Snapshot()
				o := declare(r).synced()
				// No watch has shown the write yet.
				restore()
				pass(30 * time.Second)
				o.synced()
				r.staysConnected(time.Minute)
			})
		})
	}
}

func TestQueriesThatAProxyCutsOffEndNoSession(t *testing.T) {
	withEngine(t, func(r *rig) {
		defaults := r.declare(kinds.ServiceDefaults, "web", "{}").synced()
		cuts := 0
		r.fail(errDown, func(call consultest.Call) bool {
			if call.Method != consultest.Wait || call.Key.Kind != kinds.ServiceDefaults {
				return false
			}
			cuts++
			return cuts%4 != 0
		})
		r.staysConnected(10 * time.Minute)
		defaults.synced()
		r.consul.Set(defaults.key, nil)
		pass(time.Second)
		defaults.synced()
	})
}

func TestABusyServerEndsNoSession(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.consul.Intercept(func(_ context.Context, call consultest.Call) error {
			if call.Method == consultest.Probe {
				return consul.ErrBusy
			}
			return errDown
		})
		deny := r.deny("api")
		r.staysConnected(time.Minute)
		r.consul.Intercept(nil)
		r.staysConnected(2 * time.Minute)
		deny.synced()
	})
}

func TestMixedVersionsCauseNoReload(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.fail(&consul.Error{Class: consul.Unsupported}, func(call consultest.Call) bool { return call.Method == consultest.Put })
		defaults := r.declare(kinds.ServiceDefaults, "web", "{}").is(v1beta1.ReasonUnsupported)
		r.consul.Intercept(nil)
		lists := len(r.consul.Calls(consultest.List))
		r.consul.SetVersion("1.15.0")
		pass(70 * time.Second)
		defaults.synced()
		r.Expect(r.consul.Calls(consultest.List)).To(HaveLen(lists))
		for _, version := range []string{"1.14.11", "1.15.0", "1.14.11"} {
			r.consul.SetVersion(version)
			r.staysConnected(70 * time.Second)
		}
		r.Expect(r.cluster.Health(config).Version).To(Equal("1.15.0"))
	})
}

func TestAClientThatCannotBeMadeIsAnOutage(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.connect = func() (consul.Server, error) {
			return (*consul.Client)(nil), errors.New("cannot read the token file")
		}
		settings := engineSettings("another token")
		r.cluster.Configure(settings)
		pass(time.Minute)
		r.Expect(r.cluster.Health(settings.Config).Message).To(Equal("cannot read the token file"))
	})
}

func TestAnOldViewOfAClusterChangesNothing(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.Expect(r.pool.Cluster("default", "earlier uid")).To(BeNil())
		r.deny("api").synced()
		r.pool.Keep(nil)
		r.Expect(r.pool.Cluster("default", "uid")).To(BeNil())
		r.deny("other")
		pass(time.Minute)
		r.Expect(r.writes()).To(HaveLen(1))
	})
}
