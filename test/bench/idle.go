package main

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
	"lictor.dev/lictor/test/testbed"
)

const (
	idleTokens = 10
	// idleSpan is a whole number of each period in the engine, and quieting is the time until every watch has its longest wait.
	idleSpan = 100 * time.Second
	quieting = 15 * time.Second
)

// idle counts the requests at rest. One cluster has entries in every API, and a few tokens go to the whole fleet.
func idle() error {
	for _, tenths := range sizes(1, 10) {
		err := lictor("v1beta1").secure().onFleet(2*tenths, func(s *stage, others []*testbed.Consul) error {
			var requests atomic.Int64
			forward := rig.Forward(s.consul.Address)
			proxy := rig.NewProxy(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				requests.Add(1)
				forward.ServeHTTP(w, r)
			}))
			defer proxy.Close()
			if err := s.useAddress(proxy.URL); err != nil {
				return err
			}
			if err := s.fillEveryAPI(tenths); err != nil {
				return err
			}
			time.Sleep(quieting)
			requests.Store(0)
			before := s.sample()
			time.Sleep(idleSpan)
			after := s.sample()
			perSecond := func(count float64) float64 { return count / idleSpan.Seconds() }
			s.say("idle with %d entries, %d Registrations and %d clusters: %.2f requests a second to the full Consul, %.2f to the API server; %.1f%% of a core",
				100*tenths, 50*tenths, 1+len(others), perSecond(float64(requests.Load())),
				perSecond(after.count(apiRequests, "")-before.count(apiRequests, "")), 100*perSecond((after.controllerCPU-before.controllerCPU).Seconds()))
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// useAddress points the default cluster at a proxy.
func (s *stage) useAddress(url string) error {
	cluster := &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName}}
	return s.kube.Client.Patch(ctx, cluster, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {"address": %q}}`, url)))
}

func (s *stage) fillEveryAPI(tenths int) error {
	if err := s.allowSecrets(); err != nil {
		return err
	}
	if err := s.create(examples.Of(kinds.PeeringAcceptor, "far", "peer: {secret: {name: far}}")); err != nil {
		return err
	}
	for i := range idleTokens {
		if err := s.createOnFleet(examples.Of(kinds.ACLToken, fmt.Sprint("token-", i), "serviceIdentities: [{serviceName: web}]")); err != nil {
			return err
		}
	}
	if _, err := s.kube.Kubectl("wait", "--for=condition=Ready", "--timeout=2m", "--all", "acltokens,peeringacceptors"); err != nil {
		return err
	}
	if _, err := s.apply(numbered(50*tenths, registration, "outside-")); err != nil {
		return err
	}
	_, err := s.apply(workload("service-", 20*tenths))
	return err
}
