package engine

import (
	"slices"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// readability returns the subject to await in order to hear when a kind is first listed, can no longer be, or can be again.
func readability(kind *kinds.Kind) entry.Key { return entry.Key{Kind: kind} }

// cancelWakeups cancels whatever would wake a job.
func (s *scheduler) cancelWakeups(j *job) {
	for _, subject := range j.awaits {
		delete(s.awaiting[subject], j)
		if len(s.awaiting[subject]) == 0 {
			delete(s.awaiting, subject)
		}
	}
	if j.retry != nil {
		j.retry.Stop()
	}
	j.awaits = nil
	j.retry = nil
}

func (s *scheduler) await(j *job, subjects []entry.Key) {
	j.awaits = subjects
	for _, subject := range subjects {
		if s.awaiting[subject] == nil {
			s.awaiting[subject] = map[*job]struct{}{}
		}
		s.awaiting[subject][j] = struct{}{}
	}
}

// wake queues a job, unless it is queued already.
func (s *scheduler) wake(j *job) {
	if j.dropped {
		return
	}
	s.cancelWakeups(j)
	if !j.queued {
		j.queued = true
		j.lane.queue.push(j)
		signal(j.lane.poke)
	}
}

// wakeAround wakes a job and those that wait on its entries, because what it now wants or allows may unblock them.
func (s *scheduler) wakeAround(j *job) {
	s.wake(j)
	for _, key := range j.claim.Keys() {
		s.wakeAwaiting(graph.Subject(key), nil)
	}
}

// wakeAwaiting wakes the jobs that wait on a subject, or are about to. except may be nil.
func (s *scheduler) wakeAwaiting(subject entry.Key, except *job) {
	for j := range s.awaiting[subject] {
		s.wake(j)
	}
	for _, l := range s.lanes {
		if l.running != nil && l.running != except {
			l.missed.Insert(subject)
		}
	}
}

// wakeFor wakes the jobs that a change at key concerns. except may be nil.
func (s *scheduler) wakeFor(key entry.Key, except *job) {
	for _, j := range s.claiming[key] {
		if j != except {
			s.wake(j)
		}
	}
	if graph.MeshWide(key.Kind) {
		for _, waiting := range s.awaiting {
			for j := range waiting {
				s.wake(j)
			}
		}
	}
	s.wakeAwaiting(graph.Subject(key), except)
}

// wakeFor is the scheduler's, for a caller that does not hold the mutex.
func (c *Cluster) wakeFor(key entry.Key, except *job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scheduler.wakeFor(key, except)
}

// wakeUsersOf wakes the jobs of some kinds, and those that wait on their readability.
func (c *Cluster) wakeUsersOf(changed []*kinds.Kind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, j := range c.jobs {
		if slices.Contains(changed, j.ref.Kind) {
			c.wake(j)
		}
	}
	for _, kind := range changed {
		c.wakeAwaiting(readability(kind), nil)
	}
}

// after calls wake with the mutex held, once some time has passed.
func (c *Cluster) after(wait time.Duration, wake func()) *time.Timer {
	return time.AfterFunc(wait, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		wake()
	})
}
