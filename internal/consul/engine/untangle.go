package engine

import (
	"context"
	"time"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// youth is how long after its creation a link counts as part of the same rollout as defaults that arrive
// later. An older one may carry traffic, and is never touched.
const youth = 5 * time.Minute

// untangle makes way for a service's first defaults, where links that were applied just before them tie the
// service to others. The links are taken out for a moment; their own jobs put them back after the defaults,
// which rank lower. It reports whether it changed anything.
func (a *attempt) untangle(ctx context.Context, stored *entry.Entry) (bool, error) {
	if a.ref.Kind != kinds.ServiceDefaults || stored != nil || a.untangled {
		return false, nil
	}
	l := a.link
	l.mu.Lock()
	arriving := func(key entry.Key) *entry.Entry {
		for _, j := range l.claiming[key] {
			if len(j.claim.Rivals) == 0 && a.mirror.Get(key) == nil {
				return j.claim.Entry
			}
		}
		return nil
	}
	young := func(e *entry.Entry) bool {
		j := l.jobs[RefOf(e.Key.Kind, e.Owner())]
		return j != nil && j.claim.Owner == e.Owner() && e.Equal(j.claim.Entry) &&
			(time.Since(j.created) < youth || time.Since(j.claim.Created) < youth)
	}
	loosened := graph.Untangle(a.mirror, a.claim.Key, arriving, young)
	for _, e := range loosened {
		// Putting the link back is no repair of drift.
		j := l.jobs[RefOf(e.Key.Kind, a.mirror.Get(e.Key).Owner())]
		j.settled = entry.Digest{}
	}
	l.mu.Unlock()

	for _, e := range loosened {
		a.untangled = true
		linked := a.mirror.Get(e.Key)
		if _, err := a.put(ctx, e, linked.Meta, linked); err != nil {
			return false, err
		}
		a.did(Unlinked, "Took the links out of %s for a moment, to give the linked services their first defaults", e)
	}
	return len(loosened) > 0, nil
}
