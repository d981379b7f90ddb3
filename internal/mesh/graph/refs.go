package graph

import (
	"cmp"
	"maps"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Subject returns the key under which other entries refer to the one at key. A service's entries share one
// subject, the key of its service-defaults, and so do two gateways of one name. A peering has its acceptor's.
func Subject(key entry.Key) entry.Key {
	if shapesService(key.Kind) || key.Kind == kinds.ServiceIntentions || isGateway(key.Kind) {
		key.Kind = kinds.ServiceDefaults
	}
	if key.Kind == kinds.PeeringDialer {
		key.Kind = kinds.PeeringAcceptor
	}
	return key
}

// shapesService reports whether the kind is part of a service's discovery chain.
func shapesService(kind *kinds.Kind) bool {
	return kind == kinds.ServiceDefaults || links(kind)
}

// Chain returns the keys of the entries that shape the discovery chain of the service at key.
func Chain(key entry.Key) []entry.Key {
	var keys []entry.Key
	for _, kind := range []*kinds.Kind{kinds.ServiceDefaults, kinds.ServiceResolver, kinds.ServiceSplitter, kinds.ServiceRouter} {
		key.Kind = kind
		keys = append(keys, key)
	}
	return keys
}

// links reports whether the kind can send a service's traffic to another service.
func links(kind *kinds.Kind) bool {
	return kind == kinds.ServiceResolver || kind == kinds.ServiceSplitter || kind == kinds.ServiceRouter
}

func isGateway(kind *kinds.Kind) bool {
	return kind == kinds.IngressGateway || kind == kinds.TerminatingGateway
}

func subjectOf(e *entry.Entry, ref v1beta1.ServiceRef) entry.Key {
	return entry.NewKey(kinds.ServiceDefaults, cmp.Or(ref.Namespace, e.Key.Namespace), cmp.Or(ref.Service, e.Name))
}

// Refs returns the subjects that an entry refers to.
func Refs(e *entry.Entry) []entry.Key {
	refs := append(Required(e), Uses(e)...)
	eachServiceRef(e, func(ref v1beta1.ServiceRef) { refs = append(refs, subjectOf(e, ref)) })
	slices.SortFunc(refs, entry.Key.Compare)
	return slices.Compact(refs)
}

func eachServiceRef(e *entry.Entry, add func(v1beta1.ServiceRef)) {
	switch body := e.Body.(type) {
	case *v1beta1.ServiceRouterEntry:
		for _, route := range body.Routes {
			add(route.Destination.ServiceRef)
		}
	case *v1beta1.ServiceSplitterEntry:
		for _, split := range body.Splits {
			add(split.ServiceRef)
		}
	case *v1beta1.ServiceResolverEntry:
		if body.Redirect != nil {
			add(body.Redirect.ServiceRef)
		}
		for _, failover := range body.Failover {
			for _, target := range FailoverTargets(failover) {
				add(target.ServiceRef)
			}
		}
	case *v1beta1.IngressGatewayEntry:
		for _, listener := range body.Listeners {
			for _, service := range listener.Services {
				add(v1beta1.ServiceRef{Service: service.Name, Namespace: service.Namespace})
			}
		}
	}
}

// FailoverTargets spells each of a failover's three forms as a list of targets.
func FailoverTargets(failover v1beta1.Failover) []v1beta1.ResolverTarget {
	if len(failover.Targets) > 0 {
		return failover.Targets
	}
	if len(failover.Datacenters) == 0 {
		return []v1beta1.ResolverTarget{{ServiceRef: failover.ServiceRef}}
	}
	targets := make([]v1beta1.ResolverTarget, len(failover.Datacenters))
	for i, datacenter := range failover.Datacenters {
		targets[i] = v1beta1.ResolverTarget{ServiceRef: failover.ServiceRef, Datacenter: datacenter}
	}
	return targets
}

// Required returns the entries that must exist before e can: its JWT providers, sameness groups, policies and roles.
func Required(e *entry.Entry) []entry.Key {
	required := map[entry.Key]bool{}
	group := func(name string) {
		if name != "" {
			required[entry.NewKey(kinds.SamenessGroup, "", name)] = true
		}
	}
	providers := func(requirement v1beta1.JWTRequirement) {
		for _, provider := range requirement.Providers {
			required[entry.NewKey(kinds.JWTProvider, "", provider.Name)] = true
		}
	}
	links := func(kind *kinds.Kind, links []v1beta1.ACLLink) {
		for _, link := range links {
			if kind != kinds.ACLPolicy || !entry.BuiltInPolicy(link.Name) {
				required[entry.NewKey(kind, "", link.Name)] = true
			}
		}
	}
	switch body := e.Body.(type) {
	case *v1beta1.ACLRoleEntry:
		links(kinds.ACLPolicy, body.Policies)
	case *v1beta1.ACLTokenEntry:
		links(kinds.ACLPolicy, body.Policies)
		links(kinds.ACLRole, body.Roles)
	case *v1beta1.ServiceIntentionsEntry:
		providers(body.JWT)
		for _, source := range body.Sources {
			group(source.SamenessGroup)
			for _, permission := range source.Permissions {
				providers(permission.JWT)
			}
		}
	case *v1beta1.ServiceResolverEntry:
		if body.Redirect != nil {
			group(body.Redirect.SamenessGroup)
		}
		for _, failover := range body.Failover {
			group(failover.SamenessGroup)
		}
	case *v1beta1.ExportedServicesEntry:
		for _, service := range body.Services {
			for _, consumer := range service.Consumers {
				group(consumer.SamenessGroup)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(required), entry.Key.Compare)
}

// FieldFor returns the name of the fields that refer to a kind which Required can return.
func FieldFor(kind *kinds.Kind) string {
	if kind == kinds.JWTProvider {
		return "jwt"
	}
	return "samenessGroup"
}
