package engine

import (
	"time"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// queue orders jobs so that few have to wait for another: intentions, since they may revoke access, and claims that
// were met and so may have drifted; then removals, dependents first; then writes, dependencies first; and last the
// intentions that were deferred.
//
// Consul recompiles a chain for every intentions entry on each write of a service's other entries. So while a bulk
// change has those, new intentions are cheaper to write last.
type queue struct {
	urgent, deferred lane
	others           []lane
	// mixed is set if the present row of changes has a job of another kind than intentions.
	mixed bool
	// allowance lets new intentions that are no part of the bulk change go at once.
	allowance *rate.Limiter
}

type lane []*job

func (l *lane) shift() *job {
	j := (*l)[0]
	(*l)[0], *l = nil, (*l)[1:]
	return j
}

func newQueue() queue {
	return queue{others: make([]lane, 2*len(kinds.All())), allowance: rate.NewLimiter(rate.Every(time.Second), bulkSize)}
}

func (q *queue) push(j *job) {
	kind, count := j.ref.Kind, len(kinds.All())
	into := &q.others[count+kind.Rank]
	switch {
	case kind == kinds.ServiceIntentions, j.outcome.OK():
		into = &q.urgent
	case j.claim.Entry == nil:
		into = &q.others[count-1-kind.Rank]
	}
	*into, q.mixed = append(*into, j), q.mixed || into != &q.urgent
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

// wroteIntentions draws on the allowance. An attempt that only found out that it must wait does not.
func (q *queue) wroteIntentions() { q.allowance.Allow() }
