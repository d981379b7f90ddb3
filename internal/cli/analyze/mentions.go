package analyze

import (
	"fmt"
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/sharing"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// mention is a service's name in an entry.
type mention struct {
	place
	service traffic.Service
	// caller is set for the source of an intention.
	caller bool
}

// mentions collects those of one entry.
type mentions struct {
	entry *entry.Entry
	all   []mention
}

// mentionsIn returns an entry's own name, and those that it refers to in this partition.
func mentionsIn(e *entry.Entry) []mention {
	m := &mentions{entry: e}
	own := mention{place: place{entry: e}, service: traffic.ServiceOf(e)}
	if e.Key.Kind == kinds.ServiceIntentions {
		own.field = "destination.name"
	}
	if !e.Key.Kind.Global {
		m.all = append(m.all, own)
	}
	switch body := e.Body.(type) {
	case *v1beta1.ServiceRouterEntry:
		for i, route := range body.Routes {
			to := route.Destination
			m.target(fmt.Sprintf("routes[%d].destination", i), v1beta1.ResolverTarget{ServiceRef: to.ServiceRef, Partition: to.Partition})
		}
	case *v1beta1.ServiceSplitterEntry:
		for i, split := range body.Splits {
			m.target(fmt.Sprintf("splits[%d]", i), v1beta1.ResolverTarget{ServiceRef: split.ServiceRef, Partition: split.Partition})
		}
	case *v1beta1.ServiceResolverEntry:
		m.resolver(body)
	case *v1beta1.ServiceDefaultsEntry:
		for i, override := range body.UpstreamConfig.Overrides {
			if override.Peer+override.Partition == "" {
				m.add(place{e, "", fmt.Sprintf("upstreamConfig.overrides[%d].name", i)}, override.Namespace, override.Name)
			}
		}
	case *v1beta1.ServiceIntentionsEntry:
		for _, source := range body.Sources {
			if source.Peer+source.Partition+source.SamenessGroup == "" {
				service := traffic.Within(e, source.Namespace, source.Name)
				m.all = append(m.all, mention{place{e, entry.SourceID(&source), "name"}, service, true})
			}
		}
	default:
		for _, part := range sharing.PartsOf(e) {
			m.add(place{e, part.ID, "name"}, part.Namespace(), part.Name)
		}
	}
	return m.all
}

func (m *mentions) resolver(body *v1beta1.ServiceResolverEntry) {
	if body.Redirect != nil && body.Redirect.SamenessGroup == "" {
		m.target("redirect", body.Redirect.ResolverTarget)
	}
	for _, subset := range slices.Sorted(maps.Keys(body.Failover)) {
		failover, at := body.Failover[subset], "failover["+subset+"]"
		if failover.SamenessGroup == "" {
			m.target(at, v1beta1.ResolverTarget{ServiceRef: failover.ServiceRef})
		}
		for i, target := range failover.Targets {
			m.target(fmt.Sprintf("%s.targets[%d]", at, i), target)
		}
	}
}

func (m *mentions) target(at string, to v1beta1.ResolverTarget) {
	if to.Service != "" && to.Peer+to.Partition == "" {
		m.add(place{m.entry, "", at + ".service"}, to.Namespace, to.Service)
	}
}

func (m *mentions) add(at place, namespace, name string) {
	if service := traffic.Within(m.entry, namespace, name); service != traffic.ServiceOf(m.entry) || m.entry.Key.Kind.Global {
		m.all = append(m.all, mention{place: at, service: service})
	}
}
