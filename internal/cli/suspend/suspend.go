package suspend

import (
	"context"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/suspension"
)

const (
	// confirmIn is how long the operator has to show that it has seen a suspension.
	confirmIn   = 5 * time.Second
	confirmPoll = 100 * time.Millisecond
)

// Set gives an object a suspension, or with an empty value takes it away. The object is then as Kubernetes has it.
func Set(ctx context.Context, c client.Client, object client.Object, value string) error {
	before := object.DeepCopyObject().(client.Object)
	annotations := map[string]string{}
	maps.Copy(annotations, object.GetAnnotations())
	annotations[v1beta1.SuspendedAnnotation] = value
	if value == "" {
		delete(annotations, v1beta1.SuspendedAnnotation)
	}
	object.SetAnnotations(annotations)
	// Flux takes away what a manager whose name begins with kubectl has set, and as a plugin this program's does.
	return c.Patch(ctx, object, client.MergeFrom(before), client.FieldOwner("lictor"))
}

// Confirmed waits a moment for the statuses of some objects to show that they are suspended, and reports whether they do.
func Confirmed(ctx context.Context, c client.Reader, objects []client.Object) bool {
	waiting := slices.Clone(objects)
	err := wait.PollUntilContextTimeout(ctx, confirmPoll, confirmIn, true, func(ctx context.Context) (bool, error) {
		waiting = slices.DeleteFunc(waiting, func(object client.Object) bool {
			err := c.Get(ctx, client.ObjectKeyFromObject(object), object)
			return err == nil && readyOf(object).Reason == string(v1beta1.ReasonSuspended)
		})
		return len(waiting) == 0, nil
	})
	return err == nil
}

func readyOf(object client.Object) metav1.Condition {
	if app, isApp := object.(*v1beta1.Application); isApp {
		return conditions.Ready(app.Status.Observation)
	}
	return conditions.Ready(object.(v1beta1.ConfigEntry).GetStatus().Observation)
}

// Describe names an object, and says what it is to its entry.
func Describe(object client.Object) string {
	declaring, isEntry := object.(v1beta1.ConfigEntry)
	if !isEntry {
		return kinds.Application.Name + " " + client.ObjectKeyFromObject(object).String()
	}
	name := entry.RefOf(declaring).String()
	if parent := rollout.ParentOf(object); parent != "" {
		return name + " (Application " + parent + ", stage " + object.GetLabels()[rollout.PolicyLabel] + ")"
	}
	if entry.ContributesTo(declaring) != nil {
		return name + " (only a contribution: its owner goes on writing the entry)"
	}
	return name
}

// Remaining says why an object is suspended, by itself or through its Application. It is empty if it is not.
func Remaining(ctx context.Context, c client.Reader, object client.Object) string {
	if app, isApp := object.(*v1beta1.Application); isApp {
		return suspension.OfApplication(app)
	}
	app := &v1beta1.Application{}
	key := client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}
	// The user need not have the right to read the Application.
	if key.Name == "" || c.Get(ctx, key, app) != nil {
		app = nil
	}
	return suspension.OfEntry(object.(v1beta1.ConfigEntry), app)
}
