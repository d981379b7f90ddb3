// Package trigger lets code outside a controller queue its reconciles.
package trigger

import (
	"context"
	"sync"

	"k8s.io/client-go/util/workqueue"
)

// Source is a controller-runtime source that, unlike a channel, never blocks the sender.
type Source[R comparable] struct {
	mu    sync.RWMutex
	queue workqueue.TypedRateLimitingInterface[R]
}

// Start implements source.TypedSource.
func (s *Source[R]) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[R]) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = queue
	return nil
}

// Add queues a request. Before the controller starts it does nothing, since that reconciles everything.
func (s *Source[R]) Add(request R) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.queue != nil {
		s.queue.Add(request)
	}
}

func (*Source[R]) String() string { return "trigger" }
