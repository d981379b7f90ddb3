// Package e2e tests Lictor as it is installed: real pods, real OLM and a real Consul. Run it with 'make e2e'.
//
// Each top-level container installs once, runs its cases in order, and resets the cluster.
package e2e

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/test/e2e/harness"
	. "lictor.dev/lictor/test/suite"
)

var (
	ctx     = context.Background()
	cluster *harness.Cluster
)

func TestE2E(t *testing.T) {
	if !harness.Configured() {
		t.Skip("needs a cluster: run 'make e2e'")
	}
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(harness.Timeout)
	SetDefaultEventuallyPollingInterval(time.Second)
	SetDefaultConsistentlyPollingInterval(time.Second)
	RunSuite(t, "End to end")
}

var _ = BeforeSuite(func() { cluster = harness.Connect() })

var _ = JustAfterEach(func() {
	if CurrentSpecReport().Failed() {
		cluster.Dump()
	}
})
