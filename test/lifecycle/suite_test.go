// Package lifecycle_test takes every kind in the registry through its life, against the real operator and the real CLI:
// it creates an entry, changes each field in turn, renames it, retargets it and deletes it. One set of walks feeds two
// tests: that Ready tells the truth, and that diff foretold each step.
package lifecycle_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func TestLifecycle(t *testing.T) {
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	RunSuite(t, "Lifecycle")
}

var (
	ctx  = context.Background()
	kube *testbed.Kubernetes
	// acceptor is the Consul that dialers peer with.
	acceptor *testbed.Consul
	// lackingKinds are those that the tested Consul does not have.
	lackingKinds = map[*kinds.Kind]bool{}
)

var _ = Describe("The generator", func() {
	It("has a seed for each kind, and a valid change for each field that is not listed with a reason", func() {
		routes, uncovered := allRoutes()
		Expect(uncovered).To(BeEmpty(), "add a seed to seeds.yaml, or a value or a reason to exceptions_test.go")
		for _, kind := range kinds.All() {
			Expect(slices.ContainsFunc(routes, func(r route) bool { return r.seed.kind() == kind })).To(BeTrue(), kind.Name)
		}
	})

	It("lists no field that does not exist", func() {
		var fields []field
		for _, kind := range kinds.All() {
			fields = append(fields, fieldsOf(kind)...)
		}
		keys := slices.Concat(
			sortedKeys(suggestions), sortedKeys(notChanged), sortedKeys(withoutEffect),
			sortedKeys(notStored), sortedKeys(alwaysSampled),
		)
		for _, key := range keys {
			Expect(slices.ContainsFunc(fields, func(f field) bool { return covers(key, f.kind, f.path()) })).To(BeTrue(), key)
		}
	})
})

var _ = Describe("At each step in the life of each kind", Ordered, ContinueOnFailure, Label("long"), func() {
	var results []result

	BeforeAll(func() {
		if conformance {
			Skip("make conformance takes its own walks")
		}
		startServers()
		results = walkAll(chosenRoutes())
		Expect(kube.Crashes()).To(Succeed())
		AddReportEntry("steps", tally(results))
	})

	It("Consul and the Secret hold what is declared, or the object is not Ready", Label("declared"), func() {
		failOn(results, func(r result) faults { return r.declared })
		expectEnoughReady(results)
	})

	It("diff foretold what the operator did", Label("foretold"), func() {
		failOn(results, func(r result) faults { return r.foretold })
		expectEnoughForetold(results)
	})
})

func startServers() {
	Must(testbed.CLI())
	kube = Must(testbed.StartKubernetes(testbed.KubernetesOptions{Admission: true, NoWatchCache: true}))
	DeferCleanup(kube.Close)
	grantSecrets()
	acceptor = Must(testbed.StartConsul(testbed.ConsulOptions{Peering: true}))
	DeferCleanup(acceptor.Close)
	for _, kind := range kinds.All() {
		lackingKinds[kind] = (&member{Consul: acceptor}).lacks(kind)
	}
	Must(testbed.StartOperator(kube, testbed.OperatorOptions{ShippedRBAC: true}))
}

// chosenRoutes returns the routes that the environment asks for.
func chosenRoutes() []route {
	routes, _ := allRoutes()
	if os.Getenv("LIFECYCLE") == "all" {
		routes = everything(routes)
	} else {
		Expect(os.Getenv("LIFECYCLE")).To(BeEmpty(), `LIFECYCLE can only be "all"`)
		routes = sample(routes, rand.New(rand.NewPCG(uint64(Setting("LIFECYCLE_SEED", 1)), 0)))
	}
	wanted := Must(regexp.Compile(os.Getenv("LIFECYCLE_KINDS")))
	routes = slices.DeleteFunc(routes, func(r route) bool { return !wanted.MatchString(r.seed.Kind) })
	Expect(routes).NotTo(BeEmpty())
	return routes
}

// walkAll shares the routes out among lanes that run side by side.
func walkAll(routes []route) []result {
	const lanes = 6
	// The longest go first, so that the lanes end together. Those without acl, which need other servers, have no fields and go last.
	slices.SortStableFunc(routes, func(a, b route) int { return cmp.Compare(len(b.fields), len(a.fields)) })
	queue := make(chan int, len(routes))
	for i := range routes {
		queue <- i
	}
	close(queue)

	results := make([][]result, len(routes))
	var workers sync.WaitGroup
	for range min(lanes, len(routes)) {
		workers.Go(func() {
			defer GinkgoRecover()
			var l *lane
			defer func() { l.close() }()
			for i := range queue {
				if l == nil || l.dirty || l.withoutACL != routes[i].withoutACL {
					l.close()
					l = newLane(routes[i].withoutACL)
				}
				results[i] = walkRoute(l, routes[i])
			}
		})
	}
	workers.Wait()
	return slices.Concat(results...)
}

// failOn fails with every fault of one test, and not only with the first.
func failOn(results []result, faultsOf func(result) faults) {
	GinkgoHelper()
	var lines []string
	failed := 0
	for _, r := range results {
		if len(faultsOf(r)) > 0 {
			failed++
			lines = append(lines, fmt.Sprintf("%s: %s\n    %s", r.walk, r.step, strings.Join(faultsOf(r), "\n    ")))
		}
	}
	if failed > 0 {
		Fail(fmt.Sprintf("%d of %d steps fail:\n%s", failed, len(results), strings.Join(lines, "\n")))
	}
}
