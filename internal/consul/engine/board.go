package engine

import (
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// job is one object's claim on one cluster, and how far it has come. The link's mutex guards it.
type job struct {
	ref   Ref
	claim *plan.Claim
	// filed is when the claim last changed. It is zero once the claim has been met.
	filed time.Time
	progress
	outcome       plan.Outcome
	contributions map[entry.Owner]Contributed
	changes       []Change
	// tried is set once an attempt at this claim has ended, and cleared lists the leftovers that it dealt with.
	tried   bool
	cleared []entry.Key
	// unconfirmed is set while a removal waits to be confirmed, and confirmed is when one last was.
	unconfirmed bool
	confirmed   time.Time
	// setback is the last failure of this claim as a step in a plan.
	setback setback

	queued bool
	// awaits lists the subjects whose change may let the job go on.
	awaits   []entry.Key
	retry    *time.Timer
	failures int
}

// progress is what one attempt leaves for the next.
type progress struct {
	// owns is the entry that the object owns, in the store ownsIn.
	owns   entry.Key
	ownsIn string
	// settled is the digest that Consul was last seen to agree with. Having to write it again is drift.
	settled entry.Digest
	// respelled is the ModifyIndex at which Consul holds settled in a form of its own, if it does.
	respelled uint64
	// created is when this process put the entry in Consul, if it did.
	created time.Time
	// unadopted is set if a claim that was free to adopt found no entry.
	unadopted bool
	// linked is when Lictor made the entry's links, and interim is set while it holds a form that nobody declared.
	linked  time.Time
	interim bool
	// own is the digest of the claim's own entry, without contributions, when Consul last held it.
	own entry.Digest
	// unclaimed lists the sources that the entry keeps although no object declares them.
	unclaimed []string
	// credential is what the object's Secret is to hold, and peering is the state of its peering.
	credential plan.Credential
	peering    string
	dialed     failedDial
}

// progressOf returns what a claim starts from.
func progressOf(claim *plan.Claim, history History) progress {
	if claim.Entry == nil || history.Owns.Name == "" {
		return progress{}
	}
	p := progress{owns: claim.Key, ownsIn: history.Owns.Store, linked: history.Owns.Linked.Time, unadopted: history.Owns.Created}
	if claim.Sharing != nil {
		p.unclaimed = claim.Sharing.Unclaimed
	}
	if history.Settled {
		p.settled, p.own = claim.Entry.Digest, claim.Entry.Digest
	}
	return p
}

// continues reports whether two claims want an entry in the same place, so that progress on one holds for the other.
func continues(a, b *plan.Claim) bool { return a.Key == b.Key && a.Entry != nil && b.Entry != nil }

// board holds a link's jobs, and knows which to wake for a change in Consul.
type board struct {
	jobs map[Ref]*job
	// claiming and awaiting index jobs by their claim's keys and by the subjects that they wait on.
	// Thousands may wait on one.
	claiming multimap[entry.Key, *job]
	awaiting map[entry.Key]map[*job]struct{}
	queue    queue
}

func newBoard() board {
	return board{
		jobs: map[Ref]*job{}, claiming: multimap[entry.Key, *job]{}, awaiting: map[entry.Key]map[*job]struct{}{}, queue: newQueue(),
	}
}

// file records a claim, and reports whether it is new.
func (b *board) file(ref Ref, claim *plan.Claim, history History) (*job, bool) {
	j := b.jobs[ref]
	switch {
	case j == nil:
		j = &job{ref: ref, progress: progressOf(claim, history)}
		b.jobs[ref] = j
	case j.claim.Equal(claim):
		return j, false
	default:
		b.unindex(j)
		if !continues(j.claim, claim) {
			j.progress = progressOf(claim, history)
		}
	}
	j.claim, j.filed, j.outcome, j.failures, j.setback = claim, time.Now(), plan.Outcome{}, 0, setback{}
	j.tried, j.cleared, j.unconfirmed, j.confirmed = false, nil, false, time.Time{}
	for _, key := range claim.Keys() {
		b.claiming.add(key, j)
	}
	b.wakeAround(j)
	return j, true
}

func (b *board) drop(ref Ref) {
	if j := b.jobs[ref]; j != nil {
		b.rest(j)
		b.unindex(j)
		delete(b.jobs, ref)
	}
}

func (b *board) unindex(j *job) {
	for _, key := range j.claim.Keys() {
		b.claiming.remove(key, j)
	}
}

// rest cancels whatever would wake a job.
func (b *board) rest(j *job) {
	for _, subject := range j.awaits {
		if delete(b.awaiting[subject], j); len(b.awaiting[subject]) == 0 {
			delete(b.awaiting, subject)
		}
	}
	if j.retry != nil {
		j.retry.Stop()
	}
	j.awaits, j.retry = nil, nil
}

func (b *board) await(j *job, subjects []entry.Key) {
	j.awaits = subjects
	for _, subject := range subjects {
		if b.awaiting[subject] == nil {
			b.awaiting[subject] = map[*job]struct{}{}
		}
		b.awaiting[subject][j] = struct{}{}
	}
}

func (b *board) wake(j *job) {
	if j == nil || b.jobs[j.ref] != j {
		return
	}
	b.rest(j)
	if !j.queued {
		j.queued = true
		b.queue.push(j)
	}
}

// wakeAround wakes a job, and those that wait on its entries: what it wants or allows may give them a plan.
func (b *board) wakeAround(j *job) {
	b.wake(j)
	for _, key := range j.claim.Keys() {
		for other := range b.awaiting[graph.Subject(key)] {
			b.wake(other)
		}
	}
}

// wakeFor wakes the jobs that a change at key concerns.
func (b *board) wakeFor(key entry.Key) {
	for _, j := range b.claiming[key] {
		b.wake(j)
	}
	if graph.MeshWide(key.Kind) {
		for _, waiting := range b.awaiting {
			for j := range waiting {
				b.wake(j)
			}
		}
	}
	for j := range b.awaiting[graph.Subject(key)] {
		b.wake(j)
	}
}

// next returns the job to run now. If there is none, it says when to ask again, or zero for when poked.
func (b *board) next() (*job, time.Duration) {
	for {
		j, wait := b.queue.pop(b)
		if j == nil {
			return nil, wait
		}
		if j.queued = false; b.jobs[j.ref] == j {
			return j, 0
		}
	}
}

func (b *board) awaited() int { return len(b.awaiting) }

func (b *board) accompanied(j *job) bool {
	key := j.claim.Key
	for _, key.Kind = range []*kinds.Kind{kinds.ServiceDefaults, kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter} {
		for _, other := range b.claiming[key] {
			if time.Since(other.filed) < longestDeferral || time.Since(other.created) < longestDeferral {
				return true
			}
		}
	}
	return false
}
