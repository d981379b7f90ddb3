package graph

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Check says whether e can be written at key, or with a nil e, whether the entry there can be deleted.
//
// It is a little stricter than Consul, which looks only one link back and so lets a change break a chain
// further upstream.
func Check(view View, key entry.Key, e *entry.Entry) Verdict {
	switch {
	case key.Kind.API == kinds.ConfigAPI:
		return checkConfigEntry(view, key, e)
	case e == nil:
		return Verdict{Breaks: inUse(view, key)}
	}
	return Verdict{Needs: Problems(With(view, key, e), e)}
}

func checkConfigEntry(view View, key entry.Key, e *entry.Entry) Verdict {
	after := With(view, key, e)
	var verdict Verdict
	file := func(problems []Problem) {
		for _, problem := range problems {
			if problem.Recent && !view.Recent() {
				continue
			}
			if e != nil && problem.Holder.Key == key {
				verdict.Needs = append(verdict.Needs, problem)
			} else {
				verdict.Breaks = append(verdict.Breaks, problem)
			}
		}
	}
	file(newlyPermissive(view, e))
	if key.Kind == kinds.ProxyDefaults && globalProtocol(view) == globalProtocol(after) {
		return verdict
	}
	if e != nil {
		own := Problems(after, e)
		// Nothing leans on a gateway or on intentions, so whatever is wrong is theirs to wait for.
		if shapesService(key.Kind) {
			file(own)
		} else {
			verdict.Needs = append(verdict.Needs, slices.DeleteFunc(own, func(p Problem) bool { return p.Recent && !view.Recent() })...)
		}
	}
	var changed []service
	for _, version := range []*entry.Entry{view.Get(key), e} {
		if version != nil && shapesService(key.Kind) {
			changed = append(changed, serviceOf(version))
		}
	}
	for _, dependent := range upstream(after, key) {
		problems := standingProblems(after, dependent.entry)
		// What was broken already, and out of Consul's sight, is no reason to hold this change.
		if len(problems) > 0 && (dependent.direct || len(standingProblems(view, dependent.entry)) == 0) {
			file(problems)
		}
		if dependent.direct && links(dependent.entry.Key.Kind) {
			changed = append(changed, serviceOf(dependent.entry))
		}
	}
	for _, s := range distinct(changed, func(s service) service { return s }) {
		file(newExportTargets(view, after, s))
	}
	verdict.Needs, verdict.Breaks = distinctProblems(verdict.Needs), distinctProblems(verdict.Breaks)
	verdict.deadlock = e != nil && key.Kind == kinds.ServiceDefaults && slices.ContainsFunc(verdict.Breaks, func(p Problem) bool {
		return p.Protocol && len(p.Subjects) > 1 || p.Holder.Key.Kind == kinds.IngressGateway
	})
	return verdict
}

// standingProblems are the problems of an entry that is not itself being written.
func standingProblems(view View, e *entry.Entry) []Problem {
	if e.Key.Kind == kinds.IngressGateway {
		return listenerProblems(view, e, false)
	}
	return Problems(view, e)
}

type dependent struct {
	entry *entry.Entry
	// direct is set on the entries that Consul itself checks.
	direct bool
}

// upstream returns the other entries that a change at key can affect.
func upstream(view View, key entry.Key) []dependent {
	var dependents []dependent
	seen := map[entry.Key]bool{key: true}
	add := func(e *entry.Entry, direct bool) {
		if e != nil && !seen[e.Key] {
			seen[e.Key] = true
			dependents = append(dependents, dependent{e, direct})
		}
	}
	switch {
	case key.Kind == kinds.ProxyDefaults:
		for _, kind := range append(serviceKinds(), kinds.IngressGateway) {
			for _, e := range view.All(kind) {
				add(e, true)
			}
		}
	case shapesService(key.Kind):
		subjects, reached := []entry.Key{Subject(key)}, sets.New(Subject(key))
		for i := 0; i < len(subjects); i++ {
			for _, kind := range serviceKinds() {
				add(view.Get(entry.Key{Kind: kind, Namespace: subjects[i].Namespace, Name: subjects[i].Name}), i == 0)
			}
			for _, referrer := range view.Referrers(subjects[i]) {
				add(referrer, i == 0)
				if subject := Subject(referrer.Key); links(referrer.Key.Kind) && !reached.Has(subject) {
					reached.Insert(subject)
					subjects = append(subjects, subject)
				}
			}
		}
	case key.Kind.Global:
		for _, referrer := range view.Referrers(key) {
			add(referrer, true)
		}
	}
	return dependents
}

// serviceKinds are the kinds that are named after a service and have needs.
func serviceKinds() []*kinds.Kind {
	return []*kinds.Kind{kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter, kinds.ServiceIntentions}
}

// Dependents returns the entries that would break if the one at key were deleted.
func Dependents(view View, key entry.Key) []*entry.Entry {
	var holders []*entry.Entry
	for _, problem := range Check(view, key, nil).Breaks {
		holders = append(holders, problem.Holder)
	}
	return distinct(holders, func(e *entry.Entry) entry.Key { return e.Key })
}
