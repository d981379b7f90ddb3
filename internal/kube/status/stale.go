package status

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// ErrStale means that an object has changed or gone since it was read, or that the cache is otherwise behind.
var ErrStale = errors.New("the cache is behind")

const (
	// firstStaleRetry is about how long the cache takes to catch up.
	firstStaleRetry = 25 * time.Millisecond
	// longestStale is how long ErrStale may last before it counts as a failure.
	longestStale = 10 * time.Second
)

// Stale retries the reconciles that end in ErrStale. Its zero value is ready to use.
type Stale[Request comparable] struct {
	// since holds the time at which each request first did, unless it has ended otherwise since.
	since sync.Map
}

// Retry turns ErrStale into another reconcile, after a wait that doubles. If that goes on for long it returns the error,
// which the controller logs.
func (s *Stale[Request]) Retry(request Request, result reconcile.Result, err error) (reconcile.Result, error) {
	if !errors.Is(err, ErrStale) {
		s.since.Delete(request)
		return result, err
	}
	since, _ := s.since.LoadOrStore(request, time.Now())
	lasted := time.Since(since.(time.Time))
	if lasted >= longestStale {
		return reconcile.Result{}, fmt.Errorf("for %s: %w", lasted.Round(time.Second), err)
	}
	return reconcile.Result{RequeueAfter: min(max(firstStaleRetry, lasted), time.Second)}, nil
}
