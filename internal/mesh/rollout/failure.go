package rollout

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Attempt identifies the spec's revision together with how one of its policies is judged.
func (d *Desired) Attempt(app *v1beta1.Application, policy string) string {
	var gate v1beta1.SyncPolicy
	if i := slices.IndexFunc(app.Spec.SyncPolicies, func(p v1beta1.SyncPolicy) bool { return p.Name == policy }); i >= 0 {
		gate = app.Spec.SyncPolicies[i]
		gate.Entries = nil
		gate.Destination = nil
		gate.Suspend = false
	}
	if ptr.Deref(gate.MinReadySeconds, 0) == 0 {
		// A stored attempt does not tell zero from unset.
		gate.MinReadySeconds = nil
	}
	// The policy came from JSON, so marshalling cannot fail.
	settings, _ := json.Marshal(gate)
	return digest(d.Digest, string(settings))
}

// FailureID returns the id for the failure of an Application's revision. The letter keeps YAML from reading a number.
func FailureID(app *v1beta1.Application, number int32) string {
	return "f" + digest(string(app.UID), fmt.Sprint(number))
}

// Overtaken reports whether someone has answered the Application's failure with an edit, a retry or a promotion, so
// that its spec is to be rolled out.
func (d *Desired) Overtaken(app *v1beta1.Application) bool {
	failure := app.Status.Failure
	switch {
	case d.Digest == "":
		return false
	case d.Attempt(app, failure.Policy) != failure.Attempt, app.Annotations[v1beta1.RetryAnnotation] == failure.ID:
		return true
	}
	return d.Promoted(app, EveryPolicy) || failure.RollbackTo == 0 && d.Promoted(app, failure.Policy)
}

// FailureNote returns the value of v1beta1.FailedAnnotation for a failure, which may be nil.
func FailureNote(failure *v1beta1.RolloutFailure) string {
	if failure == nil {
		return ""
	}
	return failure.Policy + "/" + failure.Attempt
}

// FailedBeforeRestore returns the policy at which the spec's revision had failed, if the Application has since lost its
// status.
func (d *Desired) FailedBeforeRestore(app *v1beta1.Application) (policy string, failed bool) {
	policy, attempt, _ := strings.Cut(app.Annotations[v1beta1.FailedAnnotation], "/")
	return policy, len(app.Status.History) == 0 && attempt == d.Attempt(app, policy)
}

// RollbackTarget returns the revision that a failed Application can return to, and its number.
func RollbackTarget(app *v1beta1.Application, history History) (*Desired, int32, error) {
	number := history.LastCompleted().Number
	if number == 0 {
		return nil, 0, errors.New("no earlier revision has completed")
	}
	target, err := history.Desired(app.ObjectMeta, number)
	if err != nil {
		return nil, 0, err
	}
	if len(target.Errors) > 0 {
		return nil, 0, fmt.Errorf("revision %d is no longer valid: %w", number, rules.Brief(target.Errors).ToAggregate())
	}
	return target, number, nil
}

// RollbackOf returns the number of the revision that is in force in place of an Application's spec, or zero.
func RollbackOf(app *v1beta1.Application) int32 {
	if app.Status.Failure == nil {
		return 0
	}
	return app.Status.Failure.RollbackTo
}

// Explain describes a health check's state on a cluster.
func Explain(cluster string, check v1beta1.CheckStatus) string {
	verbs := map[v1beta1.CheckState]string{
		v1beta1.CheckPassing: "passes",
		v1beta1.CheckFailing: "fails",
		v1beta1.CheckNoData:  "has no data",
	}
	return fmt.Sprintf("check %s %s on cluster %s: %s", check.Name, verbs[check.State], cluster, check.Message)
}
