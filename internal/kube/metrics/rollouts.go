package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/health"
)

var (
	applications = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_applications",
		Help: "Applications by the reason of their Ready condition.",
	}, []string{"reason"})
	rollouts = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "lictor_rollouts_total",
		Help: "Rollouts by result: Completed, Superseded, Unhealthy, and RolledBack for those of the last that then were.",
	}, []string{"result"})
	checks = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_health_checks",
		Help: "Health checks that are running, one for each cluster, by state: Passing, Failing or NoData.",
	}, []string{"type", "state"})
)

// A series that began at 1 would hide the first failure from increase().
func init() {
	metrics.Registry.MustRegister(applications, rollouts, checks)
	applications.WithLabelValues(string(v1beta1.ReasonSynced))
	for _, result := range []v1beta1.RevisionResult{v1beta1.RevisionCompleted, v1beta1.RevisionSuperseded, v1beta1.RevisionUnhealthy, v1beta1.RevisionRolledBack} {
		rollouts.WithLabelValues(string(result))
	}
	for _, state := range []v1beta1.CheckState{v1beta1.CheckPassing, v1beta1.CheckFailing, v1beta1.CheckNoData} {
		checks.WithLabelValues(health.Consul, string(state))
		checks.WithLabelValues(health.Prometheus, string(state))
	}
}

// MoveApplication counts an Application under a new reason. Either reason may be empty.
func MoveApplication(from, to string) { move(applications, from, to) }

// MoveCheck counts a health check under a new state. Either state may be empty.
func MoveCheck(kind, from, to string) {
	move(checks.MustCurryWith(prometheus.Labels{"type": kind}), from, to)
}

// CountRollout counts the end of a revision's rollout.
func CountRollout(result v1beta1.RevisionResult) { rollouts.WithLabelValues(string(result)).Inc() }

func move(gauge *prometheus.GaugeVec, from, to string) {
	if from != "" {
		gauge.WithLabelValues(from).Dec()
	}
	if to != "" {
		gauge.WithLabelValues(to).Inc()
	}
}
