package engine

import (
	"time"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// queue orders jobs so that few have to wait for another. The order is:
//  1. intentions and rights, since they may revoke access, and claims that were met, since they may have drifted;
//  2. removals, dependents first;
//  3. writes, dependencies first;
//  4. the intentions that were deferred.
//
// Each write of a service's other entries makes Consul recompile a chain for every intentions entry. So while a bulk
// change includes such entries, it is cheaper to defer new intentions.
type queue struct {
	urgent, deferred []*job
	others           [][]*job
	// mixed is set once the present burst has queued a job that is not urgent.
	mixed bool
	// allowance lets new intentions that are no part of the bulk change go at once.
	allowance *rate.Limiter
}

// shift takes the first job out of a list.
func shift(jobs *[]*job) *job {
	j := (*jobs)[0]
	(*jobs)[0] = nil
	*jobs = (*jobs)[1:]
	return j
}

func newQueue() queue {
	return queue{others: make([][]*job, 2*len(kinds.All())), allowance: rate.NewLimiter(rate.Every(time.Second), bulkSize)}
}

func (q *queue) push(j *job) {
	kind := j.ref.Kind
	count := len(kinds.All())
	into := &q.others[count+kind.Rank]
	switch {
	case kind.Authorizes, j.main != nil, j.outcome.OK():
		into = &q.urgent
	case j.claim.Entry == nil:
		into = &q.others[count-1-kind.Rank]
	}
	*into = append(*into, j)
	if into != &q.urgent {
		q.mixed = true
	}
}

// pop returns the next job, or nil. accompanied tells whether a job's service is getting other entries too.
func (q *queue) pop(bulk bool, accompanied func(*job) bool) *job {
	deferring := bulk && q.mixed
	for len(q.urgent) > 0 {
		j := shift(&q.urgent)
		if !deferring || !j.isNew() || !accompanied(j) && q.allowance.Tokens() >= 1 {
			return j
		}
		q.deferred = append(q.deferred, j)
	}
	for i := range q.others {
		if len(q.others[i]) > 0 {
			return shift(&q.others[i])
		}
	}
	if len(q.deferred) == 0 || deferring && time.Since(q.deferred[0].submittedAt) < LongestDeferral {
		return nil
	}
	return shift(&q.deferred)
}

// wroteIntentions draws on the allowance. Only a write does, so an attempt that had to wait costs nothing.
func (q *queue) wroteIntentions() { q.allowance.Allow() }
