package engine

import (
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// scheduler holds a cluster's jobs. It knows which to wake for a change in Consul, and which to run next.
type scheduler struct {
	jobs map[entry.Ref]*job
	// claiming indexes jobs by their claim's keys.
	claiming multimap[entry.Key, *job]
	// awaiting indexes jobs by the subjects that they wait on. It uses sets, because thousands may wait on one subject.
	awaiting map[entry.Key]map[*job]struct{}
	queue    queue
	burst    burst
	// unreported holds the objects to pass to announce at the end of a bulk change.
	unreported sets.Set[entry.Ref]
	announce   func(entry.Ref)
}

func newScheduler(announce func(entry.Ref)) scheduler {
	return scheduler{
		jobs:       map[entry.Ref]*job{},
		claiming:   multimap[entry.Key, *job]{},
		awaiting:   map[entry.Key]map[*job]struct{}{},
		queue:      newQueue(),
		unreported: sets.New[entry.Ref](),
		announce:   announce,
	}
}

// submit gives an object's job a claim. If the claim is new, it queues the job and reports true.
func (s *scheduler) submit(ref entry.Ref, claim *plan.Claim) (*job, bool) {
	j := s.jobs[ref]
	switch {
	case j == nil:
		j = &job{ref: ref, progress: startOf(claim)}
		s.jobs[ref] = j
	case j.claim.Equal(claim):
		return j, false
	default:
		s.unindex(j)
		if !continues(j.claim, claim) {
			j.progress = startOf(claim)
		}
	}
	j.claim = claim
	j.submittedAt = time.Now()
	j.outcome = plan.Outcome{}
	j.failures = 0
	j.setback = setback{}
	j.tried = false
	j.cleared = nil
	j.unconfirmed = false
	j.confirmed = time.Time{}
	for _, key := range claim.Keys() {
		s.claiming.add(key, j)
	}
	s.burst.note()
	s.wakeAround(j)
	return j, true
}

func (s *scheduler) drop(ref entry.Ref) {
	if j := s.jobs[ref]; j != nil {
		s.cancelWakeups(j)
		s.unindex(j)
		delete(s.jobs, ref)
	}
}

func (s *scheduler) unindex(j *job) {
	for _, key := range j.claim.Keys() {
		s.claiming.remove(key, j)
	}
}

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

func (s *scheduler) wake(j *job) {
	if j == nil || s.jobs[j.ref] != j {
		return
	}
	s.cancelWakeups(j)
	if !j.queued {
		j.queued = true
		s.queue.push(j)
	}
}

// wakeAround wakes a job and those that wait on its entries, because what it now wants or allows may unblock them.
func (s *scheduler) wakeAround(j *job) {
	s.wake(j)
	for _, key := range j.claim.Keys() {
		for other := range s.awaiting[graph.Subject(key)] {
			s.wake(other)
		}
	}
}

// wakeFor wakes the jobs that a change at key concerns.
func (s *scheduler) wakeFor(key entry.Key) {
	for _, j := range s.claiming[key] {
		s.wake(j)
	}
	if graph.MeshWide(key.Kind) {
		for _, waiting := range s.awaiting {
			for j := range waiting {
				s.wake(j)
			}
		}
	}
	for j := range s.awaiting[graph.Subject(key)] {
		s.wake(j)
	}
}

// next returns the job to run now. If there is none, it says how soon to ask again. Zero means only after a signal.
func (s *scheduler) next() (*job, time.Duration) {
	j := s.pop()
	if j != nil {
		return j, 0
	}
	wait := s.burst.idle()
	if wait > 0 {
		return nil, wait
	}
	for ref := range s.unreported {
		s.announce(ref)
	}
	clear(s.unreported)
	s.queue.mixed = false
	return s.pop(), 0
}

// pop returns the next queued job, or nil. It skips the jobs that were dropped while they were queued.
func (s *scheduler) pop() *job {
	for {
		j := s.queue.pop(s.burst.bulk(), s.accompanied)
		if j == nil {
			return nil
		}
		j.queued = false
		if s.jobs[j.ref] == j {
			return j
		}
	}
}

// accompanied reports whether the service of a job's intentions is getting other entries too, or has just got them.
func (s *scheduler) accompanied(j *job) bool {
	key := j.claim.Key
	for _, kind := range []*kinds.Kind{kinds.ServiceDefaults, kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter} {
		key.Kind = kind
		for _, other := range s.claiming[key] {
			if time.Since(other.submittedAt) < LongestDeferral || time.Since(other.createdAt) < LongestDeferral {
				return true
			}
		}
	}
	return false
}
