package staging

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// reading is one health check on one cluster, as this pass sees it.
type reading struct {
	cluster string
	watch   Watch
	track   health.Track
	status  v1beta1.CheckStatus
}

// excused reports whether a stage need not wait for its health checks and minReadySeconds. A return to a revision that
// completed never waits, since the checks may be failing because of the revision that it replaces. Nor does a stage that
// has yet to move any traffic.
func (p *pass) excused(t *turn) bool {
	return p.Checks == nil || p.Desired.Unchecked || t.Phase(p.App) == v1beta1.PhasePassed ||
		p.Desired.Promoted(p.App, t.Policy.Name) || t.Traffic != nil && t.Traffic.Percent == 0
}

// counts reports whether one of a stage's health checks can hold or fail it.
func (t *turn) counts(check v1beta1.HealthCheck) bool {
	return !slices.Contains(t.row.WaivedChecks, health.Name(check))
}

// judges reports whether a stage has health checks yet to pass.
func (p *pass) judges(t *turn) bool {
	return slices.ContainsFunc(t.Policy.HealthChecks, t.counts) && !p.excused(t)
}

// watch runs a stage's health checks on each cluster as soon as that cluster has the entries, so that one which is
// down hides no failure on another. It fails the revision if a check has failed.
func (p *pass) watch(t *turn) (readings []reading) {
	if !p.judges(t) || p.next.Failure != nil {
		return nil
	}
	limits := health.LimitsOf(t.Policy)
	gate := fmt.Sprint(p.App.UID, p.number(), p.Desired.Attempt(p.App, t.Policy.Name))
	for _, cluster := range t.clusters {
		for i, check := range t.Policy.HealthChecks {
			if !t.counts(check) {
				continue
			}
			subject := health.Subject{Gate: gate, Cluster: cluster.Name, Index: i}
			watch := p.Checks.Watch(subject, check, limits, t.on[cluster.Name].OK())
			if watch == nil {
				continue
			}
			r := reading{cluster: cluster.Name, watch: watch, track: watch.Track()}
			r.status = v1beta1.CheckStatus{Name: health.Name(check), State: r.track.State, Message: r.track.Message}
			if at, limited := r.track.FailsAt(limits); limited && !r.track.Failed {
				r.status.FailsAt = secondAfter(at)
			}
			readings = append(readings, r)
			if r.track.State != "" {
				t.checks[cluster.Name] = append(t.checks[cluster.Name], r.status)
			}
		}
	}
	if i := slices.IndexFunc(readings, func(r reading) bool { return r.track.Failed }); i >= 0 {
		p.fail(t.Policy.Name, t.title()+": "+rollout.Explain(readings[i].cluster, readings[i].status))
		p.next.Failure.Cluster = readings[i].cluster
		p.next.Failure.Check = readings[i].status
	}
	return readings
}

// gate says whether a stage that is ready on all its clusters may pass.
func (p *pass) gate(t *turn, readings []reading) plan.Outcome {
	length := health.MinReady(t.Policy)
	if p.judges(t) {
		return p.healthGate(t, readings, length)
	}
	end := t.row.ReadySince.Add(length)
	wait := end.Sub(p.Now)
	if wait <= 0 || p.excused(t) {
		return plan.Synced
	}
	p.comeBackIn(wait)
	t.row.PassesAt = secondAfter(end)
	return plan.Because(v1beta1.ReasonProgressing, "ready, and must stay so for minReadySeconds, until %s", utc(t.row.PassesAt))
}

// healthGate says whether a stage's checks have passed for long enough.
func (p *pass) healthGate(t *turn, readings []reading, length time.Duration) plan.Outcome {
	for _, state := range []v1beta1.CheckState{v1beta1.CheckFailing, v1beta1.CheckNoData} {
		if i := slices.IndexFunc(readings, func(r reading) bool { return r.track.State == state }); i >= 0 {
			message := rollout.Explain(readings[i].cluster, readings[i].status)
			if at := readings[i].status.FailsAt; at != nil {
				message += ". If that lasts, the revision fails at " + utc(at)
			}
			return plan.Outcome{Reason: v1beta1.ReasonProgressing, Message: message}
		}
	}
	tracks := make([]health.Track, len(readings))
	for i, r := range readings {
		tracks[i] = r.track
	}
	end, passed := health.Window(tracks, t.row.ReadySince.Time, length)
	switch {
	case passed:
		return plan.Synced
	case end.IsZero():
		return plan.Because(v1beta1.ReasonProgressing, "ready, and waits for the first answer to its health checks")
	}
	for _, r := range readings {
		if r.track.At.Before(end) {
			r.watch.ReadAt(end)
		}
	}
	t.row.PassesAt = secondAfter(end)
	return plan.Because(v1beta1.ReasonProgressing, "healthy, and must stay so for minReadySeconds, until %s", utc(t.row.PassesAt))
}

// secondAfter rounds a time up to a whole second, which is all that the API server keeps.
func secondAfter(at time.Time) *metav1.Time {
	return new(metav1.NewTime(at.Add(time.Second - time.Nanosecond)).Rfc3339Copy())
}

func utc(at *metav1.Time) string { return at.UTC().Format(time.RFC3339) }
