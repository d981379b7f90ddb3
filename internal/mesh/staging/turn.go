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
	case t.Policy.Suspend:
		t.noteEverywhere(plan.Because(v1beta1.ReasonSuspended, "suspended: clear its suspend to go on"))
		return nil
	case t.missing != "":
		t.state = plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: t.missing}
		return nil
	}
	t.reach(v1beta1.PhaseWriting)
	if t.begun {
		t.row.Number = p.number()
	}
	if t.PairsIntentions() && t.Phase(p.App) == v1beta1.PhasePending && !p.delivered(t.Stage) {
		// The stage's intentions wait for each other only while the stored status says that it is being written. So that
		// status is stored before any object is written.
		t.noteEverywhere(plan.Because(v1beta1.ReasonProgressing, "is about to be written"))
		return nil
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
	if t.state.OK() {
		t.reach(v1beta1.PhaseWritten)
	}
	readings := p.watch(t)
	if err := p.pruneStage(t); err != nil {
		return err
	}
	if failure := p.next.Failure; failure != nil && !p.Desired.Back && failure.Policy == t.Policy.Name {
		t.state = plan.Outcome{Reason: v1beta1.ReasonUnhealthy, Message: rollout.Explain(failure.Cluster, failure.Check)}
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
		t.reach(v1beta1.PhasePassed)
		clear(t.checks)
	}
	return nil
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
