package main

import (
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// scale measures admission at 100 entries, and everything at 10,000.
func scale() error {
	err := lictor("v1beta1").onStage(func(s *stage) error {
		if _, err := s.apply(workload("first-", 20)); err != nil {
			return err
		}
		if err := s.admission("100"); err != nil {
			return err
		}
		if _, err := s.converge(2000); err != nil {
			return err
		}
		if err := s.admission("10,000"); err != nil {
			return err
		}
		time.Sleep(5 * time.Second)
		if err := errors.Join(s.writeCost(), s.drift("at 10,000 entries", "service-", driftsAtScale, apart)); err != nil {
			return err
		}
		return s.idle()
	})
	if err != nil {
		return err
	}
	return floor.onStage(func(s *stage) error {
		if _, err := s.converge(2000); err != nil {
			return err
		}
		time.Sleep(5 * time.Second)
		return s.writeCost()
	})
}

// driftsAtScale is small because each has Consul hash every list.
const driftsAtScale = 20

// writeCost measures Consul's processor time for an edit: in the three seconds after it, and with all that a minute of
// such edits causes, up to the last look for drift that they may have hidden.
func (s *stage) writeCost() error {
	const writes = 20
	var each []time.Duration
	start := cpuTime(s.consul.PID())
	for i := range writes {
		before := cpuTime(s.consul.PID())
		if _, err := s.editDefaults(i, 1); err != nil {
			return err
		}
		time.Sleep(3 * time.Second)
		each = append(each, cpuTime(s.consul.PID())-before)
	}
	time.Sleep(32 * time.Second)
	s.say("Consul's CPU for one edit, of %d: median %d ms, and %d ms with what follows",
		writes, quantile(each, 0.5).Milliseconds(), (cpuTime(s.consul.PID())-start).Milliseconds()/writes)
	return nil
}

// idle measures five minutes at rest. Every five to ten minutes kube-apiserver checks its caches against etcd,
// which converts every object, so the quietest minute shows what the operator costs by itself.
func (s *stage) idle() error {
	const minutes = 5
	time.Sleep(3 * time.Second)
	before := s.sample()
	profiled := s.profile("idle", "profile", minutes*time.Minute)
	var used []time.Duration
	for range minutes {
		began := cpuTime(s.pid)
		time.Sleep(time.Minute)
		used = append(used, cpuTime(s.pid)-began)
	}
	after := s.sample()
	share := func(cpu time.Duration) float64 { return 100 * cpu.Minutes() }
	s.say("idle: %.2f%% of a core, with %.0f conversions, and %.2f%% in the quietest minute; Consul %.1f%%; peak memory %d MB",
		share(after.controllerCPU-before.controllerCPU)/minutes, after.count(reviews, "")-before.count(reviews, ""),
		share(slices.Min(used)), share(after.consulCPU-before.consulCPU)/minutes, after.peakMemory>>20)
	return profiled()
}

// admission offers new entries one at a time, as dry runs, so that the number stored stays the same.
func (s *stage) admission(stored string) error {
	time.Sleep(2 * time.Second)
	before := s.sample()
	for _, e := range workload("offered-", 200) {
		if _, err := s.resource(e.Kind).Create(ctx, s.object(e), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); err != nil {
			return err
		}
	}
	s.say("admission at %s entries: %s", stored, s.sample().admissionSince(before))
	return nil
}
