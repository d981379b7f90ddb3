// Package metrics holds the Prometheus metrics of syncing. Labels take their values from fixed sets and from
// the names of ConsulClusters, never from entries.
package metrics

import (
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/panics"
)

// The results of a write to Consul.
const (
	WriteAccepted = "accepted"
	WriteRaced    = "raced"
	WriteRefused  = "refused"
	WriteFailed   = "failed"
)

var (
	syncDelay = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "lictor_sync_delay_seconds",
		Help:    "Time from seeing a change in Kubernetes until Consul holds it, waits for dependencies included.",
		Buckets: prometheus.ExponentialBuckets(0.002, 3, 12),
	}, []string{"kind"})
	changes = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "lictor_entry_changes_total",
		Help: "Changes made in Consul. The action DriftRepaired counts drift.",
	}, []string{"cluster", "kind", "action"})
	writes = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "lictor_consul_writes_total",
		Help: "Writes and deletes sent to Consul, by result: accepted, raced, refused or failed.",
	}, []string{"cluster", "result"})
	entries = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_entries",
		Help: "Config entry objects by the reason of their Ready condition.",
	}, []string{"kind", "reason"})
	suspensions = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_suspensions",
		Help: "Entries, Applications and ConsulClusters that are suspended with no end set.",
	}, []string{"kind"})
	clusterUp = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_cluster_up",
		Help: "1 while the connection to a ConsulCluster works.",
	}, []string{"cluster"})
	removalsHeld = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_removals_held",
		Help: "Entries whose removal the guard of a ConsulCluster holds.",
	}, []string{"cluster"})
	buildInfo = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "lictor_build_info",
		Help: "Always 1. The labels give the versions of the operator and of Go.",
	}, []string{"version", "go_version"})
)

func init() {
	metrics.Registry.MustRegister(syncDelay, changes, writes, entries, suspensions, clusterUp, removalsHeld, buildInfo, panics.Counter)
	buildInfo.WithLabelValues(names.Version, runtime.Version()).Set(1)
}

// ObserveSyncDelay records how long a change took to reach Consul.
func ObserveSyncDelay(kind string, delay time.Duration) {
	syncDelay.WithLabelValues(kind).Observe(delay.Seconds())
}

// CountChange counts something done to an entry.
func CountChange(cluster, kind, action string) { changes.WithLabelValues(cluster, kind, action).Inc() }

// CountWrite counts a request that would change Consul.
func CountWrite(cluster, result string) { writes.WithLabelValues(cluster, result).Inc() }

// MoveEntry counts an object under a new reason. Either reason may be empty.
func MoveEntry(kind, from, to string) {
	move(entries.MustCurryWith(prometheus.Labels{"kind": kind}), from, to)
}

// AddSuspensions changes the count of a kind's suspensions that have no end.
func AddSuspensions(kind string, change float64) { suspensions.WithLabelValues(kind).Add(change) }

// SetClusterUp records a connection's health.
func SetClusterUp(cluster string, up bool) {
	value := 0.0
	if up {
		value = 1
	}
	clusterUp.WithLabelValues(cluster).Set(value)
}

// SetRemovalsHeld records how many removals a cluster's guard holds.
func SetRemovalsHeld(cluster string, count int) {
	removalsHeld.WithLabelValues(cluster).Set(float64(count))
}

// ForgetCluster drops the series of a deleted cluster.
func ForgetCluster(cluster string) {
	labels := prometheus.Labels{"cluster": cluster}
	changes.DeletePartialMatch(labels)
	writes.DeletePartialMatch(labels)
	clusterUp.DeletePartialMatch(labels)
	removalsHeld.DeletePartialMatch(labels)
}
