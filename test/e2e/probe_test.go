package e2e

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	errUnguarded = errors.New("a protected pod could have been deleted")
	errUnchecked = errors.New("a pod with a mistyped protection label could have been created")
)

// A probe keeps making dry runs that need mutation, validation, conversion and protection to answer rightly.
type probe struct {
	stopping atomic.Bool
	// rounds counts those that have ended, and lastFailed is the last of them to fail.
	rounds, lastFailed atomic.Int64
	running            sync.WaitGroup
	failures           []error
	failing            time.Duration
}

func probeOnce(guarded *corev1.Pod) error {
	if err := tryDelete(guarded)(); err == nil {
		return errUnguarded
	} else if !strings.Contains(err.Error(), "is protected") {
		return err
	}
	// An admission policy may have given that answer. Only the webhooks of protection refuse a mistyped label.
	if err := tryCreate(labelledPod(guarded.Namespace, "probe", "typo"))(); err == nil {
		return errUnchecked
	} else if !strings.Contains(err.Error(), "Unsupported value") {
		return err
	}
	entry := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "lictor.dev/v1alpha1", "kind": "ServiceDefaults", "spec": map[string]any{"protocol": "http"}}}
	entry.SetNamespace(guarded.Namespace)
	entry.SetName("probe")
	return cluster.Client.Create(ctx, entry, client.DryRunAll)
}

func startProbe(guarded *corev1.Pod) *probe {
	GinkgoHelper()
	Eventually(probeOnce).WithArguments(guarded).MustPassRepeatedly(3).Should(Succeed())
	p := &probe{}
	p.running.Go(func() {
		for ; !p.stopping.Load(); p.rounds.Add(1) {
			began := time.Now()
			err := probeOnce(guarded)
			time.Sleep(50 * time.Millisecond)
			if err != nil {
				p.lastFailed.Store(p.rounds.Load())
				p.failures, p.failing = append(p.failures, err), p.failing+time.Since(began)
			}
		}
	})
	DeferCleanup(p.halt)
	return p
}

func (p *probe) halt() {
	p.stopping.Store(true)
	p.running.Wait()
}

// stop reports on the probe, and returns its failures. They may only be those of a webhook that cannot be reached, and they must have ended.
func (p *probe) stop(during string) []error {
	GinkgoHelper()
	since := p.rounds.Load()
	Eventually(func() int64 { return p.rounds.Load() - max(since, p.lastFailed.Load()) }).Should(BeNumerically(">", 20))
	p.halt()
	report := fmt.Sprintf("%d rounds; %d failed, for %s in all", p.rounds.Load(), len(p.failures), p.failing.Round(time.Millisecond))
	for i := 0; i < len(p.failures); i += 1 + len(p.failures)/4 {
		report += fmt.Sprintf("\n%.330s", p.failures[i])
	}
	AddReportEntry("probe: "+during, report)
	for _, err := range p.failures {
		Expect(err).To(Or(beUnreachable, MatchError(MatchRegexp(`conversion webhook for .* failed`))))
	}
	return p.failures
}
