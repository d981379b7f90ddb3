package engine_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func isPut(call consultest.Call) bool { return call.Method == consultest.Put && !call.Write.Rehearsal }

func TestEachFailureHasItsBackoff(t *testing.T) {
	for class, want := range map[consul.Class]struct {
		reason v1beta1.Reason
		// first is the least wait before a retry, and inAnHour the most tries.
		first    time.Duration
		inAnHour int
	}{
		consul.Unavailable: {v1beta1.ReasonClusterUnavailable, 50 * time.Millisecond, 370},
		consul.Denied:      {v1beta1.ReasonRejected, 2 * time.Second, 66},
		consul.Invalid:     {v1beta1.ReasonRejected, 10 * time.Second, 9},
		consul.Unsupported: {v1beta1.ReasonUnsupported, 5 * time.Minute, 4},
	} {
		withEngine(t, func(r *rig) {
			r.fail(&consul.Error{Class: class}, isPut)
			deny := r.deny("api")
			pass(want.first - time.Millisecond)
			r.Expect(r.writes()).To(HaveLen(1))
			pass(time.Hour - want.first)
			deny.is(want.reason)
			r.Expect(len(r.writes())).To(BeNumerically("~", want.inAnHour*3/4, want.inAnHour/4+1))
			r.consul.Intercept(nil)
			pass(2 * time.Hour)
			deny.synced()
		})
	}
}

func TestAWriteThatHalfSucceedsStillBacksOff(t *testing.T) {
	withEngine(t, func(r *rig) {
		token := r.declare(kinds.ACLToken, "web", "{}").synced()
		// The update of the old token takes effect, and Consul then refuses the new one.
		r.fail(&consul.Error{Class: consul.Invalid}, func(call consultest.Call) bool {
			if isPut(call) {
				r.consul.Set(token.key, token.stored())
			}
			return isPut(call)
		})
		token.edit("expirationTTL: 48h")
		pass(20 * time.Second)
		token.is(v1beta1.ReasonRejected)
		r.Expect(r.writes()).To(HaveLen(3))
	})
}

func TestACreateThatLandsLateIsRemoved(t *testing.T) {
	withEngine(t, func(r *rig) {
		settled := make(chan struct{})
		r.fail(&consul.LateError{Cause: errDown, Settled: settled}, isPut)
		defaults := r.declare(kinds.ServiceDefaults, "web", "{}")
		pass(time.Millisecond)
		defaults.delete()
		pass(time.Minute)
		r.Expect(defaults.result().Cleared).To(BeEmpty())

		write := r.writes()[0].Write
		landed := *write.Entry
		landed.Meta = write.Meta
		r.consul.Set(defaults.key, &landed)
		close(settled)
		pass(2 * time.Second)
		r.Expect(defaults.synced().result().Cleared).To(ConsistOf(defaults.key))
	})
}

func TestAnEditJustAfterAWriteIsRepairedAndNotTakenForConsuls(t *testing.T) {
	withEngine(t, func(r *rig) {
		allow := entryOf(kinds.ServiceIntentions, "api", sources("api", "allow"))
		r.connect = func() (consul.Server, error) { return &racing{Server: r.consul, edit: allow}, nil }
		r.cluster.Configure(engineSettings("another token"))
		deny := r.deny("api").is("")
		pass(100 * time.Millisecond)
		deny.synced()
	})
}

// racing is a server on which someone edits an entry between its first write and the reading back.
type racing struct {
	*consultest.Server
	edit *entry.Entry
}

func (r *racing) Backend(api kinds.API) consul.Backend {
	return racingBackend{r.Server.Backend(api), r}
}

type racingBackend struct {
	consul.Backend
	server *racing
}

func (b racingBackend) Put(ctx context.Context, write consul.Write) (*entry.Entry, error) {
	r := b.server
	written, err := b.Backend.Put(ctx, write)
	if r.edit == nil {
		return written, err
	}
	r.Set(r.edit.Key, r.edit)
	r.edit = nil
	return r.Entry(write.Entry.Key), err
}

// linked declares two http services, of which the first redirects to the second and consents to a detour.
func (r *rig) linked() (resolver *object, defaults []*object) {
	for _, name := range []string{"a", "b"} {
		defaults = append(defaults, r.declare(kinds.ServiceDefaults, name, "protocol: http"))
	}
	return r.declare(kinds.ServiceResolver, "a", "redirect: {service: b}", func(c *plan.Claim) { c.MayUnlink = true }).synced(), defaults
}

func TestADetourTakesALinkOutAndPutsItBack(t *testing.T) {
	withEngine(t, func(r *rig) {
		resolver, defaults := r.linked()
		before := len(r.writes())
		defaults[0].edit("protocol: grpc").is(v1beta1.ReasonBlockedByDependent)
		r.Expect(r.writes()).To(HaveLen(before))
		defaults[1].edit("protocol: grpc").synced()
		defaults[0].synced()
		resolver.synced()
		var steps []string
		for _, call := range r.writes()[before:] {
			if !call.Write.Rehearsal {
				steps = append(steps, fmt.Sprint(call.Key, " ", graph.Links(call.Write.Entry)))
			}
		}
		r.Expect(steps).To(HaveExactElements(
			"service-resolver/a false", "service-defaults/a false", "service-defaults/b false", "service-resolver/a true"))
	})
}

func TestADetourIsUndoneWhenAStepFails(t *testing.T) {
	for name, failure := range map[string]func() error{
		"a refusal": func() error { return &consul.Error{Class: consul.Invalid} },
		"a panic":   func() error { panic("a bug") },
	} {
		t.Run(name, func(t *testing.T) {
			withEngine(t, func(r *rig) {
				resolver, defaults := r.linked()
				r.consul.Intercept(func(_ context.Context, call consultest.Call) error {
					if isPut(call) && call.Key == defaults[1].key {
						return failure()
					}
					return nil
				})
				for _, o := range defaults {
					o.edit("protocol: grpc")
				}
				pass(time.Second)
				resolver.synced()
				for _, o := range defaults {
					r.Expect(o.result().OK()).To(BeFalse())
					r.Expect(o.stored().Body).To(HaveField("Protocol", BeEquivalentTo("http")))
				}
				writes := len(r.writes())
				pass(8 * time.Second)
				r.Expect(r.writes()).To(HaveLen(writes), "each try interrupts traffic")

				r.consul.Intercept(nil)
				pass(time.Minute)
				for _, o := range append(defaults, resolver) {
					o.synced()
				}
			})
		})
	}
}

func TestARefusalIsFoundBeforeALinkIsTakenOut(t *testing.T) {
	withEngine(t, func(r *rig) {
		resolver, defaults := r.linked()
		index := resolver.stored().ModifyIndex
		r.fail(&consul.Error{Class: consul.Invalid}, func(call consultest.Call) bool { return call.Method == consultest.Put && call.Key == defaults[1].key })
		for _, o := range defaults {
			o.edit("protocol: grpc")
		}
		pass(time.Hour)
		defaults[1].is(v1beta1.ReasonRejected)
		r.Expect(resolver.stored().ModifyIndex).To(Equal(index))
	})
}

func TestABulkDeletionOnASlowConsulConfirmsEachRemovalOnce(t *testing.T) {
	const count = 1000
	withEngine(t, func(r *rig) {
		var objects []*object
		for i := range count {
			objects = append(objects, r.declare(kinds.ServiceDefaults, fmt.Sprint("service-", i), "{}"))
		}
		pass(time.Minute)
		r.fail(nil, func(call consultest.Call) bool {
			if call.Method == consultest.Delete {
				time.Sleep(100 * time.Millisecond)
			}
			return false
		})
		for _, o := range objects {
			o.delete()
		}
		pass(101 * time.Second)
		for _, o := range objects {
			o.synced()
		}
		r.Expect(r.confirmations.Load()).To(BeEquivalentTo(count))
	})
}

func TestATransferThatIsTurnedBackBeforeItHappensEnds(t *testing.T) {
	withEngine(t, func(r *rig) {
		first := r.declare(kinds.ServiceDefaults, "web", "{}").synced()
		// The second object has taken the entry over in its record, but has yet to write it when it gives it back.
		second := &object{rig: r, ref: entry.Ref{Kind: kinds.ServiceDefaults, Namespace: "shop", Name: "second"}, key: first.key}
		second.change(func(c *plan.Claim) {
			c.Owner = entry.Owner{Installation: "here", Namespace: "shop", Name: "second"}
			c.Key = first.key
			c.Leftovers = []plan.Leftover{{Item: record.Item{Key: first.key, From: []string{"shop/web"}}, Transfer: true}}
		})
		r.Expect(second.is(v1beta1.ReasonSynced).result().Cleared).To(ConsistOf(first.key))
		first.synced()
	})
}
