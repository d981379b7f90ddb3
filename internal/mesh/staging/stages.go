package staging

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/suspension"
)

func (p *pass) rollOut() (plan.Outcome, error) {
	if outcome, changed := p.reviewFailure(); changed {
		// Desired is worked out from the stored status, so the change has to be stored before anything acts on it.
		return outcome, nil
	}
	if errs := p.Desired.Errors; len(errs) > 0 {
		p.next.Progress = fmt.Sprintf("0/%d", len(p.Desired.Stages))
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: rules.Brief(errs).ToAggregate().Error()}, nil
	}
	if why := suspension.OfApplication(p.App); why != "" {
		return p.standStill(plan.Outcome{Reason: v1beta1.ReasonSuspended, Message: why}), nil
	}
	p.findLeftovers()
	if p.Desired.Back {
		return p.rollBack()
	}

	p.beginRevision()
	if p.next.Failure == nil && p.history().Last().Result == v1beta1.RevisionProgressing && p.Desired.Aborted(p.App) {
		return p.abort(), nil
	}
	turns := p.turns()
	outcome, err := p.takeTurns(turns, p.blocksRollout)
	if err != nil {
		return plan.Outcome{}, err
	}
	p.addRows(turns)
	if p.next.Failure != nil {
		if p.App.Status.Failure == nil && p.App.Spec.OnFailure != v1beta1.FailureHalt {
			p.goBack()
		}
		return p.failed(), nil
	}
	unfinished := slices.ContainsFunc(turns, func(t *turn) bool { return t.Suspended || t.row.Phase != v1beta1.PhasePassed })
	if !unfinished && p.history().Last().Result == v1beta1.RevisionProgressing {
		p.next.History = p.history().Complete(&p.App.Spec)
	}
	if !outcome.OK() {
		return outcome, nil
	}
	outcome, err = p.pruneTheRest()
	if err != nil || !outcome.OK() {
		return outcome, err
	}
	return plan.Because(v1beta1.ReasonSynced, "Consul has accepted every stage's entries"), nil
}

// standStill reports every stage as it is, and has nothing written or watched.
func (p *pass) standStill(why plan.Outcome) plan.Outcome {
	turns := p.turns()
	for _, t := range turns {
		t.noteEverywhere(why)
	}
	p.addRows(turns)
	p.next.Progress = cmp.Or(p.App.Status.Progress, p.next.Progress)
	return why
}

// blocksRollout reports whether the next stage waits for one that is in that state. A hot-fix does not wait for what is
// down or suspended, since that says nothing about the revision.
func (p *pass) blocksRollout(_ *turn, state plan.Outcome) bool {
	outOfReach := state.Reason == v1beta1.ReasonClusterUnavailable || state.Reason == v1beta1.ReasonSuspended
	return !outOfReach || !p.Desired.Promoted(p.App, rollout.EveryPolicy)
}

// beginRevision adds the spec to the history if it is new, or is being tried again.
func (p *pass) beginRevision() {
	if p.next.Failure == nil && p.Desired.Upcoming(p.App) {
		p.next.History = p.history().Begin(v1beta1.ApplicationRevision{
			Digest:  p.Desired.Digest,
			Started: metav1.NewTime(p.Now).Rfc3339Copy(),
			User:    p.User,
		})
	}
}

// takeTurns advances stages in the order given, and returns what they wait for. blocks says whether a stage that is
// not complete keeps the next from starting.
func (p *pass) takeTurns(turns []*turn, blocks func(*turn, plan.Outcome) bool) (plan.Outcome, error) {
	outcome := plan.Synced
	blocker := ""
	for i, t := range turns {
		t.later = turns[i+1:]
		t.begun = blocker == "" || t.row.Phase != v1beta1.PhasePending
		switch {
		case !t.state.OK():
		case blocker != "" && (!p.delivered(t.Stage) || !t.begun && (p.judges(t) || len(p.leftovers[t.Stage]) > 0)):
			t.noteEverywhere(plan.Because(v1beta1.ReasonWaitingForDependency, "waits for stage %s", blocker))
		default:
			if err := p.advance(t); err != nil {
				return plan.Outcome{}, err
			}
		}
		state := t.state
		if state.OK() && p.judges(t) {
			// The next stage must not start until this result is in the stored status, because a restart would forget it.
			state = plan.Because(v1beta1.ReasonProgressing, "has passed its health checks")
		}
		if state.OK() {
			continue
		}
		if outcome.OK() || state.Reason == v1beta1.ReasonConflict && !outcome.Reason.Stalls() {
			outcome = plan.Because(state.Reason, "%s: %s", t.title(), state.Message)
		}
		blocking := blocks(t, state)
		if blocking {
			blocker = cmp.Or(blocker, t.Policy.Name)
		}
	}
	return outcome, nil
}

// number returns the number of the revision that is being delivered.
func (p *pass) number() int32 { return cmp.Or(rollout.RollbackOf(p.App), p.history().Last().Number) }
