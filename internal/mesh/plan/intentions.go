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
// order, they can for a moment allow a call that both the old and the new pair deny, or deny one that both allow. A
// plan never allows such a call. It denies one only where no order avoids both faults.

// WildcardOf returns the key of the intentions for "*", which decide the calls that those at key do not.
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

// atMost reports whether r is sure to allow no call that other does not.
func (r ruling) atMost(other ruling) bool { return r == other || r == denies || other == allows }

// rulings holds the rulings of one entry, by source.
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

// on returns the ruling for a source: its own if it has one, or else that for source "*".
func (r rulings) on(source v1beta1.IntentionSource) ruling {
	exact := r[entry.SourceID(&source)]
	source.Name = entry.Wildcard
	return cmp.Or(exact, r[entry.SourceID(&source)])
}

// pair is the intentions for one destination, and those for "*". Either may be nil.
type pair struct{ own, wildcard *entry.Entry }

// harm is what happens to calls between the writes of a pair.
type harm int

const (
	harmless harm = iota
	dropsCalls
	opensCalls
)

// harmOf returns the worst harm that the pair between does and that neither before nor after does. It also returns a
// source that suffers it.
func harmOf(before, between, after pair) (worst harm, victim string) {
	var own, wildcard [3]rulings
	var sources []v1beta1.IntentionSource
	for i, p := range []pair{before, between, after} {
		own[i] = rulingsOf(p.own)
		wildcard[i] = rulingsOf(p.wildcard)
		sources = slices.Concat(sources, sourcesOf(p.own), sourcesOf(p.wildcard))
	}
	for _, source := range sources {
		on := func(i int) ruling { return cmp.Or(own[i].on(source), wildcard[i].on(source)) }
		was, meanwhile, will := on(0), on(1), on(2)
		switch {
		case !meanwhile.atMost(was) && !meanwhile.atMost(will):
			return opensCalls, entry.SourceID(&source)
		case worst == harmless && !was.atMost(meanwhile) && !will.atMost(meanwhile):
			worst = dropsCalls
			victim = entry.SourceID(&source)
		}
	}
	return worst, victim
}

// partners returns the wants that form a pair with a step, and that have yet to be met.
func partners(state graph.View, step Step, wants map[entry.Key]Want) []Want {
	if step.Key.Kind != kinds.ServiceIntentions {
		return nil
	}
	wildcard := WildcardOf(step.Key)
	keys := []entry.Key{wildcard}
	if step.Key == wildcard {
		keys = slices.SortedFunc(maps.Keys(wants), entry.Key.Compare)
	}
	var pending []Want
	for _, key := range keys {
		want, wanted := wants[key]
		if wanted && key != step.Key && WildcardOf(key) == wildcard && !state.Get(key).Equal(want.Entry) {
			pending = append(pending, want)
		}
	}
	return pending
}

// harmOfOrder is harmOf for writing one of a pair before the other.
func harmOfOrder(state graph.View, first, second Step) (harm, string) {
	pairOf := func(a, b *entry.Entry) pair {
		if first.Key.Name == entry.Wildcard {
			return pair{own: b, wildcard: a}
		}
		return pair{own: a, wildcard: b}
	}
	before := pairOf(state.Get(first.Key), state.Get(second.Key))
	between := pairOf(first.Entry, state.Get(second.Key))
	return harmOf(before, between, pairOf(first.Entry, second.Entry))
}

// Premature says why a step has to wait for other intentions among the wants, if it would open a call without them.
func Premature(state graph.View, step Step, wants map[entry.Key]Want) (Outcome, bool) {
	for _, other := range partners(state, step, wants) {
		if done, source := harmOfOrder(state, step, other.step()); done == opensCalls {
			return Because(v1beta1.ReasonWaitingForDependency,
				"the change to %s has to be in first, or source %s would be let through in between", other.Key, source), true
		}
	}
	return Synced, false
}

// BetterFirst returns the other intentions that should go before a step, since no call is then dropped in between.
// The step waits only for those that can be written, so that no namespace can keep a deny out of Consul.
func BetterFirst(state graph.View, step Step, wants map[entry.Key]Want) []entry.Key {
	var keys []entry.Key
	for _, other := range partners(state, step, wants) {
		if done, _ := harmOfOrder(state, step, other.step()); done != dropsCalls || other.Refused {
			continue
		}
		if done, _ := harmOfOrder(state, other.step(), step); done == harmless {
			keys = append(keys, other.Key)
		}
	}
	return keys
}

// strictest returns intentions for "*" that allow only what both a and b allow, or nil if they would have no sources.
func strictest(a, b *entry.Entry) *entry.Entry {
	first, second := rulingsOf(a), rulingsOf(b)
	body := &v1beta1.ServiceIntentionsEntry{}
	named := sets.New[string]()
	for _, source := range slices.Concat(sourcesOf(b), sourcesOf(a)) {
		x, y := first.on(source), second.on(source)
		if id := entry.SourceID(&source); !named.Has(id) && (x == y || x == denies || y == denies) {
			named.Insert(id)
			if x != y {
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

// tighten unblocks intentions that wait for each other, by first writing the strictest form of those for "*". It
// returns the steps that are still left, without those that wait for other intentions.
func (r *route) tighten(steps []Step) []Step {
	for _, step := range slices.Clone(steps) {
		wildcard := r.wants[WildcardOf(step.Key)]
		if _, premature := Premature(r.state, step, r.wants); !premature || wildcard.Key == step.Key {
			continue
		}
		// This is needed only for a pair that opens a call in either order. Any other step just waits for its turn.
		if done, _ := harmOfOrder(r.state, wildcard.step(), step); done != opensCalls && !r.mayDropCalls {
			continue
		}
		if e := strictest(r.state.Get(wildcard.Key), wildcard.Entry); e != nil {
			r.take(Step{Key: wildcard.Key, Entry: e, Interim: true})
		}
	}
	return slices.DeleteFunc(r.advance(steps), r.waitsForIntentions)
}

// waitsForIntentions reports whether other intentions have to be written before a step.
func (r *route) waitsForIntentions(step Step) bool {
	if _, premature := Premature(r.state, step, r.wants); premature {
		return true
	}
	return !r.mayDropCalls && !step.Interim && len(BetterFirst(r.state, step, r.wants)) > 0
}
