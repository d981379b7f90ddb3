// Package events records Events in the core API, where they have the lastTimestamp that kubectl and dashboards sort by.
// The newer API forbids that field, and folds Events that differ only in their message into one.
package events

import (
	"context"
	"math"

	corev1 "k8s.io/api/core/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"lictor.dev/lictor/internal/kube/names"
)

// NewRecorder returns a recorder that lasts as long as ctx.
func NewRecorder(ctx context.Context, mgr manager.Manager) (record.EventRecorder, error) {
	core, err := typedcorev1.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	// By default an object's tenth Event of one reason is merged with those before, and from the 25th on most are dropped.
	// Here each tells of a change in Consul, and the controllers limit how many there are.
	keepAll := record.CorrelatorOptions{MaxEvents: math.MaxInt32, MaxIntervalInSeconds: 1, BurstSize: 100, QPS: 5}
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(keepAll))
	broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: core.Events("")})
	return broadcaster.NewRecorder(mgr.GetScheme(), corev1.EventSource{Component: names.Product}), nil
}
