package webhooks_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/webhooks"
)

// traffic keeps asking the API server things whose right answer needs every webhook.
type traffic struct {
	rounds   atomic.Int64
	stopping atomic.Bool
	done     sync.WaitGroup
	failures []string
}

// everyPath returns one check for each route. The policy must have enabled pods/eviction.
func (b *bed) everyPath() []func() error {
	guarded := pod("default", "traffic", webhooks.ProtectAlways)
	Expect(client.IgnoreAlreadyExists(b.Client.Create(ctx, guarded))).To(Succeed())
	policy := object("lictor.dev/v1beta1", "ACLPolicy", "default", "traffic", "", `{entry: {}}`)
	intentions := object("lictor.dev/v1beta1", "ServiceIntentions", "default", "traffic", "",
		`{entry: {destination: {name: traffic}, sources: [{name: web, action: allow}]}}`)
	for _, o := range []*unstructured.Unstructured{policy, intentions} {
		Eventually(func() error { return client.IgnoreAlreadyExists(b.Client.Create(ctx, o.DeepCopy())) }).Should(Succeed())
	}
	refused := func(try func() error, why string) func() error {
		return func() error {
			if err := try(); err == nil || !strings.Contains(err.Error(), why) {
				return fmt.Errorf("want a refusal with %q, got %s", why, fmt.Sprint(err))
			}
			return nil
		}
	}
	return []func() error{
		func() error {
			entry := object("lictor.dev/v1alpha1", "ServiceDefaults", "default", "traffic", "", `{protocol: grpc}`)
			if err := b.Client.Create(ctx, entry, client.DryRunAll); err != nil {
				return err
			}
			if protocol, _, _ := unstructured.NestedString(entry.Object, "spec", "protocol"); protocol != "grpc" || len(entry.GetFinalizers()) != 1 {
				return fmt.Errorf("not converted or not mutated: %v", entry.Object)
			}
			return nil
		},
		b.tryCreate(object("lictor.dev/v1beta1", "ConsulCluster", "", "traffic", "", `{address: "http://127.0.0.1:1", allowedNamespaces: {}}`)),
		b.tryCreate(object("lictor.dev/v1beta1", "Fleet", "", "traffic", "", `{}`)),
		b.tryCreate(object("lictor.dev/v1beta1", "Application", "default", "traffic", "",
			`{destination: {fleet: default}, syncPolicies: [{name: all, entries: [{kind: ServiceDefaults, name: app, entry: {protocol: http}}]}]}`)),
		refused(b.tryCreate(webhookPolicy(`{resources: {pod: {}}}`)), "Unsupported value"),
		refused(b.tryCreate(pod("default", "new", "typo")), "Unsupported value"),
		b.tryDelete(policy),
		b.tryDelete(intentions),
		refused(b.tryDelete(guarded), "is protected"),
		refused(b.tryEvict(guarded), "is protected"),
	}
}

// startTraffic waits until every check passes, then repeats them all until stop.
func (b *bed) startTraffic() *traffic {
	GinkgoHelper()
	t, checks := &traffic{}, b.everyPath()
	for _, check := range checks {
		Eventually(check).Should(Succeed())
	}
	t.done.Go(func() {
		for ; !t.stopping.Load(); t.rounds.Add(1) {
			for _, check := range checks {
				if err := check(); err != nil {
					t.failures = append(t.failures, err.Error())
				}
			}
			time.Sleep(10 * time.Millisecond)
		}
	})
	DeferCleanup(func() { t.stopping.Store(true); t.done.Wait() })
	return t
}

// carryOn waits for some more rounds.
func (t *traffic) carryOn() {
	GinkgoHelper()
	Eventually(t.rounds.Load).Should(BeNumerically(">", t.rounds.Load()+5))
}

// stop returns the failures.
func (t *traffic) stop() []string {
	GinkgoHelper()
	t.carryOn()
	t.stopping.Store(true)
	t.done.Wait()
	AddReportEntry("traffic", fmt.Sprintf("%d rounds over every route, %d failures", t.rounds.Load(), len(t.failures)))
	return t.failures
}
