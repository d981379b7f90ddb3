package guard

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

const (
	// longestWait ends the wait for a batch that never falls quiet.
	longestWait = 5 * time.Minute
	// recheck is how often the catalog is read while a hold depends on it.
	recheck = 3 * time.Second
)

// Catalog says which of some services have instances, or returns false if it cannot tell yet.
type Catalog func([]census.Service) (census.Census, bool)

// state is what one review leaves for the next. It is replaced, never changed.
type state struct {
	removals map[removal.ID]counted
	// active has the last time at which each batch gained a removal, or lost one that was still waiting.
	active map[removal.Batch]time.Time
	gone   []goneEntry
	// judged is set once a review has had all that it takes to say what is held.
	judged bool
}

// counted is one pending removal that the guard has counted.
type counted struct {
	removal.Pending
	since time.Time
	// window is the one that the settings gave then. What began under others does not count later.
	window time.Duration
	// ripe is set once its batch has been quiet. approved is set once someone has approved it.
	ripe, approved bool
	verdict        removal.Verdict
	// restored lists those of its new names that were held as the old name of a rename. To go back to one undoes that
	// rename, even if it has no instances to show for itself.
	restored []entry.Key
}

// goneEntry is an entry of a deleted object that has left the cluster with no approval.
type goneEntry struct {
	key    entry.Key
	at     time.Time
	window time.Duration
}

func (s state) review(cluster *v1beta1.ConsulCluster, tally removal.Tally, ask Catalog, now time.Time) *Review {
	r := &Review{Tally: tally, Hold: cluster.Status.HeldRemoval, next: s.follow(tally.Pending, removal.Window(cluster), now)}
	r.ripen(now)

	// A removal that has been approved goes ahead, even if others have come up since.
	all := r.count(cluster, now, func(c counted) bool { return !c.approved })
	ripe := r.count(cluster, now, func(c counted) bool { return !c.approved && c.ripe })
	waiting := len(all.Pending) > len(ripe.Pending)
	if waiting && !s.judged && r.Hold != nil {
		// After a restart the held removals wait like new ones. Their hold must outlast that.
		return r
	}

	var runs census.Census
	known := true
	if services := all.Services(); len(services) > 0 {
		runs, known = ask(services)
		r.Again = plan.Sooner(r.Again, recheck)
	}
	// What may be held once the rest is ripe, or once Consul has answered, gets no verdict until then.
	possible := all.Judge(runs)
	judgement := ripe.Judge(runs)
	for id, c := range r.next.removals {
		held := judgement.Held[id] != ""
		switch {
		case !c.ripe, c.approved:
		case held && known:
			c.verdict = judgement.VerdictOn(id)
			c.approved = judgement.Hold.Approved
		case !held && possible.Held[id] == "":
			c.verdict = removal.Verdict{Allowed: true}
		}
		r.next.removals[id] = c
	}
	if !known {
		return r
	}
	r.next.judged = true
	underWay := r.Hold != nil && r.Hold.Approved && len(all.Pending) < len(tally.Pending)
	if judgement.Hold != nil || !underWay {
		r.Hold = judgement.Hold
	}
	return r
}

// follow returns the state with the removals that are pending now.
func (s state) follow(pending []removal.Pending, window time.Duration, now time.Time) state {
	next := state{removals: map[removal.ID]counted{}, active: map[removal.Batch]time.Time{}, judged: s.judged}
	heldNames := sets.New[entry.Key]()
	for id, c := range s.removals {
		if c.verdict.Held == v1beta1.HoldUnknownService {
			heldNames.Insert(id.Key)
		}
	}
	for _, p := range pending {
		c, known := s.removals[p.ID]
		restored := slices.DeleteFunc(slices.Clone(p.NewNames), func(key entry.Key) bool {
			return !heldNames.Has(key) && !slices.Contains(c.restored, key)
		})
		if !known || !c.JudgedLike(p) && !c.approved {
			// A doubt that comes or goes starts no new wait, since nobody has edited anything.
			c = counted{since: now, window: window, ripe: c.ripe && c.Cause == p.Cause && slices.Equal(c.NewNames, p.NewNames)}
		}
		c.Pending = p
		c.restored = restored
		next.removals[p.ID] = c
		next.active[c.Batch] = later(next.active[c.Batch], later(s.active[c.Batch], c.since))
	}

	expired := func(gone goneEntry) bool { return now.Sub(gone.at) > window || gone.window != window }
	next.gone = slices.DeleteFunc(slices.Clone(s.gone), expired)
	for id, c := range s.removals {
		_, stays := next.removals[id]
		switch {
		case stays:
		case !c.ripe:
			// It has found a successor, so more may be on their way.
			next.active[c.Batch] = now
		case c.verdict.Allowed && !c.approved && c.Cause == removal.Deleted && c.window == window:
			next.gone = append(next.gone, goneEntry{id.Key, now, window})
		}
	}
	return next
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// ripen ends the wait of each removal whose batch has been quiet.
func (r *Review) ripen(now time.Time) {
	for id, c := range r.next.removals {
		left := min(r.Tally.QuietOf(c.Batch)-now.Sub(r.next.active[c.Batch]), longestWait-now.Sub(c.since))
		c.ripe = c.ripe || left <= 0
		r.next.removals[id] = c
		if !c.ripe {
			r.Again = plan.Sooner(r.Again, left)
		}
	}
}

// count returns what there is to judge of the removals that meet a condition.
func (r *Review) count(cluster *v1beta1.ConsulCluster, now time.Time, meets func(counted) bool) removal.Count {
	count := removal.Count{Cluster: cluster, Tally: removal.Tally{Total: r.Tally.Total}, Now: now}
	for _, p := range r.Tally.Pending {
		c := r.next.removals[p.ID]
		if meets(c) {
			p.NewNames = slices.DeleteFunc(slices.Clone(p.NewNames), func(key entry.Key) bool { return slices.Contains(c.restored, key) })
			count.Pending = append(count.Pending, p)
		}
		if c.approved && !p.Unwritten {
			count.Total--
		}
	}
	for _, gone := range r.next.gone {
		count.Earlier = append(count.Earlier, gone.key)
	}
	return count
}
