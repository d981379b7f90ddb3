package plan

import (
	"slices"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// route is some steps, and the state that they lead to.
type route struct {
	state *graph.Draft
	steps []Step
	wants map[entry.Key]Want
	// verdicts caches the checks against the present state, since a blocked step is tried several times.
	verdicts map[Step]graph.Verdict
	// mayDropCalls is set once no order is left that drops no call. Steps then stop waiting for those of BetterFirst.
	mayDropCalls bool
}

func (p *planner) route(from graph.View) *route {
	return &route{state: graph.NewDraft(from), wants: p.wants, verdicts: map[Step]graph.Verdict{}}
}

func (r *route) reached(step Step) bool { return r.state.Get(step.Key).Equal(step.Entry) }

func (r *route) check(step Step) graph.Verdict {
	verdict, known := r.verdicts[step]
	if !known {
		verdict = graph.Check(r.state, step.Key, step.Entry)
		r.verdicts[step] = verdict
	}
	return verdict
}

func (r *route) add(steps ...Step) {
	for _, step := range steps {
		r.state.Set(step.Key, step.Entry)
	}
	r.steps = append(r.steps, steps...)
	clear(r.verdicts)
}

// take makes a step if Consul would accept it and it need not wait for other intentions. It reports whether the state
// now has the step's entry.
func (r *route) take(step Step) bool {
	if r.reached(step) {
		return true
	}
	if r.waitsForIntentions(step) || !r.check(step).OK() {
		return false
	}
	r.add(step)
	return true
}

// advance takes every step that can be taken in some order, and returns the rest.
func (r *route) advance(steps []Step) []Step {
	steps = slices.SortedFunc(slices.Values(steps), byPrecedence)
	for before := 0; len(steps) != before; {
		before = len(steps)
		steps = slices.DeleteFunc(steps, r.take)
	}
	return steps
}

// byPrecedence puts writes first, dependencies first, so that what replaces an entry is there before it goes.
// Intentions for "*" come last, as they do in the engine, where they wait for the end of an apply.
func byPrecedence(a, b Step) int {
	wildcard := func(step Step) bool {
		return step.Key.Kind == kinds.ServiceIntentions && step.Key.Name == entry.Wildcard
	}
	switch {
	case wildcard(a) && !wildcard(b):
		return 1
	case wildcard(b) && !wildcard(a):
		return -1
	case a.Entry != nil && b.Entry != nil:
		return a.Key.Compare(b.Key)
	case a.Entry != nil:
		return -1
	case b.Entry != nil:
		return 1
	}
	return b.Key.Compare(a.Key)
}

// bridge is like advance, but may also write interim entries, which nobody declared but which interrupt no traffic.
func (r *route) bridge(steps []Step) []Step {
	steps = r.advance(steps)
	for len(steps) > 0 {
		taken := len(r.steps)
		for _, interim := range interims {
			for _, step := range steps {
				if e := interim(r.state.Get(step.Key), step.Entry); e != nil && !e.Equal(step.Entry) {
					r.take(Step{Key: step.Key, Entry: e, Interim: true})
				}
			}
			if len(r.steps) > taken {
				break
			}
		}
		if len(r.steps) == taken {
			break
		}
		steps = r.advance(steps)
	}
	return steps
}

// interims each return an entry between what Consul has and what is wanted, or nil. The least disruptive is first.
var interims = []func(stored, wanted *entry.Entry) *entry.Entry{
	// A resolver gains its new subsets.
	func(stored, wanted *entry.Entry) *entry.Entry {
		if wanted == nil || wanted.Key.Kind != kinds.ServiceResolver {
			return nil
		}
		return graph.Widened(stored, wanted)
	},
	// A resolver becomes what is wanted, but keeps its old subsets.
	func(stored, wanted *entry.Entry) *entry.Entry {
		if stored == nil || wanted == nil || wanted.Key.Kind != kinds.ServiceResolver {
			return nil
		}
		return graph.Widened(wanted, stored)
	},
	// An entry that is to go loses its links first.
	func(stored, wanted *entry.Entry) *entry.Entry {
		if stored == nil || wanted != nil {
			return nil
		}
		return graph.Unlinked(stored, func(_, _ entry.Key) bool { return true })
	},
}
