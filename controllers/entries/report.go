package entries

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/conditions"
)

// statusDelay holds back word of a wait, since a status that is about to be overtaken is not worth an API call. In a bulk
// change it is held until the end, as what it waits for is likely part of that.
const statusDelay = 500 * time.Millisecond

// report writes the status, if it has changed, and the Events.
func (p *pass) report(ctx context.Context) (reconcile.Result, error) {
	p.events().changed(p.object, p.changes)
	if p.origin != stored {
		return reconcile.Result{}, nil
	}
	p.memo.changed = p.memo.changed || len(p.changes) > 0
	pending := 0
	for _, row := range p.decision.Rows {
		if row.Pending() {
			pending++
		}
	}
	if pending > 0 && pending == len(p.decision.Rows) {
		// The engine will call.
		return reconcile.Result{}, nil
	}

	previous, next := p.current(), p.decision.Status(p.memo.changed, time.Now())
	if err := p.listContributions(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	ready := conditions.Ready(next.Observation)
	if equality.Semantic.DeepEqual(previous, next) {
		p.settle(ready)
		return reconcile.Result{}, nil
	}
	reason := v1beta1.Reason(ready.Reason)
	if pending > 0 || reason == v1beta1.ReasonWaitingForDependency || reason == v1beta1.ReasonBlockedByDependent {
		if wait := p.statusDelayLeft(); wait > 0 {
			return reconcile.Result{RequeueAfter: wait}, nil
		}
	}

	if err := p.write(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	if previous.ObservedGeneration != next.ObservedGeneration {
		p.events().warned(p.object, p.memo.checked.Warnings)
	}
	p.events().transitioned(p.object, conditions.Ready(previous.Observation), ready)
	p.settle(ready)
	return reconcile.Result{}, nil
}

// statusDelayLeft returns how much longer word of a wait may be kept from the status.
func (p *pass) statusDelayLeft() time.Duration {
	if p.memo.unreported.IsZero() {
		p.memo.unreported = time.Now()
	}
	waited := time.Since(p.memo.unreported)
	if p.Pool.InBulk(p.ref) {
		return engine.LongestDeferral - waited
	}
	return statusDelay - waited
}

func (p *pass) settle(ready metav1.Condition) {
	p.memo.unreported, p.memo.changed = time.Time{}, false
	if p.memo.counted != ready.Reason {
		metrics.MoveEntry(p.ref.Kind.Name, p.memo.counted, ready.Reason)
		p.memo.counted = ready.Reason
	}
}
