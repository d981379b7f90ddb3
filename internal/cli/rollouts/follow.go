package rollouts

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
)

const (
	// Polling takes only the right to get the one Application.
	pollInterval = 500 * time.Millisecond
	// outage is how long the API server may fail before Follow gives up.
	outage = time.Minute
)

// Follow shows each change of a rollout until that is over or ctx ends, and returns the last view.
func Follow(ctx context.Context, c client.Reader, app *v1beta1.Application, show func(View) error) (View, error) {
	key, view, answered := client.ObjectKeyFromObject(app), ViewOf(app), time.Now()
	for err := show(view); ; {
		if err != nil || view.Over() {
			return view, err
		}
		select {
		case <-ctx.Done():
			return view, nil
		case <-time.After(pollInterval):
		}
		current := &v1beta1.Application{}
		switch failure := c.Get(ctx, key, current); {
		case failure == nil:
			answered = time.Now()
			if next := ViewOf(current); !equality.Semantic.DeepEqual(next, view) {
				view, err = next, show(next)
			}
		case apierrors.IsNotFound(failure), apierrors.IsForbidden(failure), time.Since(answered) > outage:
			err = fmt.Errorf("following the rollout: %w", failure)
		}
	}
}
