package plan

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// MakeByGroup plans the wants of a whole cluster in the way that the engine carries them out: first what Consul
// accepts as it is, and then each Group by itself. One plan for all would let a group that lacks consent block the
// others.
func MakeByGroup(observed graph.View, wants map[entry.Key]Want) Plan {
	state := graph.NewDraft(observed)
	whole := Plan{Blocked: map[entry.Key]Outcome{}}
	take := func(step Step) {
		state.Set(step.Key, step.Entry)
		whole.Steps = append(whole.Steps, step)
	}
	for _, step := range Make(observed, slices.Collect(maps.Values(wants))).Steps {
		if want := wants[step.Key]; step.Interim || want.DeleteIfBlocking || !step.Entry.Equal(want.Entry) {
			break
		}
		take(step)
	}

	met := func(key entry.Key) bool { return state.Get(key).Equal(wants[key].Entry) }
	find := func(key entry.Key) (Want, bool) {
		want, found := wants[key]
		return want, found
	}
	// One group's steps may unblock another, so repeat until a round adds no step.
	for taken := -1; taken < len(whole.Steps); {
		taken = len(whole.Steps)
		clear(whole.Blocked)
		pending := slices.DeleteFunc(slices.Collect(maps.Keys(wants)), met)
		slices.SortFunc(pending, entry.Key.Compare)
		changing := func(kind *kinds.Kind) []entry.Key {
			return slices.DeleteFunc(slices.Clone(pending), func(key entry.Key) bool { return key.Kind != kind })
		}
		planned := sets.New[entry.Key]()
		for _, key := range pending {
			if planned.Has(key) {
				continue
			}
			group := Group(state, key, find, changing)
			for _, want := range group {
				planned.Insert(want.Key)
			}
			made := Make(state, group)
			for _, step := range made.Steps {
				take(step)
			}
			maps.Copy(whole.Blocked, made.Blocked)
		}
	}
	return whole
}
