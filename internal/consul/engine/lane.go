package engine

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
)

// lane is the work that a cluster has for one API. It outlasts a session, and the cluster's mutex guards it.
type lane struct {
	// poke tells the worker that there may be something to do.
	poke  chan struct{}
	jobs  int
	queue queue
	burst burst
	// unreported holds the objects to announce at the end of a bulk change.
	unreported    sets.Set[entry.Ref]
	confirmations confirmations

	// running is the job that is being tried, or nil. missed holds the subjects that others have changed meanwhile: the
	// attempt may have read one before that, and then come to wait for it.
	running *job
	missed  sets.Set[entry.Key]

	// late is used only by the worker, so it needs no lock.
	late lateCreates
}

func newLane() *lane {
	return &lane{
		poke:       make(chan struct{}, 1),
		queue:      newQueue(),
		unreported: sets.New[entry.Ref](),
		missed:     sets.New[entry.Key](),
		late:       lateCreates{},
	}
}

// signal makes a channel with room for one readable, unless it is already.
func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
