package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// describer puts one entry into words.
type describer struct {
	*Part
	entry *entry.Entry
}

func describe(e *entry.Entry) *Part {
	d := describer{&Part{Kind: e.Key.Kind.Name, Name: entry.Key{Namespace: e.Key.Namespace, Name: e.Name}.QualifiedName()}, e}
	switch body := e.Body.(type) {
	case *v1beta1.ProxyDefaultsEntry:
		d.Note, _ = entry.ConfigProtocol(body.Config)
	case *v1beta1.ServiceDefaultsEntry:
		d.Note = string(body.Protocol)
	case *v1beta1.ServiceRouterEntry:
		d.router(body)
	case *v1beta1.ServiceSplitterEntry:
		for _, split := range body.Splits {
			d.link(Forward, fmt.Sprint(split.Weight, "%"), v1beta1.ResolverTarget{ServiceRef: split.ServiceRef, Partition: split.Partition}, "")
		}
	case *v1beta1.ServiceResolverEntry:
		d.resolver(body)
	case *v1beta1.ServiceIntentionsEntry:
		for _, s := range body.Sources {
			d.link(Intention, traffic.SourceWords(&s), service(s.Name, s.Namespace, s.Partition, s.Peer), s.SamenessGroup)
		}
	case *v1beta1.IngressGatewayEntry:
		for _, listener := range body.Listeners {
			for _, s := range listener.Services {
				d.link(Forward, words(fmt.Sprint(listener.Protocol, ":", listener.Port), strings.Join(s.Hosts, ",")), service(s.Name, s.Namespace, s.Partition, ""), "")
			}
		}
	case *v1beta1.TerminatingGatewayEntry:
		for _, s := range body.Services {
			d.link(Forward, "", service(s.Name, s.Namespace, "", ""), "")
		}
	}
	return d.Part
}

func service(name, namespace, partition, peer string) v1beta1.ResolverTarget {
	return v1beta1.ResolverTarget{ServiceRef: v1beta1.ServiceRef{Service: name, Namespace: namespace}, Partition: partition, Peer: peer}
}

func (d describer) link(linkType LinkType, label string, to v1beta1.ResolverTarget, group string) *Link {
	key := entry.NewKey(d.entry.Key.Kind, cmp.Or(to.Namespace, d.entry.Key.Namespace), "")
	key.Name = cmp.Or(to.Service, d.entry.Name)
	d.Links = append(d.Links, Link{Type: linkType, Label: label, Other: Target{
		Service: key.QualifiedName(), Subset: to.ServiceSubset,
		Elsewhere: words(to.Datacenter, after("partition ", to.Partition), after("peer ", to.Peer), after("sameness group ", group)),
	}})
	return &d.Links[len(d.Links)-1]
}

func (d describer) router(body *v1beta1.ServiceRouterEntry) {
	catchesAll := false
	for _, route := range body.Routes {
		label := traffic.MatchWords(route.Match.HTTP)
		catchesAll = catchesAll || label == traffic.AllPaths
		d.link(Forward, label, v1beta1.ResolverTarget{ServiceRef: route.Destination.ServiceRef, Partition: route.Destination.Partition}, "")
	}
	if !catchesAll {
		d.link(Forward, "otherwise", v1beta1.ResolverTarget{}, "")
	}
}

func (d describer) resolver(body *v1beta1.ServiceResolverEntry) {
	for _, name := range slices.Sorted(maps.Keys(body.Subsets)) {
		d.Subsets = append(d.Subsets, Subset{name, body.Subsets[name].Filter, name == body.DefaultSubset})
	}
	if body.Redirect != nil {
		d.link(Redirect, "redirect", body.Redirect.ResolverTarget, body.Redirect.SamenessGroup)
	}
	for _, from := range slices.Sorted(maps.Keys(body.Failover)) {
		failover := body.Failover[from]
		targets := failover.Targets
		if len(targets) == 0 {
			targets = []v1beta1.ResolverTarget{{ServiceRef: failover.ServiceRef, Datacenter: strings.Join(failover.Datacenters, ", then ")}}
		}
		for i, to := range targets {
			label := "failover"
			if len(targets) > 1 {
				label = fmt.Sprint("failover ", i+1)
			}
			if link := d.link(Failover, label, to, failover.SamenessGroup); from != entry.Wildcard {
				if link.FromSubset = from; link.Other.Service == d.Name {
					link.Other.Subset = cmp.Or(link.Other.Subset, from)
				}
			}
		}
	}
}

// after puts a prefix on text, unless that is empty.
func after(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// words joins those that are not empty.
func words(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(word string) bool { return word == "" }), " ")
}
