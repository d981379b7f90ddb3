// Package trigger lets code outside a controller queue its reconciles.
package trigger

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

// Source is a controller-runtime source that, unlike a channel, never blocks the sender.
type Source[R comparable] struct {
	mu    sync.RWMutex
	queue priorityqueue.PriorityQueue[R]
}

// Start implements source.TypedSource.
func (s *Source[R]) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[R]) error {
	prioritized, ok := queue.(priorityqueue.PriorityQueue[R])
	if !ok {
		return errors.New("a trigger needs a controller with a priority queue")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = prioritized
	return nil
}

// Add queues a request. Before the controller starts it does nothing, since that reconciles everything.
func (s *Source[R]) Add(request R) { s.add(request, 0, 0) }

// AddBehind is like Add, but lets every ordinary request go first.
func (s *Source[R]) AddBehind(request R) { s.add(request, -1, 0) }

// AddBehindAfter is like AddBehind, but waits, so that the calls meanwhile cause one reconcile.
func (s *Source[R]) AddBehindAfter(request R, wait time.Duration) { s.add(request, -1, wait) }

// AddAfter is like Add, but waits, so that the calls meanwhile cause one reconcile.
func (s *Source[R]) AddAfter(request R, wait time.Duration) { s.add(request, 0, wait) }

func (s *Source[R]) add(request R, priority int, wait time.Duration) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.queue != nil {
		s.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &priority, After: wait}, request)
	}
}

func (*Source[R]) String() string { return "trigger" }
