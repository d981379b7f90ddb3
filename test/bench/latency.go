package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

const (
	probesInBulk = 9
	edits        = 41
	// Edits come so far apart that each meets a system at rest.
	apart = 300 * time.Millisecond
)

// latency times an edit at 100 and at 1,000 entries. At 1,000 it also times other work during the workload, drift and a restart.
func latency() error {
	for _, services := range sizes(20, 200) {
		for _, c := range chosen(floor, hookedFloor()) {
			err := c.onStage(func(s *stage) error {
				if !s.byHand && services == 200 {
					return s.allLatencies(services)
				}
				if _, err := s.apply(workload("service-", services)); err != nil {
					return err
				}
				time.Sleep(settling)
				return s.edit(services)
			})
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return nil
}

func (s *stage) allLatencies(services int) error {
	if _, err := s.apply(workload("warm-up-", 1)); err != nil {
		return err
	}
	var probes errgroup.Group
	probes.Go(s.loneIntentions)
	_, err := s.apply(workload("service-", services))
	if err := errors.Join(err, probes.Wait()); err != nil {
		return err
	}
	time.Sleep(settling)
	return errors.Join(s.edit(services), s.drift(), s.restart())
}

// loneIntentions times new intentions that have nothing to do with the workload that is under way.
func (s *stage) loneIntentions() error {
	var times []time.Duration
	for i := range probesInBulk {
		time.Sleep(time.Second)
		name := fmt.Sprint("lone-", i)
		lone := examples.Of(kinds.ServiceIntentions, name, "{destination: {name: "+name+"}, sources: [{name: web, action: deny}]}")
		elapsed, err := s.timeUntil(lone.Declared().Key, time.Minute, time.Millisecond, func() error {
			_, err := s.resource(lone.Kind).Create(ctx, s.object(lone), metav1.CreateOptions{})
			return err
		}, func(e *entry.Entry) bool { return e != nil })
		if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	s.say("lone intentions during the workload, of %d: median %d ms, worst %d ms", probesInBulk, quantile(times, 0.5).Milliseconds(), quantile(times, 1).Milliseconds())
	return nil
}

// editDefaults times an edit of one service's defaults until Consul has it.
func (s *stage) editDefaults(service int, limit int64) (time.Duration, error) {
	patch, err := json.Marshal(map[string]examples.Tree{"spec": s.spec(map[string]int64{"maxInboundConnections": limit})})
	if err != nil {
		return 0, err
	}
	name := fmt.Sprint("service-", service)
	return s.timeUntil(entry.NewKey(kinds.ServiceDefaults, "", name), time.Minute, time.Millisecond, func() error {
		_, err := s.resource(kinds.ServiceDefaults.Name).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
		if err == nil && s.byHand {
			edited := &api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: name, Protocol: "http", MaxInboundConnections: int(limit)}
			_, _, err = s.consul.Client.ConfigEntries().Set(edited, nil)
		}
		return err
	}, func(e *entry.Entry) bool {
		return e.Body.(*v1beta1.ServiceDefaultsEntry).MaxInboundConnections == limit
	})
}

func (s *stage) edit(services int) error {
	var times []time.Duration
	profiled := s.profile("edits", "profile", edits*apart)
	for i := range edits {
		time.Sleep(apart)
		elapsed, err := s.editDefaults(i%services, int64(i+1))
		if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	s.say("edit to Consul at %d entries, median of %d: %.1f ms", 5*services, edits, 1000*quantile(times, 0.5).Seconds())
	return profiled()
}

// drift deletes the routers of some services, one at a time, and times their return.
func (s *stage) drift() error {
	var times []time.Duration
	for i := range probesInBulk {
		time.Sleep(time.Second)
		key := entry.NewKey(kinds.ServiceRouter, "", fmt.Sprint("service-", i))
		elapsed, err := s.timeUntil(key, 10*time.Second, time.Millisecond, func() error {
			_, err := s.consul.Client.ConfigEntries().Delete(key.Kind.ConsulKind, key.Name, nil)
			return err
		}, func(e *entry.Entry) bool { return e != nil })
		if errors.Is(err, errLate) {
			s.say("drift: %v", err)
			return nil
		} else if err != nil {
			return err
		}
		times = append(times, elapsed)
	}
	s.say("deleted entry restored, of %d: median %d ms, worst %d ms", len(times), quantile(times, 0.5).Milliseconds(), quantile(times, 1).Milliseconds())
	return nil
}

func (s *stage) restart() error {
	if s.operator == nil {
		return nil
	}
	s.operator.Kill()
	if err := s.operator.Start(); err != nil {
		return err
	}
	time.Sleep(5 * time.Second)
	after := s.sample()
	s.say("after a restart: %.0f writes to Consul, %.0f to Kubernetes", after.count(consulWrites, ""), after.count(apiRequests, "PATCH"))
	return nil
}

var errLate = errors.New("not put right")

// timeUntil times from the start of act until the entry at key is as wanted.
func (s *stage) timeUntil(key entry.Key, limit, poll time.Duration, act func() error, wanted func(*entry.Entry) bool) (time.Duration, error) {
	began := time.Now()
	if err := act(); err != nil {
		return 0, err
	}
	for ; time.Since(began) < limit; time.Sleep(poll) {
		if e, err := s.consulClient().Get(ctx, key); err != nil || wanted(e) {
			return time.Since(began), err
		}
	}
	return 0, fmt.Errorf("%s was %w within %s", key, errLate, limit)
}
