// Package conditions reads and sets the conditions that every kind's status has.
package conditions

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

// maxMessage is well under the schema's limit, and fits an Event.
const maxMessage = 1000

// Shorten cuts a message to what a status or an Event can hold.
func Shorten(message string) string {
	if len(message) <= maxMessage {
		return message
	}
	return strings.ToValidUTF8(message[:maxMessage], "") + "…"
}

// Observe returns previous with its conditions set for a generation.
func Observe(previous v1beta1.Observation, generation int64, reason v1beta1.Reason, message string) v1beta1.Observation {
	observation := v1beta1.Observation{ObservedGeneration: generation, Conditions: slices.Clone(previous.Conditions)}
	condition := metav1.Condition{
		Type: v1beta1.ConditionReady, Status: metav1.ConditionFalse,
		ObservedGeneration: generation, Reason: string(reason), Message: Shorten(message),
	}
	if reason.Ready() {
		condition.Status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&observation.Conditions, condition)
	for name, present := range map[string]bool{
		v1beta1.ConditionStalled:     reason.Stalls(),
		v1beta1.ConditionReconciling: !reason.Stalls() && !reason.Ready(),
	} {
		if condition.Type, condition.Status = name, metav1.ConditionTrue; present {
			meta.SetStatusCondition(&observation.Conditions, condition)
		} else {
			meta.RemoveStatusCondition(&observation.Conditions, name)
		}
	}
	// The API server keeps whole seconds, and a status must compare equal to its stored self.
	for i := range observation.Conditions {
		observation.Conditions[i].LastTransitionTime = observation.Conditions[i].LastTransitionTime.Rfc3339Copy()
	}
	return observation
}

// Ready returns the Ready condition, which is zero if there is none.
func Ready(observation v1beta1.Observation) metav1.Condition {
	if condition := meta.FindStatusCondition(observation.Conditions, v1beta1.ConditionReady); condition != nil {
		return *condition
	}
	return metav1.Condition{}
}

// ObserveEntry is Observe for a config entry, which repeats Ready as Synced. So kubectl wait finds either name in
// either API version.
func ObserveEntry(previous v1beta1.Observation, generation int64, reason v1beta1.Reason, message string) v1beta1.Observation {
	previous.Conditions = Complete(previous.Conditions)
	observation := Observe(previous, generation, reason, message)
	synced := Ready(observation)
	synced.Type = v1beta1.ConditionSynced
	meta.SetStatusCondition(&observation.Conditions, synced)
	return observation
}

// Complete returns the conditions that v1beta1 takes. For consul-k8s's sake v1alpha1 asks less of them, so a status
// that was restored through it may have others.
func Complete(all []metav1.Condition) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(all), func(c metav1.Condition) bool { return c.Reason == "" || c.LastTransitionTime.IsZero() })
}
