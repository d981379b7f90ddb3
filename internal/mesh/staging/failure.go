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

// A later stage goes back first, but one that cannot must not leave the failed revision on the earlier ones. They wait
// for blockedTimeout where something holds it, such as a cluster that is down, and for busyTimeout while it works.
const (
	blockedTimeout = 10 * time.Second
	busyTimeout    = time.Minute
)

// fail ends the revision.
func (p *pass) fail(policy, cluster string, check v1beta1.CheckStatus) {
	p.next.Failure = &v1beta1.RolloutFailure{
		ID: rollout.FailureID(p.App, p.number()), Attempt: p.Desired.Attempt(p.App, policy),
		Policy: policy, Cluster: cluster, Check: check, Time: metav1.NewTime(p.Now).Rfc3339Copy(),
	}
	p.next.History = p.history().End(v1beta1.RevisionUnhealthy, conditions.Shorten("policy "+policy+": "+rollout.Explain(cluster, check)))
	p.beginRollback()
}

// beginRollback reports whether it has turned a halt into a rollback.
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

// reviewFailure follows what users have done about a stored failure, and reports whether that changes it.
func (p *pass) reviewFailure() (plan.Outcome, bool) {
	switch {
	case p.next.Failure == nil:
	case p.Desired.Overtaken(p.App):
		p.next.Failure = nil
		return plan.Because(v1beta1.ReasonProgressing, "the spec is about to be rolled out"), true
	case p.beginRollback():
		return p.failed(), true
	}
	return plan.Outcome{}, false
}

// failed words the failure, and what has become of it.
func (p *pass) failed() plan.Outcome {
	last, to := p.history().Last(), p.next.Failure.RollbackTo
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
		if outcome, err = p.pruneTheRest(); err != nil {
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
