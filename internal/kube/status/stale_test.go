package status_test

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/internal/kube/status"
)

func TestACacheThatStaysBehindIsRetriedLessOftenAndThenReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		var stale status.Stale[string]
		began := time.Now()
		tries := 0
		for ; tries < 100; tries++ {
			result, err := stale.Retry("web", reconcile.Result{}, status.ErrStale)
			if err != nil {
				g.Expect(err).To(MatchError(status.ErrStale))
				break
			}
			time.Sleep(result.RequeueAfter)
		}
		g.Expect(tries).To(BeNumerically("<", 20))
		g.Expect(time.Since(began)).To(BeNumerically("~", 10*time.Second, time.Second))

		g.Expect(stale.Retry("web", reconcile.Result{}, nil)).To(BeZero())
		g.Expect(stale.Retry("web", reconcile.Result{}, status.ErrStale)).To(HaveField("RequeueAfter", 25*time.Millisecond))
	})
}
