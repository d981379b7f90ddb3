package graph

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Linking returns the kinds whose entries can tie one service's protocol to another's, dependents first.
func Linking() []*kinds.Kind {
	return []*kinds.Kind{kinds.IngressGateway, kinds.ServiceRouter, kinds.ServiceSplitter, kinds.ServiceResolver}
}

// GainsLink reports whether a write gives an entry its first link to another service, or creates an export.
func GainsLink(stored, written *entry.Entry) bool {
	return stored == nil && written.Key.Kind == kinds.ExportedServices || Links(written) && !Links(stored)
}

// Links reports whether an entry, which may be nil, leads to another service.
func Links(e *entry.Entry) bool {
	return e != nil && !Unlinked(e, func(_, _ entry.Key) bool { return true }).Equal(e)
}

// Unlinked returns an entry without those of its links to other services that cut selects. cut gets the subjects at
// both ends; for a listener, the service twice.
func Unlinked(e *entry.Entry, cut func(from, to entry.Key) bool) *entry.Entry {
	if !slices.Contains(Linking(), e.Key.Kind) {
		return e
	}
	self := Subject(e.Key)
	cuts := func(ref v1beta1.ServiceRef) bool {
		to := subjectOf(e, ref)
		return to != self && cut(self, to)
	}
	body := e.Body.DeepCopyBody()
	switch body := body.(type) {
	case *v1beta1.ServiceRouterEntry:
		body.Routes = slices.DeleteFunc(body.Routes, func(route v1beta1.Route) bool { return cuts(route.Destination.ServiceRef) })
	case *v1beta1.ServiceSplitterEntry:
		if slices.ContainsFunc(body.Splits, func(split v1beta1.Split) bool { return cuts(split.ServiceRef) }) {
			body.Splits = []v1beta1.Split{{Weight: 100}}
		}
	case *v1beta1.ServiceResolverEntry:
		if body.Redirect != nil && cuts(body.Redirect.ServiceRef) {
			body.Redirect = nil
		}
		maps.DeleteFunc(body.Failover, func(_ string, failover v1beta1.Failover) bool {
			return slices.ContainsFunc(FailoverTargets(failover), func(t v1beta1.ResolverTarget) bool { return cuts(t.ServiceRef) })
		})
	case *v1beta1.IngressGatewayEntry:
		for i, listener := range body.Listeners {
			body.Listeners[i].Services = slices.DeleteFunc(listener.Services, func(listed v1beta1.IngressService) bool {
				to := subjectOf(e, v1beta1.ServiceRef{Service: listed.Name, Namespace: listed.Namespace})
				return listed.Name != entry.Wildcard && cut(to, to)
			})
		}
		body.Listeners = slices.DeleteFunc(body.Listeners, func(listener v1beta1.IngressListener) bool { return len(listener.Services) == 0 })
	}
	return e.With(body)
}

// StandingIn returns what an entry has to be for without to take its place. A redirect answers for any subset that
// others name, so a resolver that loses its redirect gains those.
func StandingIn(view View, stored, without *entry.Entry) *entry.Entry {
	before, isResolver := stored.Body.(*v1beta1.ServiceResolverEntry)
	if !isResolver || before.Redirect == nil || without.Equal(stored) {
		return without
	}
	self, named := Subject(stored.Key), map[string]v1beta1.Subset{}
	for _, referrer := range view.Referrers(self) {
		eachServiceRef(referrer, func(ref v1beta1.ServiceRef) {
			if ref.ServiceSubset != "" && subjectOf(referrer, ref) == self {
				named[ref.ServiceSubset] = v1beta1.Subset{}
			}
		})
	}
	return Widened(without, stored.With(&v1beta1.ServiceResolverEntry{Subsets: named}))
}

// Unexported returns an ExportedServices entry without these services, and without any wildcard.
func Unexported(e *entry.Entry, subjects sets.Set[entry.Key]) *entry.Entry {
	body := e.Body.DeepCopyBody().(*v1beta1.ExportedServicesEntry)
	body.Services = slices.DeleteFunc(body.Services, func(s v1beta1.ExportedService) bool {
		return s.Name == entry.Wildcard || subjects.Has(entry.NewKey(kinds.ServiceDefaults, s.Namespace, s.Name))
	})
	return e.With(body)
}

// Widened returns a resolver with the subsets that it lacks of another. It sends no request elsewhere. A nil
// resolver is an empty one.
func Widened(resolver, other *entry.Entry) *entry.Entry {
	body := &v1beta1.ServiceResolverEntry{}
	if resolver != nil {
		body = resolver.Body.DeepCopyBody().(*v1beta1.ServiceResolverEntry)
	}
	subsets := map[string]v1beta1.Subset{}
	maps.Copy(subsets, other.Body.(*v1beta1.ServiceResolverEntry).Subsets)
	maps.Copy(subsets, body.Subsets)
	if body.Subsets = subsets; resolver == nil && len(subsets) == 0 {
		return nil
	}
	return cmp.Or(resolver, other).With(body)
}
