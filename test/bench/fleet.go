package main

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

const (
	fleetServices = 20
	// roundProfile is about what a round takes Lictor.
	roundProfile = 10 * time.Second
)

// fleet times how long a workload takes to reach 2 and 20 clusters, and all but one while that one hangs.
func fleet() error {
	// The first round warms up. Each takes longer as entries add up, which this order evens out in the means.
	hangs := []bool{false, false, true, true, false, false, true}
	for _, size := range sizes(2, 20) {
		for _, c := range wanted(floor, lictor("v1beta1")) {
			times := map[bool]time.Duration{}
			err := c.onFleet(size, func(s *stage, others []*testbed.Consul) error {
				for round := range hangs {
					// A plain client would wait for the cluster that hangs, so for it none does.
					elapsed, err := s.round(round, others, hangs[round] && !s.byHand)
					if err != nil {
						return err
					}
					if round > 0 {
						times[hangs[round]] += elapsed / 3
					}
				}
				s.say("%d entries to %d clusters, mean of 3: %.2f s; in the rounds where one hangs: %.2f s",
					fleetServices*len(entriesOf("")), size, times[false].Seconds(), times[true].Seconds())
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// onFleet is onStage with further Consuls in the default fleet.
func (c contender) onFleet(size int, run func(s *stage, others []*testbed.Consul) error) error {
	return c.onStage(func(s *stage) error {
		var others []*testbed.Consul
		for i := 1; i < size; i++ {
			member, err := testbed.StartConsul(c.consulOptions)
			if err != nil {
				return err
			}
			defer member.Close()
			others = append(others, member)
			if err := s.join(fmt.Sprint("member-", i), member); err != nil {
				return err
			}
		}
		return run(s, others)
	})
}

func (s *stage) round(round int, others []*testbed.Consul, hangs bool) (time.Duration, error) {
	time.Sleep(2 * time.Second)
	if hangs {
		s.consul.Freeze()
	}
	all := workload(fmt.Sprintf("round-%d-", round), fleetServices)
	before, othersBefore := s.sample(), cpuOf(others)
	profiled := s.profile(fmt.Sprint("round ", round), "profile", roundProfile)
	elapsed, err := s.spread(all, others)
	s.consul.Thaw()
	if err != nil {
		return 0, err
	}
	s.say("round %d in %.1f s; the other Consuls' CPU %.1f s; %s",
		round, elapsed.Seconds(), (cpuOf(others) - othersBefore).Seconds(), s.sample().since(before, len(all)))
	return elapsed, errors.Join(awaitStored(s.consul, all), profiled(), s.profile(fmt.Sprint("round ", round), "heap", 0)())
}

func cpuOf(members []*testbed.Consul) (total time.Duration) {
	for _, member := range members {
		total += cpuTime(member.PID())
	}
	return total
}

func (s *stage) createOnFleet(e examples.Example) error {
	object := s.object(e)
	object.Object["spec"].(map[string]examples.Tree)["target"] = map[string]examples.Tree{"fleet": v1beta1.DefaultName}
	_, err := s.resource(e.Kind).Create(ctx, object, metav1.CreateOptions{})
	return err
}

func (s *stage) spread(all []examples.Example, members []*testbed.Consul) (time.Duration, error) {
	began := time.Now()
	err := each(all, s.createOnFleet)
	if err == nil && s.byHand {
		err = s.syncByHand(all, append([]*testbed.Consul{s.consul}, members...)...)
	}
	for _, member := range members {
		if err == nil {
			err = awaitStored(member, all)
		}
	}
	return time.Since(began), err
}

// awaitStored looks for one entry at a time, since listing them all again and again would slow what it times.
func awaitStored(member *testbed.Consul, all []examples.Example) error {
	deadline := time.Now().Add(time.Minute)
	for _, e := range all {
		if e.Kind != kinds.ServiceIntentions.Name && e.Kind != kinds.ServiceRouter.Name && e.Kind != kinds.ServiceSplitter.Name {
			// Consul takes those three only after the other two.
			continue
		}
		for {
			_, _, err := member.Client.ConfigEntries().Get(kinds.ByName(e.Kind).ConsulKind, e.Name, nil)
			if err == nil {
				break
			}
			if time.Now().After(deadline) {
				return err
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
	return nil
}
