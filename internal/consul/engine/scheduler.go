package engine

import (
	"cmp"
	"iter"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// scheduler holds a cluster's jobs. It knows which to wake for a change in Consul, and which each worker is to run next.
// The cluster's mutex guards it.
type scheduler struct {
	jobs map[entry.Ref]*job
	// claiming indexes jobs by their claim's keys.
	claiming multimap[entry.Key, *job]
	// awaiting indexes jobs by the subjects that they wait on. It uses sets, because thousands may wait on one subject.
	awaiting map[entry.Key]map[*job]struct{}
	lanes    [kinds.APIs]*lane
	announce func(entry.Ref)
}

func newScheduler(announce func(entry.Ref)) scheduler {
	s := scheduler{
		jobs:     map[entry.Ref]*job{},
		claiming: multimap[entry.Key, *job]{},
		awaiting: map[entry.Key]map[*job]struct{}{},
		announce: announce,
	}
	for api := range kinds.APIs {
		s.lanes[api] = newLane()
	}
	return s
}

// submit gives an object's job a claim. If the claim is new, it queues the job.
func (s *scheduler) submit(ref entry.Ref, claim *plan.Claim) *job {
	j := s.jobs[ref]
	switch {
	case j == nil:
		j = s.add(ref)
		j.progress = startOf(claim)
	case j.claim.Equal(claim):
		return j
	default:
		s.unindex(j)
		if !continues(j.claim, claim) {
			j.progress = startOf(claim)
		}
	}
	j.restart(claim)
	if j.rights != nil {
		j.rights.restart(claim)
	}
	for _, key := range claim.Keys() {
		s.claiming.add(key, j)
	}
	j.lane.burst.note()
	s.wakeAround(j)
	return j
}

func (s *scheduler) add(ref entry.Ref) *job {
	j := &job{ref: ref, lane: s.lanes[ref.Kind.API]}
	j.lane.jobs++
	if ref.Kind.GrantsRights {
		j.rights = &job{ref: ref, lane: s.lanes[kinds.ACLAPI], main: j}
		j.rights.lane.jobs++
	}
	s.jobs[ref] = j
	return j
}

func (s *scheduler) drop(ref entry.Ref) {
	main := s.jobs[ref]
	if main == nil {
		return
	}
	s.unindex(main)
	delete(s.jobs, ref)
	for j := main; j != nil; j = j.rights {
		s.cancelWakeups(j)
		j.dropped = true
		j.lane.jobs--
	}
}

// everyJob yields each object's job, and then its job for rights if it has one.
func (s *scheduler) everyJob() iter.Seq[*job] {
	return func(yield func(*job) bool) {
		for _, j := range s.jobs {
			if !yield(j) || j.rights != nil && !yield(j.rights) {
				return
			}
		}
	}
}

func (s *scheduler) unindex(j *job) {
	for _, key := range j.claim.Keys() {
		s.claiming.remove(key, j)
	}
}

// next returns a lane's job to run now. If there is none, it says how soon to ask again. Zero means only after a poke.
func (s *scheduler) next(l *lane) (*job, time.Duration) {
	untilAsking := s.askNext(l)
	if j := s.pop(l); j != nil {
		return j, 0
	}
	if untilEnd := l.burst.idle(); untilEnd > 0 {
		return nil, min(untilEnd, cmp.Or(untilAsking, untilEnd))
	}
	for ref := range l.unreported {
		s.announce(ref)
	}
	clear(l.unreported)
	l.queue.mixed = false
	return s.pop(l), untilAsking
}

// pop returns the next queued job, or nil. It skips the jobs that were dropped while they were queued.
func (s *scheduler) pop(l *lane) *job {
	for {
		j := l.queue.pop(l.burst.bulk(), s.accompanied)
		if j == nil {
			return nil
		}
		j.queued = false
		if !j.dropped {
			l.running = j
			clear(l.missed)
			return j
		}
	}
}

// accompanied reports whether the service of a job's intentions is getting other entries too, or has just got them.
func (s *scheduler) accompanied(j *job) bool {
	for _, key := range graph.Chain(j.claim.Key) {
		for _, other := range s.claiming[key] {
			if time.Since(other.submittedAt) < LongestDeferral || time.Since(other.createdAt) < LongestDeferral {
				return true
			}
		}
	}
	return false
}

func (c *Cluster) hasJobs(l *lane) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return l.jobs > 0
}

func (c *Cluster) isClaimed(key entry.Key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.claiming[key]) > 0
}

// claimed returns the keys of one kind that any claim is about.
func (c *Cluster) claimed(kind *kinds.Kind) (keys []entry.Key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key := range c.claiming {
		if key.Kind == kind {
			keys = append(keys, key)
		}
	}
	return keys
}
