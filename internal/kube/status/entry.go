package status

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
)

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
func Complete(conditions []metav1.Condition) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(conditions), func(c metav1.Condition) bool { return c.Reason == "" || c.LastTransitionTime.IsZero() })
}
