package engine

import (
	"time"

	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/entry"
	"lictor.dev/lictor/internal/kinds"
)

// Consul recompiles a chain for every intentions entry on each write of a service's other entries. So while
// those pour in, new intentions beyond a small allowance are cheaper to write last.
const (
	// lull is the pause in other work after which a flood is taken to be over.
	lull = 250 * time.Millisecond
	// longestDeferral keeps an endless flood from starving them.
	longestDeferral = 2 * time.Minute
	// The allowance lets intentions that come alone, or a few at a time, go at once.
	intentionsBurst     = 20
	intentionsPerSecond = 1
)

// queue orders jobs so that few have to wait for another: changes to intentions that exist, since they may
// revoke access; then removals, dependents first; then writes, dependencies first.
type queue struct {
	lanes     [][]*job
	allowance *rate.Limiter
	// lastBusy is when a job other than new intentions was last taken.
	lastBusy time.Time
}

func newQueue() queue {
	return queue{lanes: make([][]*job, 2*len(kinds.All())+1), allowance: rate.NewLimiter(intentionsPerSecond, intentionsBurst)}
}

func (q *queue) push(j *job) {
	kind, count := j.ref.Kind, len(kinds.All())
	lane := 1 + count + kind.Rank
	switch {
	case kind == kinds.ServiceIntentions && j.owns != (entry.Key{}):
		lane = 0
	case j.claim.Entry == nil:
		lane = count - kind.Rank
	}
	q.lanes[lane] = append(q.lanes[lane], j)
}

// pop returns nothing and a wait if the only jobs are deferred ones.
func (q *queue) pop() (*job, time.Duration) {
	newIntentions := 1 + len(kinds.All()) + kinds.ServiceIntentions.Rank
	for i, lane := range q.lanes {
		if len(lane) == 0 {
			continue
		}
		j := lane[0]
		switch {
		case i == newIntentions:
			wait := lull - time.Since(q.lastBusy)
			if wait > 0 && time.Since(j.filed) < longestDeferral && !q.allowance.Allow() {
				return nil, wait
			}
		case i > 0:
			q.lastBusy = time.Now()
		}
		lane[0], q.lanes[i] = nil, lane[1:]
		return j, 0
	}
	return nil, 0
}
