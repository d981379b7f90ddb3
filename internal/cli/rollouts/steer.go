package rollouts

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
)

// Edit changes an Application, and says what that does.
type Edit func(app *v1beta1.Application) (string, error)

// Apply makes an edit to the Application as it is stored. It returns what the edit says, and what comes next.
func Apply(ctx context.Context, c client.Client, key client.ObjectKey, edit Edit) (lines []string, err error) {
	// The operator writes the status often, and an edit must rest on the one that it read.
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		app := &v1beta1.Application{}
		if err := c.Get(ctx, key, app); err != nil {
			return err
		}
		edited := app.DeepCopy()
		done, err := edit(edited)
		if err != nil {
			return err
		}
		if equality.Semantic.DeepEqual(app, edited) {
			lines = []string{done}
			return nil
		}
		lines = []string{done, whatNext(app, !equality.Semantic.DeepEqual(app.Spec, edited.Spec))}
		if why := suspension.OfApplication(app); why != "" {
			lines = append(lines, "Nothing happens until the Application is resumed: "+why+".")
		}
		return c.Patch(ctx, edited, client.MergeFromWithOptions(app, client.MergeFromWithOptimisticLock{}), client.FieldOwner("lictor"))
	})
	return lines, err
}

// Undo gives the spec the stages of a revision that completed. With zero, that is the last one with other entries.
func Undo(number int32) Edit {
	return func(app *v1beta1.Application) (string, error) {
		history, present, to := rollout.History(app.Status.History), rollout.Desire(app).Digest, number
		for _, revision := range history {
			switch {
			case number == 0 && revision.Result == v1beta1.RevisionCompleted && revision.Digest != present:
				to = revision.Number
			case revision.Number == number && revision.Digest == present:
				return "", fmt.Errorf("the spec already has the entries of revision %d", number)
			}
		}
		if to == 0 {
			return "", errors.New("no other revision has completed")
		}
		spec, err := history.Spec(to)
		if err != nil {
			return "", err
		}
		app.Spec.Destination, app.Spec.Entries, app.Spec.SyncPolicies = spec.Destination, spec.Entries, spec.SyncPolicies
		for i := range app.Spec.SyncPolicies {
			app.Spec.SyncPolicies[i].Suspend = false
		}
		return fmt.Sprintf("The spec has the entries and stages of revision %d, none suspended. "+
			"They are rolled out in order, without steps, health checks or minReadySeconds.", to), nil
	}
}

var errUnseen = errors.New("the operator has yet to see the last change of the Application; try again")

// Promote lets the policy that holds the rollout go on. If policy is not empty, it must be that one.
func Promote(policy string) Edit {
	return func(app *v1beta1.Application) (string, error) {
		if app.Status.ObservedGeneration != app.Generation {
			return "", errUnseen
		}
		if number := rollout.RollbackOf(app); number != 0 {
			return "", fmt.Errorf("the Application has gone back to revision %d; `lictor rollout retry` rolls its spec out again, "+
				"and `lictor rollout promote --all` does so without checks", number)
		}
		row, err := holder(app)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(app.Spec.SyncPolicies, func(p v1beta1.SyncPolicy) bool { return p.Name == row.Name })
		switch {
		case policy != "" && policy != row.Name:
			return "", fmt.Errorf("the rollout is at stage %s, not %s", row.Name, policy)
		case i >= 0 && app.Spec.SyncPolicies[i].Suspend:
			app.Spec.SyncPolicies[i].Suspend = false
			return fmt.Sprintf("Stage %s is no longer suspended. Its health checks and minReadySeconds still apply.", row.Name), nil
		case row.Reason == v1beta1.ReasonUnhealthy, row.Reason == v1beta1.ReasonProgressing && (row.Phase == v1beta1.PhaseWritten || row.Traffic != nil):
			metav1.SetMetaDataAnnotation(&app.ObjectMeta, v1beta1.PromoteAnnotation, rollout.Desire(app).Promotion(app, row.Name))
			if i >= 0 && row.Traffic != nil && row.Traffic.Percent < rollout.LastStep {
				return fmt.Sprintf("Stage %s passes %s without its health checks and minReadySeconds. Later steps keep theirs.",
					row.Name, rollout.DescribeStep(&app.Spec.SyncPolicies[i], row.Traffic.Percent)), nil
			}
			return fmt.Sprintf("Stage %s passes without its health checks and minReadySeconds. Later stages keep theirs.", row.Name), nil
		}
		return "", fmt.Errorf("stage %s waits for something that cannot be skipped: %s", row.Name, row.Message)
	}
}

// PromoteAll sends the spec through every stage now. It need not wait for the operator to have seen the spec.
func PromoteAll(app *v1beta1.Application) (string, error) {
	desired := rollout.Desire(app)
	switch {
	case desired.Digest == "":
		return "", errInvalid
	case !desired.Upcoming(app) && desired.Complete(app):
		// A pipeline that applies and then promotes may be slower than the rollout.
		return "The rollout is already complete.", nil
	}
	metav1.SetMetaDataAnnotation(&app.ObjectMeta, v1beta1.PromoteAnnotation, desired.Promotion(app, rollout.EveryPolicy))
	return "The spec goes to every stage, suspended ones too, without steps, health checks or minReadySeconds. The next revision has them again.", nil
}

// Abort ends the revision that is under way or has halted, and goes back.
func Abort(app *v1beta1.Application) (string, error) {
	desired := rollout.Desire(app)
	history := rollout.History(app.Status.History)
	switch {
	case desired.Back && !desired.Overtaken(app):
		return fmt.Sprintf("The Application has already turned back to revision %d.", rollout.RollbackOf(app)), nil
	case desired.Digest == "":
		return "", errInvalid
	case history.LastCompleted().Digest == desired.Digest:
		return "", fmt.Errorf("the spec is that of revision %d, the last that completed; `lictor rollout undo` goes back to the one before",
			history.LastCompleted().Number)
	}
	metav1.SetMetaDataAnnotation(&app.ObjectMeta, v1beta1.AbortAnnotation, desired.AbortTicket(app))
	_, number, err := rollout.RollbackTarget(app, history)
	if err != nil {
		return fmt.Sprintf("The rollout stops, and traffic that is on its way by steps goes back to where it was. The entries stay, since %v.", err), nil
	}
	return fmt.Sprintf("Every stage goes back to revision %d. That stays in force until the spec changes, or `lictor rollout retry`.", number), nil
}

var errInvalid = errors.New("the spec is invalid, as the Application's status says")

func holder(app *v1beta1.Application) (v1beta1.PolicyStatus, error) {
	if failure := app.Status.Failure; failure != nil {
		return rollout.Row(app, failure.Policy), nil
	}
	for _, row := range app.Status.SyncPolicies {
		if row.Reason != v1beta1.ReasonSynced {
			return row, nil
		}
	}
	return v1beta1.PolicyStatus{}, fmt.Errorf("no stage is waiting: %s", ViewOf(app).Message)
}

// Retry has a revision that failed rolled out again.
func Retry(app *v1beta1.Application) (string, error) {
	failure := app.Status.Failure
	if failure == nil {
		return "", fmt.Errorf("no health check has failed: %s", ViewOf(app).Message)
	}
	metav1.SetMetaDataAnnotation(&app.ObjectMeta, v1beta1.RetryAnnotation, failure.ID)
	return "The spec is rolled out again, as a new revision.", nil
}
