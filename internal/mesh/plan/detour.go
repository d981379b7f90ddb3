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

// detour returns a route that makes all the changes, none of which Consul accepts as it is. If there is no such route,
// it returns the keys of the changes to leave out, so that the caller can try again with the rest.
func (p *planner) detour(state graph.View, changes []Step) (*route, sets.Set[entry.Key]) {
	r := p.route(state)
	stuck := r.bridge(changes)
	if len(stuck) == 0 {
		return r, nil
	}

	// Interim entries are not enough, so start again and take links out first.
	r = p.route(state)
	u := p.planUnlink(state, changes)
	rest := slices.DeleteFunc(slices.Clone(changes), func(s Step) bool { return u.finalSteps[s.Key].Key == s.Key })
	stuck = r.advance(u.unlinks)
	if len(stuck) > 0 {
		return nil, u.causes
	}
	// The links go back only after every other step that can be taken, or they would block those steps again.
	rest = r.bridge(rest)
	rest = slices.AppendSeq(rest, maps.Values(u.finalSteps))
	stuck = r.bridge(rest)
	if len(stuck) > 0 {
		return nil, u.causes
	}
	if len(u.unconsented) == 0 {
		return r, nil
	}
	slices.Sort(u.unconsented)
	why := Because(v1beta1.ReasonBlockedByDependent,
		"Consul cannot make this change and its linked ones one at a time, so links have to be out for a moment, which interrupts traffic. "+
			"To allow that, set the annotation %s: \"true\" on %s",
		v1beta1.AllowUnlinkAnnotation, strings.Join(slices.Compact(u.unconsented), ", "))
	for _, change := range changes {
		p.blocked[change.Key] = cmp.Or(p.blocked[change.Key], why)
	}
	return nil, u.causes
}

// unlinkPlan is the links and exports to remove temporarily so that some changes can be made, and the writes that
// restore them.
type unlinkPlan struct {
	// unlinks are the steps that take the links and exports out.
	unlinks []Step
	// finalSteps has, for each entry in unlinks, the step that gives it its final form.
	finalSteps map[entry.Key]Step
	// causes are the keys of the changes that make the unlinks necessary.
	causes sets.Set[entry.Key]
	// unconsented describes the objects whose consent is lacking.
	unconsented []string
}

// planUnlink finds the links and exports that block some changes.
func (p *planner) planUnlink(state graph.View, changes []Step) *unlinkPlan {
	u := &unlinkPlan{finalSteps: map[entry.Key]Step{}, causes: sets.New[entry.Key]()}
	goal := goalOf(state, changes)
	exported := sets.New[entry.Key]()
	applications := sets.New[string]()
	for _, change := range changes {
		if change.Key.Kind == kinds.ProxyDefaults || change.Key.Kind == kinds.ServiceDefaults && switchesProtocol(change.Key, state, goal) {
			u.causes.Insert(change.Key)
			applications.Insert(p.wants[change.Key].Application)
		}
		for _, problem := range graph.Check(graph.With(goal, change.Key, state.Get(change.Key)), change.Key, change.Entry).Breaks {
			if problem.Exported != (entry.Key{}) {
				u.causes.Insert(change.Key)
				exported.Insert(problem.Exported)
			}
		}
	}

	// unlink plans to replace stored with without for a moment. With freshSuffices, a fresh link needs no consent.
	unlink := func(stored, without *entry.Entry, freshSuffices bool) {
		want, ours := p.wants[stored.Key]
		final := Step{Key: stored.Key, Entry: goal.Get(stored.Key)}
		switch {
		case !ours, len(stored.Unknown) > 0, without.Equal(stored):
			return
		case want.DeleteIfBlocking && applications.Has(want.Application):
			final.Entry = nil
		case final.Entry != nil && !want.MayUnlink && (!want.Fresh || !freshSuffices):
			u.unconsented = append(u.unconsented, want.Consenter)
		}
		u.unlinks = append(u.unlinks, Step{
			Key:        stored.Key,
			Entry:      without,
			Interim:    !without.Equal(final.Entry),
			Interrupts: final.Entry != nil,
		})
		u.finalSteps[stored.Key] = final
	}
	for _, stored := range p.linking(state) {
		without, firstDefaults := withoutSwitchingLinks(stored, state, goal)
		unlink(stored, without, firstDefaults)
	}
	if len(exported) > 0 {
		for _, stored := range state.All(kinds.ExportedServices) {
			unlink(stored, graph.Unexported(stored, exported), true)
		}
	}
	return u
}

func switchesProtocol(subject entry.Key, state, goal graph.View) bool {
	return graph.Protocol(state, subject) != graph.Protocol(goal, subject)
}

// withoutSwitchingLinks returns an entry without its links to or from services that change protocol. It also reports
// whether all of those services are getting their first defaults.
func withoutSwitchingLinks(stored *entry.Entry, state, goal graph.View) (without *entry.Entry, firstDefaults bool) {
	// Services without defaults of their own follow the proxy defaults. They change together, so a link between two can
	// stay.
	follows := func(subject entry.Key) bool { return state.Get(subject) == nil && goal.Get(subject) == nil }
	firstDefaults = true
	without = graph.Unlinked(stored, func(from, to entry.Key) bool {
		changing := slices.DeleteFunc([]entry.Key{from, to}, func(subject entry.Key) bool { return !switchesProtocol(subject, state, goal) })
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
