package engine_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/panics"
)

func withPeeringToken(c *plan.Claim) {
	c.Secret.Token = entry.NewSecret(base64.StdEncoding.EncodeToString([]byte(`{"PeerID": "east", "EstablishmentSecret": "once"}`)))
}

func (r *rig) register(service string) *object {
	return r.declare(kinds.Registration, service, fmt.Sprintf("{node: one, address: 10.0.0.1, service: {name: %s}}", service))
}

func TestAnAPIThatHangsDelaysNoOther(t *testing.T) {
	for stuck := range kinds.APIs {
		withEngine(t, func(r *rig) {
			declareAll := func(name string) []*object {
				return []*object{
					r.deny(name), r.declare(kinds.ACLPolicy, name, "{}"), r.register(name), r.declare(kinds.PeeringDialer, name, "{}", withPeeringToken),
				}
			}
			earlier := declareAll("earlier")
			pass(time.Second)
			r.consul.Intercept(func(ctx context.Context, call consultest.Call) error {
				if call.Key.Kind != nil && call.Key.Kind.API == stuck {
					return hang(ctx)
				}
				return nil
			})
			later := declareAll("later")
			for _, o := range earlier {
				r.consul.Set(o.key, nil)
			}
			pass(100 * time.Millisecond)
			for _, o := range append(earlier, later...) {
				if o.key.Kind.API != stuck {
					o.synced()
				}
			}
		})
	}
}

func TestAGatewayIsWrittenAndRepairedWhileItsRoleHasToWait(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.declare(kinds.ACLRole, "egress", "{}").synced()
		r.consul.Intercept(func(ctx context.Context, call consultest.Call) error {
			if call.Method == consultest.Put && call.Key.Kind.API == kinds.ACLAPI {
				return hang(ctx)
			}
			return nil
		})
		gateway := r.gateway().is("")
		r.consul.Set(gateway.key, nil)
		pass(100 * time.Millisecond)
		r.Expect(gateway.stored()).NotTo(BeNil())
		r.consul.Intercept(nil)
		pass(time.Minute)
		gateway.synced()
	})
}

func TestAKindThatCannotBeListedDisablesOnlyItself(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.fail(&consul.Error{Class: consul.Invalid, Message: "no such table"}, func(call consultest.Call) bool { return call.Key.Kind == kinds.Mesh })
		r.cluster.Configure(engineSettings("another token"))
		mesh := r.declare(kinds.Mesh, "mesh", "{}").is(v1beta1.ReasonRejected)
		r.Expect(mesh.result().Message).To(Equal("no such table"))
		r.deny("api").synced()
		r.consul.Intercept(nil)
		pass(time.Minute)
		mesh.synced()
	})
}

func TestAKindThatCanNoLongerBeWatchedIsNotReady(t *testing.T) {
	withEngine(t, func(r *rig) {
		deny, defaults := r.deny("api").synced(), r.declare(kinds.ServiceDefaults, "api", "{}").synced()
		r.fail(errDown, func(call consultest.Call) bool { return call.Key.Kind == kinds.ServiceIntentions })
		pass(2 * time.Minute)
		deny.is(v1beta1.ReasonClusterUnavailable)
		defaults.synced()
		r.consul.Intercept(nil)
		pass(2 * time.Minute)
		deny.synced()
	})
}

func TestARegistrationThatCannotBeReadStopsNoOther(t *testing.T) {
	withEngine(t, func(r *rig) {
		readable := r.register("db").synced()
		r.fail(&consul.Error{Class: consul.Denied}, func(call consultest.Call) bool {
			return call.Key.Kind == kinds.Registration && call.Key.Service() == "vault"
		})
		r.register("vault").is(v1beta1.ReasonRejected)
		r.consul.Set(readable.key, nil)
		pass(time.Second)
		readable.synced()
	})
}

func TestAPanicFailsOneObject(t *testing.T) {
	withEngine(t, func(r *rig) {
		before := testutil.ToFloat64(panics.Counter)
		r.fail(nil, func(call consultest.Call) bool {
			if call.Key.Name == "poison" {
				panic("a bug")
			}
			return false
		})
		poison := r.deny("poison").is(v1beta1.ReasonInternalError)
		r.deny("api").synced()
		r.Expect(testutil.ToFloat64(panics.Counter)).To(Equal(before + 1))
		r.Expect(r.healthChanges.Load()).To(BeEquivalentTo(1))
		r.consul.Intercept(nil)
		pass(time.Minute)
		poison.synced()
	})
}

func TestAPanicInAListFailsOneKind(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.fail(nil, func(call consultest.Call) bool {
			if call.Key.Kind == kinds.Registration {
				panic("a bug")
			}
			return false
		})
		r.register("db").is(v1beta1.ReasonInternalError)
		r.deny("api").synced()
	})
}

func TestNoWriteHidesSomeoneElses(t *testing.T) {
	withEngine(t, func(r *rig) {
		var denies []*object
		for i := range 120 {
			denies = append(denies, r.deny(fmt.Sprint("service-", i)))
		}
		pass(time.Minute)
		victim := denies[0].synced()
		r.consul.Intercept(func(_ context.Context, call consultest.Call) error {
			if call.Method == consultest.Put && call.Key.Name == "other" {
				r.consul.Set(victim.key, entryOf(kinds.ServiceIntentions, "service-0", sources("service-0", "allow")))
			}
			return nil
		})
		r.deny("other").synced()
		pass(100 * time.Millisecond)
		victim.synced()
	})
}

func TestAnEntryTakesOneAttemptAndNoOtherRead(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.declare(kinds.ServiceDefaults, "web", "{}").synced()
		r.declare(kinds.ACLPolicy, "web", "{}").synced()
		pass(time.Hour)
		r.Expect(r.consul.Calls(consultest.Get, consultest.Put)).To(HaveExactElements(HaveField("Method", "Put"), HaveField("Method", "Put")))
	})
}
