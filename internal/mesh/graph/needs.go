package graph

import (
	"cmp"
	"fmt"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Problems returns what stands in the way of an entry that is in view: its own unmet needs, and those of the
// entries that its traffic passes through.
func Problems(view View, e *entry.Entry) []Problem {
	var problems []Problem
	for _, key := range Required(e) {
		if view.Get(key) == nil {
			problem := Problem{Holder: e, Message: fmt.Sprintf("%s %s needs to exist", key.Kind.Name, key.Name)}
			if !MeshWide(key.Kind) {
				problem.Subjects = []entry.Key{key}
			}
			problems = append(problems, problem)
		}
	}
	if shapesService(e.Key.Kind) {
		c := compile(view, serviceOf(e))
		problems = slices.Concat(problems, c.problems, exportProblems(view, c))
	}
	switch body := e.Body.(type) {
	case *v1beta1.ServiceIntentionsEntry:
		problems = append(problems, intentionProblems(view, e, body)...)
	case *v1beta1.IngressGatewayEntry:
		problems = slices.Concat(problems, nameClash(view, e, kinds.TerminatingGateway), listenerProblems(view, e, true))
	case *v1beta1.TerminatingGatewayEntry:
		problems = append(problems, nameClash(view, e, kinds.IngressGateway)...)
	case *v1beta1.PeeringAcceptorEntry:
		problems = append(problems, nameClash(view, e, kinds.PeeringDialer)...)
	case *v1beta1.PeeringDialerEntry:
		problems = append(problems, nameClash(view, e, kinds.PeeringAcceptor)...)
	case *v1beta1.ExportedServicesEntry:
		for _, resolver := range slices.Concat(view.All(kinds.ServiceResolver), view.All(kinds.ServiceSplitter), view.All(kinds.ServiceRouter)) {
			if exporter(view, serviceOf(resolver)) != nil {
				problems = append(problems, exportProblems(view, compile(view, serviceOf(resolver)))...)
			}
		}
	}
	return distinctProblems(problems)
}

func intentionProblems(view View, e *entry.Entry, body *v1beta1.ServiceIntentionsEntry) []Problem {
	if e.Name == entry.Wildcard {
		return nil
	}
	c := compile(view, serviceOf(e))
	l7 := slices.IndexFunc(body.Sources, func(source v1beta1.IntentionSource) bool { return len(source.Permissions) > 0 })
	if head, known := c.head(); l7 >= 0 && known && !speaksHTTP(head.protocol) {
		return append(c.problems, Problem{
			Holder: e, Field: fmt.Sprintf("sources[%d].permissions", l7), Message: head.needsHTTP(), Protocol: true, Subjects: c.subjects,
		})
	}
	return c.problems
}

func nameClash(view View, e *entry.Entry, other *kinds.Kind) []Problem {
	if rival := view.Get(serviceOf(e).key(other)); rival != nil {
		return []Problem{{Holder: e, Message: fmt.Sprintf("%s has the same name, and needs to go first", rival)}}
	}
	return nil
}

// listenerProblems checks each listener's protocol. Once a tcp listener exists, Consul lets its service
// change protocol, short of gaining a router or splitter; strict is for writing the gateway itself.
func listenerProblems(view View, e *entry.Entry, strict bool) []Problem {
	var problems []Problem
	for i, listener := range e.Body.(*v1beta1.IngressGatewayEntry).Listeners {
		for j, listed := range listener.Services {
			to := target{service: serviceOf(e)}.follow(v1beta1.ResolverTarget{
				ServiceRef: v1beta1.ServiceRef{Service: listed.Name, Namespace: listed.Namespace},
			})
			if listed.Name == entry.Wildcard || listed.Partition != "" {
				continue
			}
			c := compile(view, to.service)
			problems = append(problems, c.problems...)
			head, known := c.head()
			tolerated := !strict && listener.Protocol == tcp && len(c.l7) == 0
			if known && head.protocol != string(listener.Protocol) && !tolerated {
				problems = append(problems, Problem{
					Holder: e, Field: fmt.Sprintf("listeners[%d].services[%d]", i, j),
					Message: fmt.Sprintf("service %s needs protocol %s, like the listener on port %d, not %s",
						to.service, listener.Protocol, listener.Port, head.protocol),
					Protocol: true, Subjects: c.subjects,
				})
			}
		}
	}
	return problems
}

// exporter returns the entry that exports a service to a peer, or nil.
func exporter(view View, s service) *entry.Entry {
	for _, e := range view.All(kinds.ExportedServices) {
		for _, exported := range e.Body.(*v1beta1.ExportedServicesEntry).Services {
			covers := exported.Namespace == entry.Wildcard ||
				exported.Namespace == s.namespace && (exported.Name == s.name || exported.Name == entry.Wildcard)
			if covers && slices.ContainsFunc(exported.Consumers, func(c v1beta1.ServiceConsumer) bool { return c.Peer != "" }) {
				return e
			}
		}
	}
	return nil
}

// exportProblems counts every resolver that the chain refers to, as Consul does, even where no traffic reaches it.
func exportProblems(view View, c *chain) []Problem {
	holder := exporter(view, c.start)
	if holder == nil {
		return nil
	}
	exits, subjects := slices.Clone(c.exits), slices.Clone(c.subjects)
	read := c.read.Clone()
	var lately *entry.Entry
	for i := 0; i < len(subjects); i++ {
		resolver := view.Get(entry.Key{Kind: kinds.ServiceResolver, Namespace: subjects[i].Namespace, Name: subjects[i].Name})
		if resolver == nil {
			continue
		}
		if leavesDatacenter(resolver.Body.(*v1beta1.ServiceResolverEntry)) {
			exits = append(exits, link{from: resolver})
		}
		if leavesLately(resolver.Body.(*v1beta1.ServiceResolverEntry)) {
			lately = cmp.Or(lately, resolver)
		}
		for _, ref := range Refs(resolver) {
			if ref.Kind == kinds.ServiceDefaults && !read.Has(ref) {
				read.Insert(ref)
				subjects = append(subjects, ref)
			}
		}
	}
	if len(exits) == 0 && lately != nil {
		return []Problem{{Holder: holder, Subjects: subjects, Recent: true, Message: fmt.Sprintf(
			"from Consul 1.16, service %s cannot be exported to a peer while %s redirects to a peer or fails over to another datacenter", c.start, lately)}}
	}
	if len(exits) == 0 {
		return nil
	}
	return []Problem{{Holder: holder, Subjects: subjects, Message: fmt.Sprintf(
		"service %s cannot be exported to a peer while %s leads to another datacenter or partition", c.start, exits[0].from)}}
}

func leavesDatacenter(resolver *v1beta1.ServiceResolverEntry) bool {
	for _, failover := range resolver.Failover {
		if len(failover.Datacenters) > 0 {
			return true
		}
	}
	return resolver.Redirect != nil && resolver.Redirect.Datacenter != ""
}

func leavesLately(resolver *v1beta1.ServiceResolverEntry) bool {
	for _, failover := range resolver.Failover {
		if slices.ContainsFunc(failover.Targets, func(t v1beta1.ResolverTarget) bool { return t.Datacenter != "" }) {
			return true
		}
	}
	return resolver.Redirect != nil && resolver.Redirect.Peer != ""
}

// newlyPermissive faults a change to permissive mutual TLS that the mesh entry does not allow. What is permissive may stay so.
func newlyPermissive(before View, e *entry.Entry) []Problem {
	permissive := func(e *entry.Entry) bool {
		switch body := cmp.Or(e, &entry.Entry{}).Body.(type) {
		case *v1beta1.ServiceDefaultsEntry:
			return body.MutualTLSMode == "permissive"
		case *v1beta1.ProxyDefaultsEntry:
			return body.MutualTLSMode == "permissive"
		}
		return false
	}
	if !permissive(e) || permissive(before.Get(e.Key)) {
		return nil
	}
	if mesh := before.Get(entry.NewKey(kinds.Mesh, "", kinds.Mesh.FixedName)); mesh != nil && mesh.Body.(*v1beta1.MeshEntry).AllowEnablingPermissiveMutualTLS {
		return nil
	}
	return []Problem{{Holder: e, Field: "mutualTLSMode", Recent: true, Message: "permissive mutual TLS needs allowEnablingPermissiveMutualTLS in the Mesh"}}
}

// newExportTargets faults a change that sends an exported tcp service's traffic somewhere new. The peer
// checks the identity of whatever answers, and would refuse it.
func newExportTargets(before, after View, s service) []Problem {
	holder := exporter(after, s)
	if holder == nil {
		return nil
	}
	c := compile(after, s)
	if head, known := c.head(); !known || speaksHTTP(head.protocol) {
		return nil
	}
	// An identity has no subset, and does not tell one peer from another.
	identity := func(t target) target {
		if t.subset = ""; t.peer != "" {
			t.peer = entry.Wildcard
		}
		return t
	}
	old := map[target]bool{}
	for end := range compile(before, s).ends {
		old[identity(end)] = true
	}
	var problems []Problem
	for end := range c.ends {
		if !old[identity(end)] {
			problems = append(problems, Problem{Holder: holder, Exported: s.key(kinds.ServiceDefaults), Subjects: c.subjects, Message: fmt.Sprintf(
				"tcp service %s cannot start to send traffic to %s while it is exported to a peer", s, end.service)})
		}
	}
	slices.SortFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Message, b.Message) })
	return problems
}
