package graph

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Untangle handles service-defaults that arrive after the links between their services, when Consul will take
// none of them alone. It returns the writes that loosen those links, such that the defaults at key and
// those of the linked services can then be written, and the links restored. It returns nil if there is no such way.
//
// defaults returns the service-defaults that wait to be created at a key, or nil. mayLoosen says which links may
// be touched. The loosened entries keep everything but their links.
func Untangle(view View, key entry.Key, defaults func(entry.Key) *entry.Entry, mayLoosen func(*entry.Entry) bool) []*entry.Entry {
	var linked, loosened, arriving []*entry.Entry
	for _, subject := range component(view, key) {
		if e := defaults(subject); e != nil {
			arriving = append(arriving, e)
		}
		for _, kind := range []*kinds.Kind{kinds.ServiceRouter, kinds.ServiceSplitter, kinds.ServiceResolver} {
			e := view.Get(entry.Key{Kind: kind, Namespace: subject.Namespace, Name: subject.Name})
			if e != nil && slices.ContainsFunc(Refs(e), func(ref entry.Key) bool { return ref != subject }) && mayLoosen(e) {
				linked, loosened = append(linked, e), append(loosened, withoutLinks(e))
			}
		}
	}
	view, order := applyAll(view, loosened)
	for _, batch := range [][]*entry.Entry{arriving, linked} {
		if view == nil {
			return nil
		}
		view, _ = applyAll(view, batch)
	}
	if view == nil {
		return nil
	}
	return order
}

// component returns the subjects that are linked to the service at key, in either direction.
func component(view View, key entry.Key) []entry.Key {
	subjects := []entry.Key{Subject(key)}
	for i := 0; i < len(subjects); i++ {
		entries := view.Referrers(subjects[i])
		for _, kind := range serviceKinds() {
			entries = append(entries, view.Get(entry.Key{Kind: kind, Namespace: subjects[i].Namespace, Name: subjects[i].Name}))
		}
		for _, e := range entries {
			if e == nil || !links(e.Key.Kind) {
				continue
			}
			for _, subject := range append(Refs(e), Subject(e.Key)) {
				if subject.Kind == kinds.ServiceDefaults && !slices.Contains(subjects, subject) {
					subjects = append(subjects, subject)
				}
			}
		}
	}
	return subjects
}

func withoutLinks(e *entry.Entry) *entry.Entry {
	body := e.Body.DeepCopyBody()
	switch body := body.(type) {
	case *v1beta1.ServiceRouterEntry:
		body.Routes = nil
	case *v1beta1.ServiceSplitterEntry:
		body.Splits = []v1beta1.Split{{Weight: 100}}
	case *v1beta1.ServiceResolverEntry:
		body.Redirect, body.Failover = nil, nil
	}
	return e.With(body)
}

// applyAll finds an order in which Consul takes every entry. The view is nil if there is none.
func applyAll(view View, entries []*entry.Entry) (View, []*entry.Entry) {
	var order []*entry.Entry
	for pending := slices.Clone(entries); len(pending) > 0; {
		i := slices.IndexFunc(pending, func(e *entry.Entry) bool { return Check(view, e.Key, e).OK() })
		if i < 0 {
			return nil, nil
		}
		view, order = With(view, pending[i].Key, pending[i]), append(order, pending[i])
		pending = slices.Delete(pending, i, i+1)
	}
	return view, order
}
