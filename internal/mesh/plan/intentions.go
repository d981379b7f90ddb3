package plan

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// A destination's intentions and those for "*" are two entries, and decide a call together. Written in the wrong
// order, they allow for a moment what both the old and the new pair deny.

// WildcardOf returns the key of the intentions that decide what those at key do not.
func WildcardOf(key entry.Key) entry.Key {
	key.Name = entry.Wildcard
	return key
}

func sourcesOf(e *entry.Entry) []v1beta1.IntentionSource {
	if e == nil {
		return nil
	}
	return e.Body.(*v1beta1.ServiceIntentionsEntry).Sources
}

// ruling is what a pair of entries says to one source: allow, deny, its permissions, or nothing.
type ruling string

const (
	allows ruling = "allow"
	denies ruling = "deny"
)

func (r ruling) atMost(other ruling) bool { return r == other || r == denies || other == allows }

// rulings are those of one entry, by source.
type rulings map[string]ruling

func rulingsOf(e *entry.Entry) rulings {
	all := rulings{}
	for _, source := range sourcesOf(e) {
		r := ruling(source.Action)
		if len(source.Permissions) > 0 {
			// API types always encode.
			text, _ := json.Marshal(source.Permissions)
			r = ruling(text)
		}
		all[entry.SourceID(&source)] = r
	}
	return all
}

func (r rulings) on(source v1beta1.IntentionSource) ruling {
	exact := r[entry.SourceID(&source)]
	source.Name = entry.Wildcard
	return cmp.Or(exact, r[entry.SourceID(&source)])
}

// pair is the intentions for one destination, and those for "*". Either may be nil.
type pair struct{ own, wildcard *entry.Entry }

// opened returns a source to which between allows more than both before and after do.
func opened(before, between, after pair) (string, bool) {
	var own, wildcard [3]rulings
	var sources []v1beta1.IntentionSource
	for i, p := range []pair{before, between, after} {
		own[i], wildcard[i] = rulingsOf(p.own), rulingsOf(p.wildcard)
		sources = slices.Concat(sources, sourcesOf(p.own), sourcesOf(p.wildcard))
	}
	for _, source := range sources {
		on := func(i int) ruling { return cmp.Or(own[i].on(source), wildcard[i].on(source)) }
		if !on(1).atMost(on(0)) && !on(1).atMost(on(2)) {
			return entry.SourceID(&source), true
		}
	}
	return "", false
}

// Premature says why a step has to wait for other intentions among the wants, if it does.
func Premature(state graph.View, step Step, wants map[entry.Key]Want) (Outcome, bool) {
	if step.Key.Kind != kinds.ServiceIntentions {
		return Synced, false
	}
	wildcard := WildcardOf(step.Key)
	others := []entry.Key{wildcard}
	if step.Key == wildcard {
		others = slices.SortedFunc(maps.Keys(wants), entry.Key.Compare)
	}
	stored := state.Get(step.Key)
	for _, key := range others {
		other, wanted := wants[key]
		if !wanted || key == step.Key || WildcardOf(key) != wildcard || state.Get(key).Equal(other.Entry) {
			continue
		}
		pairOf := func(mine, theirs *entry.Entry) pair {
			if step.Key == wildcard {
				return pair{theirs, mine}
			}
			return pair{mine, theirs}
		}
		if source, open := opened(pairOf(stored, state.Get(key)), pairOf(step.Entry, state.Get(key)), pairOf(step.Entry, other.Entry)); open {
			return Because(v1beta1.ReasonWaitingForDependency, "the change to %s has to be in first, or source %s would be let through in between", key, source), true
		}
	}
	return Synced, false
}

// Loosens reports whether replacing one intentions entry by another can allow a source more, whatever lies behind it.
func Loosens(stored, next *entry.Entry) bool {
	before, after := rulingsOf(stored), rulingsOf(next)
	return slices.ContainsFunc(slices.Concat(sourcesOf(stored), sourcesOf(next)), func(source v1beta1.IntentionSource) bool {
		return !after.on(source).atMost(before.on(source))
	})
}

// strictest returns intentions for "*" that allow only what two others both do, or nil if they would be empty.
func strictest(a, b *entry.Entry) *entry.Entry {
	first, second := rulingsOf(a), rulingsOf(b)
	body, named := &v1beta1.ServiceIntentionsEntry{}, sets.New[string]()
	for _, source := range slices.Concat(sourcesOf(b), sourcesOf(a)) {
		x, y := first.on(source), second.on(source)
		if id := entry.SourceID(&source); !named.Has(id) && (x == y || x == denies || y == denies) {
			if named.Insert(id); x != y {
				source.Action = string(denies)
			}
			body.Sources = append(body.Sources, source)
		}
	}
	if len(body.Sources) == 0 {
		return nil
	}
	return cmp.Or(b, a).With(body)
}

// tighten gets intentions going that wait for each other, by way of the strictest form of those for "*".
// It returns the steps that are left and wait for no other intentions.
func (r *route) tighten(steps []Step) []Step {
	premature := func(step Step) bool {
		_, waits := Premature(r.state, step, r.wants)
		return waits
	}
	for _, step := range slices.Clone(steps) {
		if key := WildcardOf(step.Key); key != step.Key && premature(step) {
			if e := strictest(r.state.Get(key), r.wants[key].Entry); e != nil {
				r.take(Step{Key: key, Entry: e, Interim: true})
			}
		}
	}
	return slices.DeleteFunc(r.advance(steps), premature)
}
