// Package faults_test changes a fleet's entries at random, and releases through health gates, while it breaks everything around the operator.
//
// FAULTS sets the number of faults and SEED the seed.
package faults_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	. "lictor.dev/lictor/test/suite"
)

func TestFaults(t *testing.T) {
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(2 * time.Minute)
	SetDefaultEventuallyPollingInterval(250 * time.Millisecond)
	RunSuite(t, "Faults")
}

var ctx = context.Background()

var _ = It("ends with Consul equal to what is declared, having removed nothing that was not taken back", func() {
	w := newWorld()
	m := newModel(w, rand.New(rand.NewPCG(uint64(Setting("SEED", 1)), 0)))
	faults := w.faults(m)
	counts := map[string]int{}
	order := m.random.Perm(len(faults))
	m.release(everywhere)
	m.step(true)
	m.peer()
	m.settle()
	for i := range Setting("FAULTS", len(faults)) {
		// After each has struck once, those that take long to get over are rarer.
		fault := faults[m.random.IntN(len(faults))]
		for fault.slow && m.random.IntN(10) > 0 {
			fault = faults[m.random.IntN(len(faults))]
		}
		if len(order) > 0 {
			fault, order = faults[order[0]], order[1:]
		}
		By(fault.name)
		counts[fault.name]++
		// The fault strikes while these changes are still on their way to Consul.
		m.change(2)
		m.release([]string{canaryOnly, everywhere, nowhere}[i%3])
		m.steer(i)
		m.changeAccount()
		fault.strike()
		Expect(w.kube.Crashes()).To(Succeed())
		Expect(m.violations()).To(BeEmpty())
	}
	m.settle()
	AddReportEntry("survived", fmt.Sprintf("%v, with %d changes in Kubernetes, %d writes to Consul and %d requests refused as too many, from %v",
		counts, m.changes, len(w.writes()), m.refused.Load(), m.made))

	By("deleting everything")
	m.deleteAll()
	m.endReleases()
	m.endSteps()
	m.closeAccounts()
	m.settle()
	Expect(w.kube.Crashes()).To(Succeed())
	Expect(w.writes()).NotTo(ContainElement(HaveField("Entry", ContainSubstring(foreign))))
	for _, operator := range w.operators {
		Expect(operator.Logs()).NotTo(Or(ContainSubstring("DATA RACE"), ContainSubstring("panic"), ContainSubstring(w.token)))
	}
})
