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
		lines = []string{done, whatNext(app, !equality.Semantic.DeepEqual(app.Spec, edited.Spec))}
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
		app.Spec.Destination, app.Spec.SyncPolicies = spec.Destination, spec.SyncPolicies
		how := "through their health checks and minReadySeconds"
		if stages, _ := rollout.Expand(app); len(stages) > 0 && stages[len(stages)-1].Step == history.LastCompleted().Digest {
			how = "without health checks or minReadySeconds, since it was the last to complete"
		}
		return fmt.Sprintf("The spec has the policies of revision %d, none suspended. They are rolled out in order, %s.", to, how), nil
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
			return "", fmt.Errorf("the Application has gone back to revision %d; `lictor rollout retry` rolls its spec out again", number)
		}
		row, err := holder(app)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(app.Spec.SyncPolicies, func(p v1beta1.SyncPolicy) bool { return p.Name == row.Name })
		switch {
		case policy != "" && policy != row.Name:
			return "", fmt.Errorf("the rollout is at policy %s, not %s", row.Name, policy)
		case i >= 0 && app.Spec.SyncPolicies[i].Suspend:
			app.Spec.SyncPolicies[i].Suspend = false
			return fmt.Sprintf("Policy %s is no longer suspended. Its health checks and minReadySeconds still apply.", row.Name), nil
		case row.Reason == v1beta1.ReasonUnhealthy, row.Reason == v1beta1.ReasonProgressing && row.Phase == v1beta1.PhaseWritten:
			metav1.SetMetaDataAnnotation(&app.ObjectMeta, v1beta1.PromoteAnnotation, rollout.Promotion(app, row.Name))
			return fmt.Sprintf("Policy %s passes without its health checks and minReadySeconds. Later policies keep theirs.", row.Name), nil
		}
		return "", fmt.Errorf("policy %s waits for something that cannot be skipped: %s", row.Name, row.Message)
	}
}

func holder(app *v1beta1.Application) (v1beta1.PolicyStatus, error) {
	if failure := app.Status.Failure; failure != nil {
		return rollout.Row(app, failure.Policy), nil
	}
	for _, row := range app.Status.SyncPolicies {
		if row.Reason != v1beta1.ReasonSynced {
			return row, nil
		}
	}
	return v1beta1.PolicyStatus{}, fmt.Errorf("no policy is waiting: %s", ViewOf(app).Message)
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
