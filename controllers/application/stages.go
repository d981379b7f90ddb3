package application

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
)

// rollOut takes each policy as far as it can go. What the spec no longer has is pruned once all are complete.
func (p *pass) rollOut(ctx context.Context) (plan.Outcome, error) {
	desired := lookup.Desired(p.app)
	stages := desired.Stages
	if len(desired.Errors) > 0 {
		p.next.Progress = fmt.Sprintf("0/%d", len(stages))
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: rules.Brief(desired.Errors).ToAggregate().Error()}, nil
	}
	conflicts := p.conflicts(stages)
	outcome, complete, holder := plan.Synced, 0, ""
	for i, stage := range stages {
		row := v1beta1.PolicyStatus{Name: stage.Policy.Name, Revision: stage.Revision}
		state := conflicts[i]
		switch {
		case state.Reason != "":
		case holder != "" && !p.delivered(stage):
			state = plan.Because(v1beta1.ReasonWaitingForDependency, "waits for policy %s", holder)
		default:
			var err error
			if state, err = p.advance(ctx, stage, &row); err != nil {
				return plan.Outcome{}, err
			}
		}
		row.Reason, row.Message = state.Reason, status.Shorten(state.Message)
		p.next.SyncPolicies = append(p.next.SyncPolicies, row)
		if state.OK() {
			complete++
		} else if holder == "" || state.Reason == v1beta1.ReasonConflict && !outcome.Reason.Stalls() {
			holder, outcome = cmp.Or(holder, row.Name), plan.Because(state.Reason, "policy %s: %s", row.Name, state.Message)
		}
	}
	p.next.Progress = fmt.Sprintf("%d/%d", complete, len(stages))
	if !outcome.OK() {
		return outcome, nil
	}
	dropped := maps.Clone(p.children)
	maps.DeleteFunc(dropped, func(_ childKey, object v1beta1.ConfigEntry) bool { return desired.Object(object) != nil })
	if outcome, err := p.prune(ctx, dropped); err != nil || !outcome.OK() {
		return outcome, err
	}
	return plan.Because(v1beta1.ReasonSynced, "Consul has accepted every policy's entries"), nil
}

// conflicts finds the policies that claim one entry on one cluster. Both halt, since neither is more right.
func (p *pass) conflicts(stages []rollout.Stage) map[int]plan.Outcome {
	type claim struct {
		cluster string
		key     entry.Key
	}
	claimed, conflicts := map[claim]int{}, map[int]plan.Outcome{}
	for i, stage := range stages {
		clusters, _ := p.world.Resolve(stage.Target)
		for _, cluster := range clusters {
			for _, embedded := range stage.Entries {
				at := claim{cluster.Name, placement.KeyOf(embedded.Object, cluster)}
				first, taken := claimed[at]
				if !taken {
					claimed[at] = i
					continue
				}
				outcome := plan.Because(v1beta1.ReasonConflict, "policies %s and %s both claim %s on cluster %s",
					stages[first].Policy.Name, stage.Policy.Name, at.key, at.cluster)
				conflicts[first], conflicts[i] = cmp.Or(conflicts[first], outcome), cmp.Or(conflicts[i], outcome)
			}
		}
	}
	return conflicts
}

// advance delivers one policy whose turn it is, or has been, and says how it stands.
func (p *pass) advance(ctx context.Context, stage rollout.Stage, row *v1beta1.PolicyStatus) (plan.Outcome, error) {
	clusters, missing := p.world.Resolve(stage.Target)
	switch {
	case stage.Policy.Suspend:
		return plan.Because(v1beta1.ReasonSuspended, "suspended: clear its suspend to go on"), nil
	case missing != "":
		return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: missing}, nil
	}
	outcome := plan.Synced
	for _, embedded := range stage.Entries {
		state, err := p.deliver(ctx, embedded.Object, clusters)
		if err != nil {
			return plan.Outcome{}, err
		}
		outcome = worse(outcome, state)
	}
	if len(clusters) == 0 {
		return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: placement.NoMembers(stage.Target)}, nil
	}
	if !outcome.OK() {
		return outcome, nil
	}

	row.ReadySince = new(metav1.NewMicroTime(time.Now().Truncate(time.Microsecond)))
	for _, before := range p.app.Status.SyncPolicies {
		if before.Name == row.Name && before.Revision == row.Revision && before.ReadySince != nil {
			row.ReadySince = before.ReadySince
		}
	}
	until := row.ReadySince.Add(time.Duration(stage.Policy.MinReadySeconds) * time.Second)
	if wait := time.Until(until); wait > 0 {
		p.again = min(cmp.Or(p.again, wait), wait)
		return plan.Because(v1beta1.ReasonProgressing, "ready, and must stay so for minReadySeconds, until %s", until.UTC().Format(time.RFC3339)), nil
	}
	return plan.Synced, nil
}

// worse returns the outcome that more needs attention, and among equals the first.
func worse(a, b plan.Outcome) plan.Outcome {
	severity := func(o plan.Outcome) int {
		return slices.Index([]bool{o.OK(), o.Reason == v1beta1.ReasonProgressing, !o.Reason.Stalls(), true}, true)
	}
	if severity(b) > severity(a) {
		return b
	}
	return a
}
