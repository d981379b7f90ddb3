package main

import (
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"lictor.dev/lictor/test/rig"
)

// flaky times 150 entries through a proxy, in turn calm and failing 3% of requests.
func flaky() error {
	return lictor("v1beta1").onStage(func(s *stage) error {
		network := &rig.Rough{Next: rig.Forward(s.consul.Address)}
		proxy := rig.NewProxy(network)
		defer proxy.Close()
		if err := s.useAddress(proxy.URL); err != nil {
			return err
		}
		if _, err := s.apply(workload("warm-up-", 1)); err != nil {
			return err
		}
		var mu sync.Mutex
		random := rand.New(rand.NewPCG(1, 0))
		failing := rig.Page(http.StatusBadGateway, "", func(*http.Request) bool {
			mu.Lock()
			defer mu.Unlock()
			return random.IntN(100) < 3
		})
		var times [2][]time.Duration
		for run := range 2 * *runs {
			network.Play([]rig.Trick{nil, failing}[run%2])
			elapsed, err := s.apply(workload(string(rune('a'+run))+"-", 30))
			if err != nil {
				return err
			}
			times[run%2] = append(times[run%2], elapsed)
		}
		s.say("150 entries, median of %d: %.1f s calm, and %.1f s with 3%% of requests failing, at worst %.1f s",
			*runs, quantile(times[0], 0.5).Seconds(), quantile(times[1], 0.5).Seconds(), quantile(times[1], 1).Seconds())
		return nil
	})
}
