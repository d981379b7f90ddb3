package staging

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// A rollback starts with the last stage. But a stage that cannot go back must not keep the failed revision on the
// earlier ones, so they wait only for a while: for blockedTimeout if something blocks it, such as a cluster that is
// down, and for busyTimeout while it is at work.
const (
	blockedTimeout = 10 * time.Second
	busyTimeout    = time.Minute
)

// fail ends the revision because a health check has failed, and begins a rollback if the spec asks for one.
func (p *pass) fail(policy, cluster string, check v1beta1.CheckStatus) {
	p.next.Failure = &v1beta1.RolloutFailure{
		ID: rollout.FailureID(p.App, p.number()), Attempt: p.Desired.Attempt(p.App, policy),
		Policy: policy, Cluster: cluster, Check: check, Time: metav1.NewTime(p.Now).Rfc3339Copy(),
	}
	p.next.History = p.history().End(v1beta1.RevisionUnhealthy, conditions.Shorten("policy "+policy+": "+rollout.Explain(cluster, check)))
	p.beginRollback()
}

// beginRollback turns a halt into a rollback, if the spec asks for that and there is a revision to return to. It
// reports whether it did.
func (p *pass) beginRollback() bool {
	if p.App.Spec.OnFailure != v1beta1.FailureRollback || p.next.Failure.RollbackTo != 0 {
		return false
	}
	number, err := rollout.RollbackTarget(p.App, p.history())
	if err == nil {
		p.next.Failure = p.next.Failure.DeepCopy()
		p.next.Failure.RollbackTo = number
	}
	return err == nil
}

// reviewFailure applies what users have done about a stored failure, and reports whether that changes it.
func (p *pass) reviewFailure() (plan.Outcome, bool) {
	if p.next.Failure == nil {
		return plan.Outcome{}, false
	}
	if p.Desired.Overtaken(p.App) {
		p.next.Failure = nil
		return plan.Because(v1beta1.ReasonProgressing, "the spec is about to be rolled out"), true
	}
	begun := p.beginRollback()
	if begun {
		return p.failed(), true
	}
	return plan.Outcome{}, false
}

// failed returns the outcome that describes the failure, and what has become of it.
func (p *pass) failed() plan.Outcome {
	last := p.history().Last()
	to := p.next.Failure.RollbackTo
	again := fmt.Sprintf("Change the spec, or try it again with `lictor rollout retry %s -n %s`", p.App.Name, p.App.Namespace)
	switch {
	case last.Result == v1beta1.RevisionRolledBack:
		return plan.Because(v1beta1.ReasonRolledBack, "%s. Revision %d was rolled back to %d. %s", last.Message, last.Number, to, again)
	case to != 0:
		return plan.Because(v1beta1.ReasonRollingBack, "%s. Revision %d is being rolled back to %d", last.Message, last.Number, to)
	case p.App.Spec.OnFailure == v1beta1.FailureRollback:
		_, why := rollout.RollbackTarget(p.App, p.history())
		return plan.Because(v1beta1.ReasonUnhealthy, "%s. Revision %d has halted, since %v. %s", last.Message, last.Number, why, again)
	}
	return plan.Because(v1beta1.ReasonUnhealthy, "%s. Revision %d has halted. %s", last.Message, last.Number, again)
}

// rollBack gives each stage its entries of the last revision that completed, latest stage first, and keeps them in force.
func (p *pass) rollBack() (plan.Outcome, error) {
	outside, err := p.pruneOutside()
	if err != nil {
		return plan.Outcome{}, err
	}
	turns := p.turns()
	backwards := slices.Clone(turns)
	slices.Reverse(backwards)
	blocked := p.blocksRollback(outside)
	for _, t := range backwards {
		if blocked && t.row.Phase == v1beta1.PhasePending {
			t.noteEverywhere(plan.Because(v1beta1.ReasonWaitingForDependency, "waits for the clusters that only the failed revision had"))
		}
	}
	outcome, err := p.takeTurns(backwards, p.blocksRollback)
	if err != nil {
		return plan.Outcome{}, err
	}
	p.addRows(turns)
	if blocked || outcome.OK() {
		outcome = outside
	}
	if outcome.OK() {
		outcome, err = p.pruneTheRest()
		if err != nil {
			return plan.Outcome{}, err
		}
	}
	if outcome.OK() {
		p.next.History = p.history().End(v1beta1.RevisionRolledBack, p.history().Last().Message)
		return p.failed(), nil
	}
	failed := p.failed()
	return plan.Because(failed.Reason, "%s. Meanwhile, %s", failed.Message, outcome.Message), nil
}

// blocksRollback reports whether the rest of a rollback still waits for a stage in that state. If so, it asks for
// another pass at the end of the wait.
func (p *pass) blocksRollback(state plan.Outcome) bool {
	timeout := blockedTimeout
	if state.Reason == v1beta1.ReasonProgressing {
		timeout = busyTimeout
	}
	left := timeout - p.Now.Sub(p.RollbackBegan)
	if state.OK() || left <= 0 {
		return false
	}
	p.comeBackIn(left)
	return true
}
