package main

import (
	"encoding/json"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/entry"
	"lictor.dev/lictor/internal/kinds"
	"lictor.dev/lictor/test/examples"
)

const (
	edits  = 41
	drifts = 200
	// pause lets one probe's effects die down before the next.
	pause = 30 * time.Millisecond
)

// afterwards measures a converged system: an edit, drift, and a restart.
func (s *stage) afterwards() error {
	time.Sleep(2 * time.Second)
	var times []time.Duration
	for i := range edits {
		name := fmt.Sprint("service-", i)
		patch, err := json.Marshal(map[string]examples.Tree{"spec": s.spec(map[string]int{"maxInboundConnections": 7})})
		if err != nil {
			return err
		}
		elapsed, err := s.timeUntil(entry.NewKey(kinds.ServiceDefaults, "", name), time.Minute, func() error {
			_, err := s.resource(kinds.ServiceDefaults.Name).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
			return err
		}, func(e *entry.Entry) bool { return e.Body.(*v1beta1.ServiceDefaultsEntry).MaxInboundConnections == 7 })
		if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	s.say("edit to Consul, median of %d: %d ms", edits, quantile(times, 0.5).Milliseconds())

	times = nil
	for i := range drifts {
		key := entry.NewKey(kinds.ServiceRouter, "", fmt.Sprint("service-", i))
		elapsed, err := s.timeUntil(key, 20*time.Second, func() error {
			_, err := s.consul.Client.ConfigEntries().Delete(key.Kind.ConsulKind, key.Name, nil)
			return err
		}, func(e *entry.Entry) bool { return e != nil })
		if err != nil {
			s.say("drift: %v", err)
			return nil
		}
		times = append(times, elapsed)
	}
	s.say("deleted entry restored, of %d: median %d ms, p99 %d ms", drifts, quantile(times, 0.5).Milliseconds(), quantile(times, 0.99).Milliseconds())
	if s.operator == nil {
		return nil
	}

	s.operator.Kill()
	if err := s.operator.Start(); err != nil {
		return err
	}
	time.Sleep(5 * time.Second)
	after := s.sample()
	s.say("after a restart: %.0f writes to Consul, %.0f to Kubernetes", after.count(consulWrites, ""), after.count("rest_client_requests_total", "PATCH"))
	return nil
}

// timeUntil times from the start of act until the entry at key is as wanted.
func (s *stage) timeUntil(key entry.Key, limit time.Duration, act func() error, wanted func(*entry.Entry) bool) (time.Duration, error) {
	time.Sleep(pause)
	began := time.Now()
	if err := act(); err != nil {
		return 0, err
	}
	for ; time.Since(began) < limit; time.Sleep(time.Millisecond) {
		if e, err := s.consulClient().Get(ctx, key); err != nil || wanted(e) {
			return time.Since(began), err
		}
	}
	return 0, fmt.Errorf("%s was not put right within %s", key, limit)
}
