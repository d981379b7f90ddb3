package status

import (
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// ErrStale means that an object has changed or gone since it was read, or that the cache is otherwise behind.
var ErrStale = errors.New("the cache is behind")

// Retry turns ErrStale into another reconcile shortly after.
func Retry(result reconcile.Result, err error) (reconcile.Result, error) {
	if errors.Is(err, ErrStale) {
		return reconcile.Result{RequeueAfter: 200 * time.Millisecond}, nil
	}
	return result, err
}
