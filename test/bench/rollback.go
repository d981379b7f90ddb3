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

// release returns an Application. The first sends all traffic to v1, and each later one begins to move it to v2 by steps.
func release(n int) string {
	subset, window := "v1", 0
	if n > 0 {
		subset, window = "v2", 3600
	}
	return fmt.Sprintf(`
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: shop, namespace: default}
spec:
  entries:
  - {kind: ServiceDefaults, name: shop, entry: {protocol: http}}
  - {kind: ServiceResolver, name: shop, entry: {subsets: {%[1]s: {filter: Service.Meta.version == %[1]s}, unused-%[2]d: {}}}}
  - {kind: ServiceSplitter, name: shop, entry: {splits: [{weight: 100, serviceSubset: %[1]s}]}}
  syncPolicies:
  - {name: canary, trafficSteps: [25], minReadySeconds: %[3]d, toleranceSeconds: %.0[4]f, healthChecks: [{consul: {service: shop, subset: %[1]s}}]}
`, subset, n, window, tolerance.Seconds())
}

// rollback times from a critical check until Consul has the earlier weights again.
func rollback() error {
	return lictor("v1beta1").onStage(func(s *stage) error {
		var times []time.Duration
		if err := s.consul.SetInstance("shop", "old", "v1", api.HealthPassing); err != nil {
			return err
		}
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
			elapsed, err := s.timeUntil(entry.NewKey(kinds.ServiceSplitter, "", "shop"), time.Minute, time.Millisecond,
				func() error { return s.consul.SetInstance("shop", "a", "v2", api.HealthCritical) },
				func(e *entry.Entry) bool { return len(e.Body.(*v1beta1.ServiceSplitterEntry).Splits) == 1 })
			if err != nil {
				return err
			}
			times = append(times, elapsed-tolerance)
			if _, err := s.kube.Kubectl("wait", "lapp/shop", "--for", "jsonpath={.status.history[-1:].result}=RolledBack"); err != nil {
				return err
			}
		}
		s.say("critical check to restored weights, past the tolerance, of %d: median %d ms, worst %d ms",
			rollbacks, quantile(times, 0.5).Milliseconds(), quantile(times, 1).Milliseconds())
		return nil
	})
}
