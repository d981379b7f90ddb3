package staging

import (
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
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
	outcome, err := p.takeTurns(backwards, func(t *turn, state plan.Outcome) bool {
		// A stage that the failed revision never reached has nothing to take back, even if its cluster is down.
		untouched := rollout.Row(p.App, t.Policy.Name).Phase == v1beta1.PhasePending && p.delivered(t.Stage) && len(p.leftovers[t.Stage]) == 0
		return !untouched && p.blocksRollback(state)
	})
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
