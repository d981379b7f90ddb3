package engine

import (
	"time"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// queue orders jobs so that few have to wait for another. The order is:
//  1. intentions, since they may revoke access, and claims that were met, since they may have drifted;
//  2. removals, dependents first;
//  3. writes, dependencies first;
//  4. the intentions that were deferred.
//
// Each write of a service's other entries makes Consul recompile a chain for every intentions entry. So while a bulk
// change includes such entries, it is cheaper to defer new intentions.
type queue struct {
	urgent, deferred lane
	others           []lane
	// mixed is set once the present burst has queued a job that is not urgent.
	mixed bool
	// allowance lets new intentions that are no part of the bulk change go at once.
	allowance *rate.Limiter
}

type lane []*job

func (l *lane) shift() *job {
	j := (*l)[0]
	(*l)[0] = nil
	*l = (*l)[1:]
	return j
}

func newQueue() queue {
	return queue{others: make([]lane, 2*len(kinds.All())), allowance: rate.NewLimiter(rate.Every(time.Second), bulkSize)}
}

func (q *queue) push(j *job) {
	kind := j.ref.Kind
	count := len(kinds.All())
	into := &q.others[count+kind.Rank]
	switch {
	case kind == kinds.ServiceIntentions, j.outcome.OK():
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
		j := q.urgent.shift()
		if !deferring || !j.isNew() || !accompanied(j) && q.allowance.Tokens() >= 1 {
			return j
		}
		q.deferred = append(q.deferred, j)
	}
	for i := range q.others {
		if len(q.others[i]) > 0 {
			return q.others[i].shift()
		}
	}
	if len(q.deferred) == 0 || deferring && time.Since(q.deferred[0].submittedAt) < LongestDeferral {
		return nil
	}
	return q.deferred.shift()
}

// wroteIntentions draws on the allowance. Only a write does, so an attempt that had to wait costs nothing.
func (q *queue) wroteIntentions() { q.allowance.Allow() }
