// Package rollouts shows an Application's rollout, and steers it by editing the Application.
package rollouts

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Verdict is how a rollout stands, for a script.
type Verdict string

// The verdicts. Failed lasts until someone acts.
const (
	Complete Verdict = "Complete"
	Failed   Verdict = "Failed"
	UnderWay Verdict = "UnderWay"
)

// View is a rollout at one moment.
type View struct {
	Application string                  `json:"application"`
	Verdict     Verdict                 `json:"verdict"`
	Revision    int32                   `json:"revision,omitempty"`
	Progress    string                  `json:"progress,omitempty"`
	Reason      v1beta1.Reason          `json:"reason"`
	Message     string                  `json:"message"`
	Stages      []Stage                 `json:"stages"`
	Failure     *v1beta1.RolloutFailure `json:"failure,omitempty"`
}

// Stage is one policy with its clusters.
type Stage struct {
	v1beta1.PolicyStatus
	Clusters []v1beta1.StageCluster `json:"clusters"`
}

// ViewOf reads an Application's status.
func ViewOf(app *v1beta1.Application) View {
	ready := conditions.Ready(app.Status.Observation)
	v := View{
		Application: app.Namespace + "/" + app.Name, Verdict: UnderWay, Reason: v1beta1.ReasonProgressing, Stages: []Stage{},
		Message: "the operator has yet to see the last change",
	}
	// A retry or a promotion changes no generation.
	if app.Status.ObservedGeneration != app.Generation || app.Status.Failure != nil && rollout.Desire(app).Overtaken(app) {
		return v
	}
	v.Revision, v.Progress, v.Failure = rollout.History(app.Status.History).Last().Number, app.Status.Progress, app.Status.Failure
	v.Reason, v.Message = v1beta1.Reason(ready.Reason), ready.Message
	switch {
	case v.Reason.Ready():
		v.Verdict = Complete
	case v.Reason.Stalls():
		v.Verdict = Failed
	}
	for _, row := range app.Status.SyncPolicies {
		clusters := slices.DeleteFunc(slices.Clone(app.Status.Clusters), func(c v1beta1.StageCluster) bool { return c.Policy != row.Name })
		v.Stages = append(v.Stages, Stage{row, clusters})
	}
	return v
}

// Over reports whether there is nothing left to follow.
func (v View) Over() bool { return v.Verdict != UnderWay && v.Reason != v1beta1.ReasonRollingBack }

// Table returns a heading, and a line for each check on each cluster of each stage.
func (v View) Table(now time.Time) [][]string {
	left := func(verb string, at *metav1.Time) string {
		if at == nil {
			return ""
		}
		return fmt.Sprint(verb, " in ", max(at.Sub(now), 0).Round(time.Second))
	}
	table := [][]string{{"STAGE", "CLUSTER", "REVISION", "STATE", "TIME LEFT", "CHECKS"}}
	for _, stage := range v.Stages {
		revision, clusters := "-", stage.Clusters
		if stage.Number != 0 {
			revision = fmt.Sprint(stage.Number)
		}
		if len(clusters) == 0 {
			clusters = []v1beta1.StageCluster{{Name: "-", Reason: stage.Reason}}
		}
		for _, cluster := range clusters {
			lead, passes := []string{stage.Name, cluster.Name, revision, stage.stateOn(cluster)}, cmp.Or(left("passes", stage.PassesAt), "-")
			if len(cluster.Checks) == 0 {
				table = append(table, append(lead, passes, "-"))
			}
			for _, check := range cluster.Checks {
				found := fmt.Sprintf("%s: %s: %s", check.State, check.Name, check.Message)
				table = append(table, append(lead, cmp.Or(left("fails", check.FailsAt), passes), found))
				lead = make([]string, len(lead))
			}
		}
	}
	return table
}

func (s Stage) stateOn(cluster v1beta1.StageCluster) string {
	switch {
	case cluster.Reason == v1beta1.ReasonWaitingForDependency && s.Phase == v1beta1.PhasePending:
		return string(s.Phase)
	case s.Reason == v1beta1.ReasonUnhealthy && len(cluster.Checks) > 0:
		// The check may have failed while the cluster was still being pruned.
		return string(s.Reason)
	case cluster.Reason != v1beta1.ReasonSynced:
		return string(cluster.Reason)
	case s.Phase == v1beta1.PhasePassed, s.Reason == v1beta1.ReasonSynced:
		return string(v1beta1.ReasonSynced)
	}
	return string(v1beta1.PhaseWritten)
}
