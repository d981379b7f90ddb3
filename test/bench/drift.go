package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/hashicorp/consul/api"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
	"lictor.dev/lictor/test/testbed"
)

const (
	driftProbes    = 20
	hangingDialers = 3
)

// worstDrift times the repair of intentions while Lictor writes, peers hang and ACL policies are queued.
func worstDrift() error {
	for _, services := range sizes(20, 200, 2000) {
		err := lictor("v1beta1").secure().onStage(func(s *stage) error {
			if _, err := s.apply(workload("service-", services)); err != nil {
				return err
			}
			silent, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return err
			}
			defer silent.Close()
			if err := s.dial(silent.Addr().String()); err != nil {
				return err
			}
			busy, stop := context.WithCancel(ctx)
			var load errgroup.Group
			load.Go(func() error { return s.keepEditing(busy, services) })
			load.Go(func() error { return s.keepAddingPolicies(busy) })
			err = s.driftOfIntentions(services)
			stop()
			return errors.Join(err, load.Wait())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// dial declares dialers whose acceptor is at an address that never answers.
func (s *stage) dial(address string) error {
	far, err := testbed.StartConsul(testbed.ConsulOptions{Peering: true, Datacenter: "far"})
	if err != nil {
		return err
	}
	defer far.Close()
	if err := s.allowSecrets(); err != nil {
		return err
	}
	for i := range hangingDialers {
		name := fmt.Sprint("peer-", i)
		offer, _, err := far.Client.Peerings().GenerateToken(ctx, api.PeeringGenerateTokenRequest{PeerName: name, ServerExternalAddresses: []string{address}}, nil)
		if err != nil {
			return err
		}
		if err := s.setSecret(metav1.NamespaceDefault, name, offer.PeeringToken); err != nil {
			return err
		}
		if err := s.create(examples.Of(kinds.PeeringDialer, name, "peer: {secret: {name: "+name+"}}")); err != nil {
			return err
		}
	}
	return nil
}

// keepEditing changes one service's defaults after another, without a pause.
func (s *stage) keepEditing(ctx context.Context, services int) error {
	for i := 0; ctx.Err() == nil; i++ {
		patch := fmt.Appendf(nil, `{"spec": {"entry": {"maxInboundConnections": %d}}}`, i+1)
		name := fmt.Sprint("service-", i%services)
		_, err := s.resource(kinds.ServiceDefaults.Name).Patch(context.WithoutCancel(ctx), name, types.MergePatchType, patch, metav1.PatchOptions{})
		if err != nil {
			return err
		}
	}
	return nil
}

// keepAddingPolicies creates ACL policies in batches of 100.
func (s *stage) keepAddingPolicies(ctx context.Context) error {
	for batch := 0; ctx.Err() == nil; batch++ {
		if err := each(numbered(100, policy, fmt.Sprint("batch-", batch, "-")), s.create); err != nil {
			return err
		}
		time.Sleep(time.Second)
	}
	return nil
}

// driftOfIntentions opens one service after another by hand, by an edit and by a delete in turn.
func (s *stage) driftOfIntentions(services int) error {
	before := s.sample()
	var times []time.Duration
	for i := range driftProbes {
		time.Sleep(wait.Jitter(100*time.Millisecond, 10))
		declared := entriesOf(fmt.Sprint("service-", i))[0].Declared()
		open := func() (err error) {
			if i%2 == 0 {
				_, err = s.consul.Client.ConfigEntries().Delete(api.ServiceIntentions, declared.Name, nil)
				return err
			}
			sources := []*api.SourceIntention{{Name: "*", Action: api.IntentionActionAllow}}
			_, _, err = s.consul.Client.ConfigEntries().Set(&api.ServiceIntentionsConfigEntry{Kind: api.ServiceIntentions, Name: declared.Name, Sources: sources}, nil)
			return err
		}
		elapsed, err := s.timeUntil(declared.Key, 2*time.Minute, 20*time.Millisecond, open, func(e *entry.Entry) bool { return e.Equal(declared) })
		if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	after := s.sample()
	s.say("drift of an intention among %d entries, of %d: median %.2f s, worst %.2f s; %.0f writes to Consul meanwhile; peak memory %d MB",
		5*services, driftProbes, quantile(times, 0.5).Seconds(), quantile(times, 1).Seconds(),
		after.count(consulWrites, "")-before.count(consulWrites, ""), after.peakMemory>>20)
	return nil
}

// farCatalog times repairs where Consul has many Registrations and is far away.
func farCatalog() error {
	const distance = 20 * time.Millisecond
	for _, count := range sizes(50, 500) {
		err := lictor("v1beta1").onStage(func(s *stage) error {
			if _, err := s.apply(numbered(count, registration, "outside-")); err != nil {
				return err
			}
			if _, err := s.apply(workload("service-", driftProbes)); err != nil {
				return err
			}
			forward := rig.Forward(s.consul.Address)
			proxy := rig.NewProxy(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(distance)
				forward.ServeHTTP(w, r)
			}))
			defer proxy.Close()
			if err := s.useAddress(proxy.URL); err != nil {
				return err
			}
			time.Sleep(settling)
			var probes errgroup.Group
			probes.Go(func() error { return s.driftOfNodes(count) })
			return errors.Join(s.driftOfIntentions(driftProbes), probes.Wait())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// driftOfNodes deregisters one node after another, each as soon as the last is back.
func (s *stage) driftOfNodes(count int) error {
	var times []time.Duration
	for _, e := range numbered(3, registration, "outside-") {
		deregister := func() error {
			_, err := s.consul.Client.Catalog().Deregister(&api.CatalogDeregistration{Node: e.Name}, nil)
			return err
		}
		elapsed, err := s.timeUntil(e.Declared().Key, 3*time.Minute, 20*time.Millisecond, deregister, func(e *entry.Entry) bool { return e != nil })
		if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	s.say("deleted node restored among %d Registrations, worst of %d: %.2f s", count, len(times), quantile(times, 1).Seconds())
	return nil
}
