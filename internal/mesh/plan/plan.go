// Package plan decides who may write an entry, and in which steps a group of linked services gets from what
// Consul holds to what is declared. It does no I/O.
//
// Every state between two steps is one that Consul accepts, and planning again from it finishes the job.
package plan

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Step is one write or delete.
type Step struct {
	Key entry.Key
	// Entry is nil for a delete.
	Entry *entry.Entry
	// Interim is set where nobody declared Entry, and a later step replaces it.
	Interim bool
	// Interrupts is set where the step takes out a link or an export that is to stay.
	Interrupts bool
}

// Plan is the steps that lead to what is wanted, or as near to it as is possible.
type Plan struct {
	Steps []Step
	// Blocked says why a want is not met after the steps.
	Blocked map[entry.Key]Outcome
}

// TakesFirst reports whether the plan has a step at any of keys before its first step at key.
func (p Plan) TakesFirst(keys []entry.Key, key entry.Key) bool {
	for _, step := range p.Steps {
		if step.Key == key {
			return false
		}
		if slices.Contains(keys, step.Key) {
			return true
		}
	}
	return false
}

// Make plans the wants, which have different keys. They include those that are met, since they may give consent.
func Make(observed graph.View, wants []Want) Plan {
	p := &planner{wants: map[entry.Key]Want{}, blocked: map[entry.Key]Outcome{}}
	for _, want := range wants {
		p.wants[want.Key] = want
	}
	// Firm steps are planned first. An entry that is deleted if it blocks is brought back last, and only if it still fits.
	var all, firm []Step
	for _, want := range wants {
		if observed.Get(want.Key).Equal(want.Entry) {
			continue
		}
		step := want.step()
		all = append(all, step)
		if !want.DeleteIfBlocking {
			firm = append(firm, step)
		}
	}
	r := p.route(observed)
	stuck := r.advance(firm)
	stuck = r.tighten(stuck)
	for len(stuck) > 0 {
		changes := p.reachable(r.state, stuck)
		detour, causes := p.detour(r.state, changes)
		if detour != nil {
			r.add(detour.steps...)
			break
		}
		before := len(stuck)
		stuck = slices.DeleteFunc(stuck, func(s Step) bool { return causes.Has(s.Key) })
		if len(stuck) == before {
			break
		}
	}

	rest := r.advance(slices.DeleteFunc(all, r.reached))
	r.mayDropCalls = true
	r.tighten(rest)

	plan := Plan{Blocked: map[entry.Key]Outcome{}}
	rest = r.advance(rest)
	for _, step := range rest {
		why, _ := Premature(r.state, step, p.wants)
		if verdict := r.check(step); !verdict.OK() {
			why = cmp.Or(p.blocked[step.Key], Blocked(p.remainingBlockers(r.state, step, verdict)))
		}
		plan.Blocked[step.Key] = why
	}
	plan.Steps = r.steps
	return plan
}

type planner struct {
	wants map[entry.Key]Want
	// blocked has the reasons that a check of one change alone cannot find, such as a lack of consent.
	blocked map[entry.Key]Outcome
}

// reachable returns those of the changes that together lead to a valid state. It adds the deletion of each entry that
// blocks them and may be deleted for that.
func (p *planner) reachable(state graph.View, changes []Step) []Step {
	changes = slices.Clone(changes)
	pinned := sets.New[entry.Key]()
	var evictions []Step
	for {
		all := slices.Concat(changes, evictions)
		wanting, breaking, evict := p.judge(state, all, pinned)
		drop := wanting
		switch {
		case len(wanting) > 0:
		case len(breaking) > 0:
			drop = breaking
		case len(evict) == 0:
			return all
		default:
			for _, key := range slices.SortedFunc(maps.Keys(evict), entry.Key.Compare) {
				evictions = append(evictions, Step{Key: key})
			}
			continue
		}
		// An entry is deleted only for a change that can then be made, so the evictions are worked out afresh.
		changes = slices.DeleteFunc(changes, func(s Step) bool { return drop.Has(s.Key) })
		pinned = pinned.Union(drop)
		evictions = nil
	}
}

// judge finds the changes that lack something even with all the others made, the changes that break an entry which has
// to stay, and the entries that would have to be deleted. It never deletes a pinned entry.
func (p *planner) judge(state graph.View, changes []Step, pinned sets.Set[entry.Key]) (wanting, breaking, evict sets.Set[entry.Key]) {
	wanting = sets.New[entry.Key]()
	breaking = sets.New[entry.Key]()
	evict = sets.New[entry.Key]()
	goal := goalOf(state, changes)
	for _, change := range changes {
		verdict := graph.Check(graph.With(goal, change.Key, state.Get(change.Key)), change.Key, change.Entry)
		if len(verdict.Needs) > 0 {
			wanting.Insert(change.Key)
		}
		for _, problem := range verdict.Breaks {
			holder := problem.Holder.Key
			switch {
			case problem.Exported != entry.Key{}:
				// A detour can take the export out for a moment.
			case p.mayDeleteFor(holder, change.Key) && !pinned.Has(holder) && goal.Get(holder) != nil:
				evict.Insert(holder)
			default:
				breaking.Insert(change.Key)
			}
		}
	}
	return wanting, breaking, evict
}

// mayDeleteFor reports whether the entry at key may be deleted if it blocks the change at to.
func (p *planner) mayDeleteFor(key, to entry.Key) bool {
	return p.wants[key].DeleteIfBlocking && p.wants[key].Application == p.wants[to].Application
}

// remainingBlockers returns what would still block a step after deleting the entries that may be deleted for it. That
// is what a user has to act on. If nothing would, it returns verdict.
func (p *planner) remainingBlockers(state graph.View, step Step, verdict graph.Verdict) graph.Verdict {
	draft := graph.NewDraft(state)
	for rest := verdict; len(rest.Breaks) > 0; rest = graph.Check(draft, step.Key, step.Entry) {
		deleted := false
		for _, problem := range rest.Breaks {
			if key := problem.Holder.Key; p.mayDeleteFor(key, step.Key) && draft.Get(key) != nil {
				draft.Set(key, nil)
				deleted = true
			}
		}
		if !deleted {
			return rest
		}
	}
	return verdict
}

// goalOf returns the state after all the changes.
func goalOf(state graph.View, changes []Step) *graph.Draft {
	goal := graph.NewDraft(state)
	for _, change := range changes {
		goal.Set(change.Key, change.Entry)
	}
	return goal
}

// Group returns the wants that a change at key may have to be planned with: those of every service that it is
// linked to, in Consul or as declared. find returns the want at a key, if there is one, and changing the keys of
// all entries of a kind that are to change.
func Group(observed graph.View, key entry.Key, find func(entry.Key) (Want, bool), changing func(*kinds.Kind) []entry.Key) []Want {
	var wants []Want
	seen := sets.New[entry.Key]()
	var keys []entry.Key
	add := func(key entry.Key) {
		if !seen.Has(key) {
			seen.Insert(key)
			keys = append(keys, key)
		}
	}
	add(key)
	if key.Kind == kinds.ProxyDefaults {
		for _, kind := range slices.Concat(graph.Linking(), []*kinds.Kind{kinds.ServiceIntentions}) {
			for _, e := range observed.All(kind) {
				add(e.Key)
			}
		}
	}
	for _, e := range observed.All(kinds.ExportedServices) {
		add(e.Key)
	}
	for i := 0; i < len(keys); i++ { //nolint:intrange // The list grows meanwhile.
		key := keys[i]
		want, wanted := find(key)
		if wanted {
			wants = append(wants, want)
		}
		if wanted && key.Kind == kinds.ServiceIntentions && !observed.Get(key).Equal(want.Entry) {
			add(WildcardOf(key))
			if key == WildcardOf(key) {
				for _, other := range changing(key.Kind) {
					add(other)
				}
			}
		}
		for _, e := range []*entry.Entry{observed.Get(key), want.Entry} {
			if e != nil {
				for _, ref := range graph.Refs(e) {
					// Naming one peer does not link two services.
					if ref.Kind.API == key.Kind.API {
						add(ref)
					}
				}
			}
		}
		add(graph.Subject(key))
		if key != graph.Subject(key) {
			continue
		}
		for _, referrer := range observed.Referrers(key) {
			add(referrer.Key)
		}
		for _, kind := range kinds.All() {
			if own := (entry.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}); graph.Subject(own) == key {
				add(own)
			}
		}
	}
	return wants
}
