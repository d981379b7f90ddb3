package main

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

const (
	fleetSize     = 20
	fleetServices = 20
)

// fleet times how long 19 clusters take to get a workload while a twentieth works, and while it hangs.
func fleet() error {
	return lictor("v1beta1").onStage(func(s *stage) error {
		var others []*testbed.Consul
		for i := 1; i < fleetSize; i++ {
			member, err := testbed.StartConsul(testbed.ConsulOptions{})
			if err != nil {
				return err
			}
			defer member.Close()
			others = append(others, member)
			if err := s.join(fmt.Sprint("member-", i), member); err != nil {
				return err
			}
		}
		total := map[bool]time.Duration{}
		// The first round warms up. Each takes longer as entries add up, which this order evens out in the means.
		for round, hangs := range []bool{false, false, true, true, false, false, true} {
			if hangs {
				s.consul.Freeze()
			}
			all := workload(fmt.Sprintf("round-%d-", round), fleetServices)
			before, othersBefore := s.sample(), cpuOf(others)
			elapsed, err := s.spread(all, others)
			s.consul.Thaw()
			if err != nil {
				return err
			}
			s.say("round %d in %.1f s; the other Consuls' CPU %.1f s; %s",
				round, elapsed.Seconds(), (cpuOf(others) - othersBefore).Seconds(), s.sample().since(before, len(all)))
			if err := awaitStored(s.consul, all); err != nil {
				return err
			}
			if round > 0 {
				total[hangs] += elapsed
			}
			time.Sleep(2 * time.Second)
		}
		s.say("%d entries to %d clusters, mean of 3: %.2f s; to the others while one hangs: %.2f s",
			fleetServices*len(entriesOf("")), fleetSize, total[false].Seconds()/3, total[true].Seconds()/3)
		return nil
	})
}

func cpuOf(members []*testbed.Consul) (total time.Duration) {
	for _, member := range members {
		total += cpuTime(member.PID())
	}
	return total
}

func (s *stage) spread(all []examples.Example, members []*testbed.Consul) (time.Duration, error) {
	began := time.Now()
	err := each(all, func(e examples.Example) error {
		object := s.object(e)
		object.Object["spec"].(map[string]examples.Tree)["target"] = map[string]examples.Tree{"fleet": v1beta1.DefaultName}
		_, err := s.resource(e.Kind).Create(ctx, object, metav1.CreateOptions{})
		return err
	})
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
