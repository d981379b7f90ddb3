package staging

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// fail ends the revision at a policy.
func (p *pass) fail(policy, message string) {
	p.next.Failure = &v1beta1.RolloutFailure{
		ID:      rollout.FailureID(p.App, p.number()),
		Attempt: p.Desired.Attempt(p.App, policy),
		Policy:  policy,
		Time:    metav1.NewTime(p.Now).Rfc3339Copy(),
	}
	p.next.History = p.history().End(v1beta1.RevisionUnhealthy, conditions.Shorten(message))
}

// abort ends the revision at the stage that it has come to, and goes back.
func (p *pass) abort() plan.Outcome {
	turns := p.turns()
	at := turns[max(0, slices.IndexFunc(turns, func(t *turn) bool { return t.row.Phase != v1beta1.PhasePassed }))]
	p.fail(at.Policy.Name, at.title()+": the rollout was aborted")
	p.next.Failure.Aborted = true
	p.standStill(p.halted())
	p.goBack()
	return p.failed()
}

// goBack turns a failure into a rollback. With no revision to return to, the stages that are moving traffic return it to
// where it was. If neither is possible, or would send more traffic to what is failing, the failure says so.
func (p *pass) goBack() {
	failure := p.next.Failure.DeepCopy()
	p.next.Failure = failure
	target, number, err := rollout.RollbackTarget(p.App, p.history())
	rows := p.next.SyncPolicies
	if err != nil {
		failure.Halted = conditions.Shorten(err.Error())
		target, rows = p.beforeFirstStep()
	}
	harm := ""
	if !failure.Aborted {
		harm = p.harmOf(target)
	}
	if harm != "" {
		failure.Halted = fmt.Sprintf("going back would send more traffic to %s. To go back all the same, run %s", harm, p.command("abort"))
		return
	}
	if err == nil {
		failure.Halted = ""
	} else if slices.ContainsFunc(rows, func(row v1beta1.PolicyStatus) bool { return row.Traffic != nil }) {
		failure.Halted += ". Its traffic goes back to where it was"
	}
	failure.RollbackTo = number
	p.next.SyncPolicies = rows
}

// beforeFirstStep returns the Application's rows with every move taken back to its start, and what it then calls for.
func (p *pass) beforeFirstStep() (*rollout.Desired, []v1beta1.PolicyStatus) {
	app := p.App.DeepCopy()
	app.Status = *p.next.DeepCopy()
	for _, row := range app.Status.SyncPolicies {
		if row.Traffic != nil {
			row.Traffic.Percent = 0
		}
	}
	return rollout.Desire(app), app.Status.SyncPolicies
}

// reviewFailure applies what users have done about a stored failure, and reports whether that changes it.
func (p *pass) reviewFailure() (plan.Outcome, bool) {
	if policy, failed := p.Desired.FailedBeforeRestore(p.App); failed {
		p.beginRevision()
		p.fail(policy, "stage "+policy+": the revision had failed before the Application was restored")
		p.next.Failure.Halted = "the earlier revisions were not restored with it, and so nothing is written"
		return p.failed(), true
	}
	failure := p.next.Failure
	switch {
	case failure == nil:
		return plan.Outcome{}, false
	case p.Desired.Overtaken(p.App):
		p.keepRows()
		p.next.Failure = nil
		return plan.Because(v1beta1.ReasonProgressing, "the spec is about to be rolled out"), true
	case failure.RollbackTo != 0, failure.Aborted:
		return plan.Outcome{}, false
	case p.Desired.Aborted(p.App):
		p.next.Failure = failure.DeepCopy()
		p.next.Failure.Aborted = true
	case failure.Halted != "" || p.App.Spec.OnFailure != v1beta1.FailureRollback:
		// The default counts only at the time of a failure. A revision that has halted may have been in force for long.
		return plan.Outcome{}, false
	}
	p.keepRows()
	p.goBack()
	return p.failed(), true
}

// keepRows has the next status say of the stages what the stored one does.
func (p *pass) keepRows() {
	p.next.Progress = p.App.Status.Progress
	p.next.SyncPolicies = p.App.Status.SyncPolicies
	p.next.Clusters = p.App.Status.Clusters
}

// halted is the state of the stage at which the revision has failed.
func (p *pass) halted() plan.Outcome {
	if failure := p.next.Failure; failure.Cluster != "" {
		return plan.Outcome{Reason: v1beta1.ReasonUnhealthy, Message: rollout.Explain(failure.Cluster, failure.Check)}
	}
	return plan.Because(v1beta1.ReasonUnhealthy, "the revision has halted")
}

// failed returns the outcome that describes the failure, and what has become of it.
func (p *pass) failed() plan.Outcome {
	last := p.history().Last()
	failure := p.next.Failure
	again := "Change the spec, or try it again with " + p.command("retry")
	switch to := failure.RollbackTo; {
	case last.Result == v1beta1.RevisionRolledBack:
		return plan.Because(v1beta1.ReasonRolledBack, "%s. Revision %d was rolled back to %d. %s", last.Message, last.Number, to, again)
	case to != 0:
		return plan.Because(v1beta1.ReasonRollingBack, "%s. Revision %d is being rolled back to %d", last.Message, last.Number, to)
	case failure.Halted != "":
		return plan.Because(v1beta1.ReasonUnhealthy, "%s. Revision %d has halted, since %s. %s", last.Message, last.Number, failure.Halted, again)
	}
	return plan.Because(v1beta1.ReasonUnhealthy, "%s. Revision %d has halted. %s", last.Message, last.Number, again)
}

// command returns one of `lictor rollout` for the Application, as a message gives it.
func (p *pass) command(verb string) string {
	return fmt.Sprintf("`lictor rollout %s %s -n %s`", verb, p.App.Name, p.App.Namespace)
}
