package staging

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// turn is a pass's work on one stage.
type turn struct {
	*rollout.Stage
	clusters []*v1beta1.ConsulCluster
	// missing says why the stage's target leads nowhere, if the fleet or cluster does not exist.
	missing string
	// later has the stages that follow. begun is false for a stage that is only looked at, ahead of its turn.
	later []*turn
	begun bool

	row   v1beta1.PolicyStatus
	state plan.Outcome
	// These maps are keyed by a cluster's name. They hold its state, whether it has had the entries, and its health checks.
	on      map[string]plan.Outcome
	written map[string]bool
	checks  map[string][]v1beta1.CheckStatus
}

// turns returns each stage as the stored status leaves it.
func (p *pass) turns() []*turn {
	stages := p.Desired.Stages
	turns := make([]*turn, len(stages))
	conflicts := p.conflicts(stages)
	for i := range stages {
		t := &turn{
			Stage: &stages[i], state: plan.Synced,
			on: map[string]plan.Outcome{}, written: map[string]bool{}, checks: map[string][]v1beta1.CheckStatus{},
		}
		name := t.Policy.Name
		t.row = v1beta1.PolicyStatus{
			Name:     name,
			Revision: t.Revision,
			Step:     t.Step,
			Phase:    t.Phase(p.App),
			Number:   rollout.Row(p.App, name).Number,
			Traffic:  t.Traffic,
		}
		if t.row.Phase != v1beta1.PhasePending && t.row.Phase != v1beta1.PhasePassed {
			t.row.WaivedChecks = rollout.Row(p.App, name).WaivedChecks
		}
		t.clusters, t.missing = p.World.Resolve(t.Target)
		for _, cluster := range t.clusters {
			t.on[cluster.Name] = plan.Synced
			t.written[cluster.Name] = t.WrittenOn(p.App, cluster.Name)
		}
		if conflict, found := conflicts[i]; found {
			t.noteEverywhere(conflict)
		}
		turns[i] = t
	}
	return turns
}

func (t *turn) note(cluster *v1beta1.ConsulCluster, outcome plan.Outcome) {
	t.state = worse(t.state, outcome)
	t.on[cluster.Name] = worse(t.on[cluster.Name], outcome)
}

func (t *turn) noteEverywhere(outcome plan.Outcome) {
	t.state = worse(t.state, outcome)
	for _, cluster := range t.clusters {
		t.note(cluster, outcome)
	}
}

// reach moves a stage that has begun on to a phase, unless it is further.
func (t *turn) reach(phase v1beta1.Phase) {
	order := []v1beta1.Phase{v1beta1.PhasePending, v1beta1.PhaseWriting, v1beta1.PhaseWritten, v1beta1.PhasePassed}
	if t.begun && slices.Index(order, phase) > slices.Index(order, t.row.Phase) {
		t.row.Phase = phase
	}
}

// advance writes one stage's entries, then removes what it no longer has, then waits for its gate.
func (p *pass) advance(t *turn) error {
	switch {
	case t.Suspended:
		t.noteEverywhere(plan.Because(v1beta1.ReasonSuspended, "suspended: clear its suspend to go on"))
		return nil
	case t.missing != "":
		t.state = plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: t.missing}
		return nil
	}
	if t.begun && t.row.Phase == v1beta1.PhasePending {
		if wait := p.begin(t); !wait.OK() {
			t.noteEverywhere(wait)
			return nil
		}
	}
	if t.begun {
		t.row.Number = p.number()
	}
	for _, embedded := range t.Entries {
		if err := p.deliver(t, embedded.Object); err != nil {
			return err
		}
	}
	if len(t.clusters) == 0 {
		t.state = plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: placement.NoMembers(t.Target)}
	}
	for cluster, state := range t.on {
		t.written[cluster] = t.written[cluster] || t.begun && state.OK()
	}
	if t.state.OK() && !t.hasStepsLeft() {
		t.reach(v1beta1.PhaseWritten)
	}
	readings := p.watch(t)
	if err := p.pruneStage(t); err != nil {
		return err
	}
	if failure := p.next.Failure; failure != nil && !p.Desired.Back && failure.Policy == t.Policy.Name {
		t.state = p.halted()
		t.checks = map[string][]v1beta1.CheckStatus{failure.Cluster: {failure.Check}}
	}
	if !t.state.OK() {
		return nil
	}
	t.row.ReadySince = new(metav1.NewMicroTime(p.Now.Truncate(time.Microsecond)))
	if before := rollout.Row(p.App, t.Policy.Name); before.Revision == t.Revision && before.ReadySince != nil {
		t.row.ReadySince = before.ReadySince
	}
	t.state = p.gate(t, readings)
	if t.state.OK() {
		t.pass()
	}
	return nil
}

// begin starts a stage's turn. It returns what the stage waits for before it writes, which may be only that the status
// is stored.
func (p *pass) begin(t *turn) plan.Outcome {
	if p.next.Failure != nil && !p.Desired.Back {
		return p.halted()
	}
	if wait := p.survey(t); !wait.OK() {
		p.comeBackIn(surveyRetry)
		return wait
	}
	t.reach(v1beta1.PhaseWriting)
	t.row.Number = p.number()
	// What the survey found cannot be found again after a write. And the stage's intentions wait for each other only while
	// the stored status says that it is being written.
	if t.row.Traffic != nil || len(t.row.WaivedChecks) > 0 || t.PairsIntentions() && !p.delivered(t.Stage) {
		return plan.Because(v1beta1.ReasonProgressing, "is about to be written")
	}
	return plan.Synced
}

func (t *turn) hasStepsLeft() bool { return t.Traffic != nil && t.Traffic.Percent < rollout.LastStep }

// pass takes a stage that has got through its gate on to the next step, or ends its turn. The next pass writes that step,
// once the status has it.
func (t *turn) pass() {
	if t.hasStepsLeft() {
		t.row.Traffic = t.Traffic.DeepCopy()
		t.row.Traffic.Percent = rollout.StepAfter(t.Policy, t.Traffic.Percent)
		t.row.ReadySince = nil
		t.noteEverywhere(plan.Because(v1beta1.ReasonProgressing, "is about to be written"))
		return
	}
	t.reach(v1beta1.PhasePassed)
	clear(t.checks)
	t.row.WaivedChecks = nil
	if t.Traffic != nil {
		// The subsets that were kept for the steps have yet to go.
		t.row.Traffic = nil
		t.state = plan.Because(v1beta1.ReasonProgressing, "has passed its last step")
	}
}

// title names the stage in a message, with its step if it is at one.
func (t *turn) title() string {
	if t.row.Traffic == nil {
		return "stage " + t.Policy.Name
	}
	return "stage " + t.Policy.Name + ", " + rollout.DescribeStep(t.Policy, t.row.Traffic.Percent)
}

// addRows puts the stages in the status.
func (p *pass) addRows(turns []*turn) {
	complete := 0
	for _, t := range turns {
		if t.state.OK() && !p.Desired.Back {
			complete++
		}
		t.row.Reason = t.state.Reason
		t.row.Message = conditions.Shorten(t.state.Message)
		p.next.SyncPolicies = append(p.next.SyncPolicies, t.row)
		for _, cluster := range t.clusters {
			name := cluster.Name
			p.next.Clusters = append(p.next.Clusters, v1beta1.StageCluster{
				Policy: t.Policy.Name, Name: name, Reason: t.on[name].Reason, Written: t.written[name], Checks: t.checks[name],
			})
		}
	}
	p.next.Progress = fmt.Sprintf("%d/%d", complete, len(p.App.Spec.SyncPolicies))
}

// worse returns the outcome that more needs attention, and among equals the first.
func worse(a, b plan.Outcome) plan.Outcome {
	if severity(b) > severity(a) {
		return b
	}
	return a
}

func severity(outcome plan.Outcome) int {
	switch {
	case outcome.OK():
		return 0
	case outcome.Reason == v1beta1.ReasonProgressing:
		return 1
	case !outcome.Reason.Stalls():
		return 2
	}
	return 3
}
