package entries

import (
	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Each Event is a write to the API server. A bulk apply or an outage would cause one for every object, so
// routine Events and warnings each have an allowance, and the rest are left to the status.
const (
	eventBurst      = 50
	eventsPerSecond = 5
)

type reporter struct {
	recorder record.EventRecorder
	// Drift has an allowance of its own, since nothing else on the object records it.
	routine, trouble, drift *rate.Limiter
}

func newReporter(recorder record.EventRecorder) *reporter {
	allowance := func() *rate.Limiter { return rate.NewLimiter(eventsPerSecond, eventBurst) }
	return &reporter{recorder, allowance(), allowance(), allowance()}
}

// events returns the reporter. A namespace that is being deleted accepts no Events, so there it returns one that emits
// none.
func (p *pass) events() *reporter {
	if p.facts.Namespace.DeletionTimestamp != nil {
		return &reporter{}
	}
	return p.reporter
}

func (r *reporter) emit(allowance *rate.Limiter, object v1beta1.ConfigEntry, severity, reason, message string) {
	if r.recorder == nil {
		return
	}
	allowed := allowance.Allow()
	if allowed {
		r.recorder.Event(object, severity, reason, conditions.Shorten(message))
	}
}

func (r *reporter) changed(object v1beta1.ConfigEntry, changes []engine.Change) {
	for _, change := range changes {
		if change.Action == engine.DriftRepaired {
			r.emit(r.drift, object, corev1.EventTypeWarning, change.Action, change.Message)
		} else {
			r.emit(r.routine, object, corev1.EventTypeNormal, change.Action, change.Message)
		}
	}
}

func (r *reporter) transitioned(object v1beta1.ConfigEntry, from, to metav1.Condition) {
	switch {
	case to.Status == metav1.ConditionTrue || from.Reason == to.Reason && from.Message == to.Message:
	case to.Reason == string(v1beta1.ReasonSuspended):
		r.emit(r.routine, object, corev1.EventTypeNormal, to.Reason, to.Message)
	default:
		r.emit(r.trouble, object, corev1.EventTypeWarning, to.Reason, to.Message)
	}
}

func (r *reporter) warned(object v1beta1.ConfigEntry, warnings []rules.Warning) {
	if len(warnings) > 0 {
		r.emit(r.trouble, object, corev1.EventTypeWarning, "Doubtful", entry.Summarize(warnings))
	}
}

func (r *reporter) released(object v1beta1.ConfigEntry, releases []claim.Removal) {
	for _, release := range releases {
		if why := release.Decision.Why.Message; why != "" && release.Item.Written() {
			r.emit(r.routine, object, corev1.EventTypeNormal, "Orphaned", "Consul is left as it is: "+why)
		}
	}
}
