package engine

import (
	"time"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Consul recompiles a chain for every intentions entry on each write of a service's other entries. So while
// those pour in, new intentions are cheaper to write last.
const (
	// floodSize is the number of other jobs, waiting or run without a lull, that makes a flood.
	floodSize = 20
	// lull is the pause in other work after which a flood is taken to be over, and longLull the one while as
	// many jobs still wait for what they depend on.
	lull     = 100 * time.Millisecond
	longLull = 2 * time.Second
	// After longestDeferral they go whenever nothing else is queued, so that an endless flood cannot starve them.
	longestDeferral = 5 * time.Minute
	// The allowance is for new intentions that are no part of the flood, which go at once.
	intentionsBurst     = 20
	intentionsPerSecond = 1
)

// queue orders jobs so that few have to wait for another: intentions, since they may revoke access; then
// removals, dependents first; then writes, dependencies first; and last the intentions that a flood deferred.
type queue struct {
	intentions, deferred lane
	others               []lane
	allowance            *rate.Limiter
	// lastOther is when a job was last taken from others, and streak how many were since the last lull.
	lastOther time.Time
	streak    int
}

type lane []*job

func (l *lane) shift() *job {
	j := (*l)[0]
	(*l)[0], *l = nil, (*l)[1:]
	return j
}

func newQueue() queue {
	return queue{others: make([]lane, 2*len(kinds.All())), allowance: rate.NewLimiter(intentionsPerSecond, intentionsBurst)}
}

func (q *queue) push(j *job) {
	kind, count := j.ref.Kind, len(kinds.All())
	into := &q.others[count+kind.Rank]
	switch {
	case kind == kinds.ServiceIntentions:
		into = &q.intentions
	case j.claim.Entry == nil:
		into = &q.others[count-1-kind.Rank]
	}
	*into = append(*into, j)
}

// backlog is what a queue needs to know of the jobs that are not in it.
type backlog interface {
	// accompanied reports whether the service of new intentions is getting other entries too.
	accompanied(*job) bool
	// awaited is the number of services that jobs wait for.
	awaited() int
}

// pop returns nothing and a wait if the only jobs are deferred ones.
func (q *queue) pop(rest backlog) (*job, time.Duration) {
	untilLull := lull - time.Since(q.lastOther)
	if rest.awaited() >= floodSize {
		untilLull += longLull - lull
	}
	if untilLull <= 0 {
		q.streak = 0
	}
	for len(q.intentions) > 0 {
		j := q.intentions.shift()
		isNew := j.claim.Entry != nil && j.owns == entry.Key{}
		if !isNew || !q.flooded() || !rest.accompanied(j) && q.allowance.Tokens() >= 1 {
			return j, 0
		}
		q.deferred = append(q.deferred, j)
	}
	for i := range q.others {
		if len(q.others[i]) > 0 {
			q.lastOther = time.Now()
			q.streak++
			return q.others[i].shift(), 0
		}
	}
	switch {
	case len(q.deferred) == 0:
		return nil, 0
	case untilLull > 0 && time.Since(q.deferred[0].filed) < longestDeferral:
		return nil, untilLull
	}
	return q.deferred.shift(), 0
}

func (q *queue) flooded() bool {
	jobs := q.streak
	for _, waiting := range q.others {
		jobs += len(waiting)
	}
	return jobs >= floodSize
}

// wroteIntentions draws on the allowance. An attempt that only found out that it must wait does not.
func (q *queue) wroteIntentions() { q.allowance.Allow() }
