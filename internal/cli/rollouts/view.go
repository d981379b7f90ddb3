// Package rollouts shows an Application's rollout, and steers it by editing the Application.
package rollouts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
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
	// Steps lists the policy's trafficSteps and then 100, if it has any.
	Steps    []int32                `json:"steps,omitempty"`
	Clusters []v1beta1.StageCluster `json:"clusters"`
}

// ViewOf reads an Application's status.
func ViewOf(app *v1beta1.Application) View {
	ready := conditions.Ready(app.Status.Observation)
	v := View{
		Application: app.Namespace + "/" + app.Name, Verdict: UnderWay, Reason: v1beta1.ReasonProgressing, Stages: []Stage{},
		Message: "the operator has yet to see the last change",
	}
	if app.Status.ObservedGeneration != app.Generation || answersFailure(app) {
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
		stage := Stage{PolicyStatus: row, Clusters: clusters}
		for _, policy := range app.Spec.SyncPolicies {
			if policy.Name == row.Name && rollout.RollbackOf(app) == 0 && (len(policy.TrafficSteps) > 0 || row.Traffic != nil) {
				stage.Steps = rollout.Steps(&policy)
			}
		}
		v.Stages = append(v.Stages, stage)
	}
	return v
}

// answersFailure reports whether the operator has yet to act on a retry, a promotion or an abort of a revision that has
// failed. Those change no generation.
func answersFailure(app *v1beta1.Application) bool {
	failure := app.Status.Failure
	if failure == nil {
		return false
	}
	desired := rollout.Desire(app)
	return desired.Overtaken(app) || !failure.Aborted && !desired.Back && desired.Aborted(app)
}

// Notes returns a line for each stage that has steps to come, with the present one in brackets, and for each waived check.
func (v View) Notes() (notes []string) {
	for _, stage := range v.Stages {
		if stage.Traffic != nil || len(stage.Steps) > 0 && stage.Phase == v1beta1.PhasePending {
			notes = append(notes, "Steps of "+stage.Name+": "+stage.stepWords())
		}
		for _, check := range stage.WaivedChecks {
			notes = append(notes, fmt.Sprintf("In %s, check %s does not count, since the revision takes traffic away from it.", stage.Name, check))
		}
	}
	return notes
}

func (s Stage) stepWords() string {
	steps := s.Steps
	if s.Traffic != nil {
		// The present step is not among the spec's before the first, or after an edit of them.
		steps = slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(steps), s.Traffic.Percent))))
	}
	var words []string
	for _, step := range steps {
		word := fmt.Sprint(step, "%")
		if s.Traffic != nil && step == s.Traffic.Percent {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	if s.Traffic != nil {
		for _, name := range slices.Sorted(maps.Keys(s.Traffic.Splitters)) {
			words = append(words, "→", s.weightWords(s.Traffic.Splitters[name]))
		}
	}
	return strings.Join(words, " ")
}

// weightWords gives a splitter's weights at the present step, such as "shop: v2=25 v1=75".
func (s Stage) weightWords(splitter v1beta1.MovingSplitter) string {
	words := []string{splitter.Service + ":"}
	for _, split := range rollout.SplitsAt(splitter.Splits, s.Traffic.Percent) {
		target := cmp.Or(strings.Trim(split.Service+"/"+split.ServiceSubset, "/"), "all")
		words = append(words, fmt.Sprint(target, "=", split.Weight))
	}
	return strings.Join(words, " ")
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
