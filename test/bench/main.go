// Command bench measures Lictor against a floor and, if PEER and PEER_CRDS name its binary and CRDs,
// against consul-k8s. Each run gets a fresh API server and Consul. docs/project/testing.md has the method.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

var (
	parts     = flag.String("parts", "converge,latency,drift,catalog,idle,backends,scale,fleet,cost,flaky,rollback,files,analyze", "the parts to run")
	runs      = flag.Int("runs", 3, "the runs of each contender in the part converge")
	largest   = flag.Bool("largest", false, "run each part only at its largest size")
	only      = flag.String("only", "", "run just the contenders whose name matches this regular expression")
	profiles  = flag.String("profiles", "", "a folder for pprof profiles of the operator, the API server and Consul")
	byService = flag.Bool("by-service", false, "create each service's five entries together, rather than all intentions, then all routers and so on")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	ctrllog.SetLogger(logr.Discard())
	for part := range strings.SplitSeq(*parts, ",") {
		run, known := map[string]func() error{
			"converge": compare, "latency": latency, "drift": worstDrift, "catalog": farCatalog, "idle": idle, "backends": backends,
			"scale": scale, "fleet": fleet, "cost": cost, "flaky": flaky, "rollback": rollback, "files": files, "analyze": analyze,
		}[part]
		if !known {
			log.Fatalf("-parts: there is no part %q", part)
		}
		if err := run(); err != nil {
			log.Fatalf("%s: %v", part, err)
		}
	}
}

// chosen returns the given contenders, Lictor and the peer, as far as -only wants them.
func chosen(contenders ...contender) []contender {
	return wanted(slices.Concat(contenders, []contender{lictor("v1beta1"), lictor("v1alpha1")}, peers())...)
}

// sizes returns the sizes of a part, or with -largest only the last.
func sizes(all ...int) []int {
	if *largest {
		return all[len(all)-1:]
	}
	return all
}

func wanted(contenders ...contender) []contender {
	return slices.DeleteFunc(contenders, func(c contender) bool { return !regexp.MustCompile(*only).MatchString(c.name) })
}

// compare runs the contenders in turn, so that a change in the machine's speed falls on all alike.
func compare() error {
	for _, services := range sizes(20, 200) {
		contenders := chosen(floor, hookedFloor())
		times := map[string][]time.Duration{}
		for range *runs {
			for _, c := range contenders {
				err := c.onStage(func(s *stage) error {
					elapsed, err := s.converge(services)
					times[c.name] = append(times[c.name], elapsed)
					return err
				})
				if err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
			}
		}
		for _, c := range contenders {
			median := quantile(times[c.name], 0.5)
			fmt.Printf("%-16s %d entries, median of %d: %.2f s", c.name, 5*services, *runs, median.Seconds())
			if base := times[hookedFloor().name]; len(base) > 0 {
				fmt.Printf(", %.2f times the floor with webhooks", median.Seconds()/quantile(base, 0.5).Seconds())
			}
			fmt.Println()
		}
	}
	return nil
}

func quantile[T cmp.Ordered](values []T, q float64) T {
	return slices.Sorted(slices.Values(values))[min(int(q*float64(len(values))), len(values)-1)]
}
