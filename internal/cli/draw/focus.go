package draw

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Focus keeps the named services, and what is around them in both directions: where their traffic goes and where it
// comes from, who may call them and what they may call. It returns the names that no entry has.
func (p *Picture) Focus(names []string) (unknown []string) {
	byName := p.byName()
	from, to := map[string][]string{}, map[string][]string{}
	mentioned := sets.New[string]()
	for _, s := range p.Services {
		for _, part := range s.Parts {
			for _, link := range part.Links {
				if link.Other.Elsewhere != "" {
					continue
				}
				mentioned.Insert(link.Other.Service)
				if link.Type != Intention {
					to[s.Name] = append(to[s.Name], link.Other.Service)
					from[link.Other.Service] = append(from[link.Other.Service], s.Name)
				}
			}
		}
	}
	for _, name := range names {
		if byName[name] == nil && !mentioned.Has(name) {
			unknown = append(unknown, name)
		}
	}

	below, above := reachable(names, to), reachable(names, from)
	p.Services = slices.DeleteFunc(p.Services, func(s *Service) bool {
		// What is said for every destination bears on these too.
		if !below.Has(s.Name) && s.Name != entry.Wildcard {
			s.Parts = slices.DeleteFunc(s.Parts, func(part *Part) bool { return !part.narrow(names, above, above.Has(s.Name)) })
		}
		return len(s.Parts) == 0
	})
	return unknown
}

// reachable returns some services, and those that links lead to from there.
func reachable(start []string, links map[string][]string) sets.Set[string] {
	found := sets.New(start...)
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if !found.Has(next) {
				found.Insert(next)
				queue = append(queue, next)
			}
		}
	}
	return found
}

// narrow leaves in a part of another service only what is about the focused ones, and reports whether that is anything.
// above holds the services whose traffic reaches those, and leadsThere says whether the part's own is one.
func (p *Part) narrow(focused []string, above sets.Set[string], leadsThere bool) bool {
	switch kind := kinds.ByName(p.Kind); {
	case kind == kinds.ServiceIntentions:
		names := func(name string) bool {
			return slices.ContainsFunc(p.Links, func(link Link) bool { return link.Other == Target{Service: name} })
		}
		// A wildcard source counts where it lets in a focused service that is not named.
		byWildcard := slices.ContainsFunc(focused, func(name string) bool { return !names(name) })
		p.Links = slices.DeleteFunc(p.Links, func(link Link) bool {
			letsIn := byWildcard && link.Other.Service == entry.Wildcard && link.Label != "deny"
			return link.Other.Elsewhere != "" || !letsIn && !slices.Contains(focused, link.Other.Service)
		})
	case slices.Contains(chain, kind):
		return leadsThere
	default:
		p.Links = slices.DeleteFunc(p.Links, func(link Link) bool { return !above.Has(link.Other.Service) })
	}
	return len(p.Links) > 0
}
