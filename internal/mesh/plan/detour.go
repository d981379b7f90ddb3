package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// detour returns a route that makes all the changes, none of which Consul takes as it is. If there is none, it
// returns the changes without which there may be one.
func (p *planner) detour(state graph.View, changes []Step) (*route, sets.Set[entry.Key]) {
	r := p.route(state)
	if len(r.bridge(changes)) == 0 {
		return r, nil
	}

	r = p.route(state)
	k := p.knot(state, changes)
	rest := slices.DeleteFunc(slices.Clone(changes), func(s Step) bool { return k.ends[s.Key].Key == s.Key })
	if len(r.advance(k.cuts)) > 0 {
		return nil, k.culprits
	}
	// The links go back only when nothing else can go on, or they would tie the services again.
	if rest = slices.AppendSeq(r.bridge(rest), maps.Values(k.ends)); len(r.bridge(rest)) > 0 {
		return nil, k.culprits
	}
	if len(k.unconsented) == 0 {
		return r, nil
	}
	slices.Sort(k.unconsented)
	why := Because(v1beta1.ReasonBlockedByDependent,
		"Consul cannot make this change and its linked ones one at a time, so links have to be out for a moment, which interrupts traffic. "+
			"To allow that, set the annotation %s: \"true\" on %s", v1beta1.AllowUnlinkAnnotation, strings.Join(slices.Compact(k.unconsented), ", "))
	for _, change := range changes {
		p.blocked[change.Key] = cmp.Or(p.blocked[change.Key], why)
	}
	return nil, k.culprits
}

// unlinkPlan is the links and exports that stand between a state and a goal, although the goal may have them too.
type unlinkPlan struct {
	// cuts take them out, and ends, by the same keys, give each of those entries its final form.
	cuts []Step
	ends map[entry.Key]Step
	// culprits are the changes that need the cuts.
	culprits sets.Set[entry.Key]
	// unconsented describes the objects whose consent is lacking.
	unconsented []string
}

func (p *planner) knot(state graph.View, changes []Step) *unlinkPlan {
	k := &unlinkPlan{ends: map[entry.Key]Step{}, culprits: sets.New[entry.Key]()}
	goal := goalOf(state, changes)
	exported, applications := sets.New[entry.Key](), sets.New[string]()
	for _, change := range changes {
		if change.Key.Kind == kinds.ProxyDefaults || change.Key.Kind == kinds.ServiceDefaults && switches(change.Key, state, goal) {
			k.culprits.Insert(change.Key)
			applications.Insert(p.wants[change.Key].Application)
		}
		for _, problem := range graph.Check(graph.With(goal, change.Key, state.Get(change.Key)), change.Key, change.Entry).Breaks {
			if problem.Exported != (entry.Key{}) {
				k.culprits.Insert(change.Key)
				exported.Insert(problem.Exported)
			}
		}
	}

	cut := func(stored, without *entry.Entry, unasked bool) {
		want, ours := p.wants[stored.Key]
		end := Step{Key: stored.Key, Entry: goal.Get(stored.Key)}
		switch {
		case !ours, len(stored.Unknown) > 0, without.Equal(stored):
			return
		case want.DeleteIfBlocking && applications.Has(want.Application):
			end.Entry = nil
		case end.Entry != nil && !want.MayUnlink && (!want.Fresh || !unasked):
			k.unconsented = append(k.unconsented, want.Consenter)
		}
		k.cuts = append(k.cuts, Step{Key: stored.Key, Entry: without, Interim: !without.Equal(end.Entry), Interrupts: end.Entry != nil})
		k.ends[stored.Key] = end
	}
	for _, stored := range p.linking(state) {
		without, firstDefaults := untied(stored, state, goal)
		cut(stored, without, firstDefaults)
	}
	if len(exported) > 0 {
		for _, stored := range state.All(kinds.ExportedServices) {
			cut(stored, graph.Unexported(stored, exported), true)
		}
	}
	return k
}

func switches(subject entry.Key, state, goal graph.View) bool {
	return graph.Protocol(state, subject) != graph.Protocol(goal, subject)
}

// untied returns an entry without its links to or from services that change protocol, and whether all of those
// are getting their first defaults.
func untied(stored *entry.Entry, state, goal graph.View) (without *entry.Entry, firstDefaults bool) {
	// Services without defaults of their own change together, with the mesh's.
	follows := func(subject entry.Key) bool { return state.Get(subject) == nil && goal.Get(subject) == nil }
	firstDefaults = true
	without = graph.Unlinked(stored, func(from, to entry.Key) bool {
		changing := slices.DeleteFunc([]entry.Key{from, to}, func(subject entry.Key) bool { return !switches(subject, state, goal) })
		if len(changing) == 0 || from != to && follows(from) && follows(to) {
			return false
		}
		firstDefaults = firstDefaults && !slices.ContainsFunc(changing, func(subject entry.Key) bool { return state.Get(subject) != nil })
		return true
	})
	return graph.StandingIn(state, stored, without), firstDefaults
}

// linking returns the stored entries that have a want and may have links.
func (p *planner) linking(state graph.View) []*entry.Entry {
	var entries []*entry.Entry
	for _, key := range slices.SortedFunc(maps.Keys(p.wants), entry.Key.Compare) {
		if stored := state.Get(key); stored != nil && slices.Contains(graph.Linking(), key.Kind) {
			entries = append(entries, stored)
		}
	}
	return entries
}
