package rollout

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
	// The policy came from JSON, so marshalling cannot fail.
	settings, _ := json.Marshal(gate)
	return digest(d.Digest, string(settings))
}

// FailureID returns the id for the failure of an Application's revision. The letter keeps YAML from reading a number.
func FailureID(app *v1beta1.Application, number int32) string {
	return "f" + digest(string(app.UID), fmt.Sprint(number))
}

// Promotion returns the value of v1beta1.PromoteAnnotation that lets a policy pass.
func Promotion(app *v1beta1.Application, policy string) string {
	return fmt.Sprintf("%s/%d", policy, app.Generation)
}

// Promoted reports whether someone has let a policy of the present spec pass.
func Promoted(app *v1beta1.Application, policy string) bool {
	return app.Annotations[v1beta1.PromoteAnnotation] == Promotion(app, policy)
}

// Overtaken reports whether someone has answered the Application's failure with an edit, a retry or a promotion, so
// that its spec is to be rolled out.
func (d *Desired) Overtaken(app *v1beta1.Application) bool {
	failure := app.Status.Failure
	return d.Digest != "" && (d.Attempt(app, failure.Policy) != failure.Attempt || app.Annotations[v1beta1.RetryAnnotation] == failure.ID ||
		failure.RollbackTo == 0 && Promoted(app, failure.Policy))
}

// RollbackTarget returns the number of the revision that a failed Application can return to.
func RollbackTarget(app *v1beta1.Application, history History) (int32, error) {
	number := history.LastCompleted().Number
	if number == 0 {
		return 0, errors.New("no earlier revision has completed")
	}
	spec, err := history.Spec(number)
	if err != nil {
		return 0, err
	}
	if _, findings := Expand(&v1beta1.Application{ObjectMeta: app.ObjectMeta, Spec: *spec}); len(findings.Errors) > 0 {
		return 0, fmt.Errorf("revision %d is no longer valid: %w", number, rules.Brief(findings.Errors).ToAggregate())
	}
	return number, nil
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
