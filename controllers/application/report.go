package application

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// report writes the status, if it has changed, and then the Events and metrics.
func (p *pass) report(ctx context.Context, outcome plan.Outcome) error {
	previous := p.app.Status
	p.next.DeletedObjects = previous.DeletedObjects
	if p.app.DeletionTimestamp != nil {
		p.next.DeletedBy = previous.DeletedBy
	}
	p.next.Observation = conditions.Observe(previous.Observation, p.app.Generation, outcome.Reason, outcome.Message)
	if !equality.Semantic.DeepEqual(p.next, previous) {
		version, err := status.Write(ctx, p.Client, kinds.Application.Name, p.app, p.next)
		if err != nil {
			return err
		}
		p.app.ResourceVersion = version
		p.tellOfRevisions()
		p.tellOfSteps()
		p.tellOfLapse()
	}
	metrics.MoveApplication(p.memo.counted, string(outcome.Reason))
	p.memo.counted = string(outcome.Reason)
	if conditions.Ready(previous.Observation).Reason != string(outcome.Reason) || previous.Progress != p.next.Progress {
		severity := corev1.EventTypeWarning
		if outcome.OK() || outcome.Reason == v1beta1.ReasonProgressing || outcome.Reason == v1beta1.ReasonSuspended {
			severity = corev1.EventTypeNormal
		}
		p.event(severity, string(outcome.Reason), outcome.Message)
	}
	return nil
}

func (p *pass) event(severity, reason, message string) {
	p.Recorder.Event(p.app, severity, reason, conditions.Shorten(message))
}

// annotate keeps the note of a failure beside the status, and gives a promotion its ticket.
func (p *pass) annotate(ctx context.Context, desired *rollout.Desired) error {
	values := map[string]string{v1beta1.PromoteAnnotation: desired.WithTicket(p.app)}
	if len(p.next.History) > 0 {
		// Until then, the note may be all that is left of a failure.
		values[v1beta1.FailedAnnotation] = rollout.FailureNote(p.next.Failure)
	}
	return status.SetAnnotations(ctx, p.Client, kinds.Application.Name, p.app, values)
}

// tellOfRevisions counts the revisions that have just ended.
func (p *pass) tellOfRevisions() {
	before := rollout.History(p.app.Status.History).Last()
	for _, revision := range p.next.History {
		changed := revision.Number > before.Number || revision.Number == before.Number && revision.Result != before.Result
		if changed && revision.Result != v1beta1.RevisionProgressing {
			metrics.CountRollout(revision.Result)
		}
	}
}

// tellOfSteps emits an Event for each policy that was just promoted, and for each step that begins.
func (p *pass) tellOfSteps() {
	desired := lookup.Desired(p.app)
	for _, row := range p.next.SyncPolicies {
		was := rollout.Row(p.app, row.Name)
		passed := row.Phase == v1beta1.PhasePassed && (was.Phase != row.Phase || was.Step != row.Step)
		stepped := row.Traffic != nil && (was.Traffic == nil || was.Traffic.Percent != row.Traffic.Percent)
		promoted := desired.Promoted(p.app, row.Name) || desired.Promoted(p.app, rollout.EveryPolicy)
		if (passed || stepped) && promoted && p.next.Failure == nil {
			p.event(corev1.EventTypeNormal, "Promoted", "stage "+row.Name+" was let pass without its health checks and minReadySeconds")
		}
		if stepped {
			message := fmt.Sprintf("stage %s goes to %d%% of the way to its weights", row.Name, row.Traffic.Percent)
			p.event(corev1.EventTypeNormal, "TrafficStep", message)
		}
	}
}

// tellOfLapse emits an Event for the first check that has stopped passing. It emits only one, because one fault may
// show on every cluster at once.
func (p *pass) tellOfLapse() {
	for _, row := range p.next.Clusters {
		var before []v1beta1.CheckStatus
		for _, was := range p.app.Status.Clusters {
			if was.Policy == row.Policy && was.Name == row.Name {
				before = was.Checks
			}
		}
		for _, check := range row.Checks {
			known := slices.ContainsFunc(before, func(was v1beta1.CheckStatus) bool { return was.Name == check.Name && was.State == check.State })
			if !known && check.State != v1beta1.CheckPassing {
				p.event(corev1.EventTypeWarning, "Check"+string(check.State), "stage "+row.Policy+": "+rollout.Explain(row.Name, check))
				return
			}
		}
	}
}
