package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	rollbacks = 21
	tolerance = time.Second
)

// release returns an Application. Each after the first adds a subset and a splitter, which must go before the resolver can go back.
func release(n int) string {
	subsets, splitter, window := `v1: {}`, "", 0
	if n > 0 {
		subsets += fmt.Sprintf(`, v2: {filter: "Service.Meta.version == v2"}, unused-%d: {}`, n)
		splitter, window = `, {kind: ServiceSplitter, name: shop, entry: {splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]}}`, 3600
	}
	return fmt.Sprintf(`
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: shop, namespace: default}
spec:
  onFailure: Rollback
  syncPolicies:
  - {name: canary, minReadySeconds: %d, toleranceSeconds: %.0f, healthChecks: [{consul: {service: shop}}], entries: [
      {kind: ServiceDefaults, name: shop, entry: {protocol: http}}, {kind: ServiceResolver, name: shop, entry: {subsets: {%s}}}%s]}
`, window, tolerance.Seconds(), subsets, splitter)
}

// rollback times from a critical check until Consul has the earlier resolver again.
func rollback() error {
	return lictor("v1beta1").onStage(func(s *stage) error {
		var times []time.Duration
		for n := range rollbacks + 1 {
			if err := s.consul.SetInstance("shop", "a", "v2", api.HealthPassing); err != nil {
				return err
			}
			until := `jsonpath={.status.clusters[0].checks[0].state}=Passing`
			if n == 0 {
				until = "condition=Ready"
			}
			_, applyErr := s.kube.Apply(release(n))
			if _, err := s.kube.Kubectl("wait", "lapp/shop", "--for", until); errors.Join(applyErr, err) != nil {
				return errors.Join(applyErr, err)
			}
			if n == 0 {
				continue
			}
			// The check turns at a different point of the blocking query each time.
			time.Sleep(time.Second + time.Duration(n)*100*time.Millisecond)
			elapsed, err := s.timeUntil(entry.NewKey(kinds.ServiceResolver, "", "shop"), time.Minute, time.Millisecond,
				func() error { return s.consul.SetInstance("shop", "a", "v2", api.HealthCritical) },
				func(e *entry.Entry) bool { return len(e.Body.(*v1beta1.ServiceResolverEntry).Subsets) == 1 })
			if err != nil {
				return err
			}
			times = append(times, elapsed-tolerance)
		}
		s.say("critical check to restored entry, past the tolerance, of %d: median %d ms, worst %d ms",
			rollbacks, quantile(times, 0.5).Milliseconds(), quantile(times, 1).Milliseconds())
		return nil
	})
}
