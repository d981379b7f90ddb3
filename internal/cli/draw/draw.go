// Package draw draws how config entries steer traffic, as a terminal tree, Mermaid or DOT.
package draw

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Item is an entry to draw.
type Item struct {
	Entry *entry.Entry
	// NotReady is the reason and message of an entry that is not Ready.
	NotReady source.Unready
	// Contribution is the namespace/name of one that is drawn apart from its owner's entry.
	Contribution string
}

// Picture is every service that has an entry, in order of name.
type Picture struct {
	Services []*Service `json:"services"`
	// MeshWide holds the entries that belong to no service.
	MeshWide []*Part `json:"meshWide,omitempty"`
}

// Service is the entries that are named after one service or gateway.
type Service struct {
	Name string `json:"name"`
	// Parts are in the order in which a request meets them.
	Parts []*Part `json:"entries"`
}

// Part is one entry.
type Part struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Note is a setting worth showing, such as the protocol.
	Note     string         `json:"note,omitempty"`
	NotReady source.Unready `json:"notReady,omitzero"`
	// Contribution is as in an Item.
	Contribution string   `json:"contribution,omitempty"`
	Subsets      []Subset `json:"subsets,omitempty"`
	Links        []Link   `json:"links,omitempty"`
}

// Subset is part of a service's instances.
type Subset struct {
	Name    string `json:"name"`
	Filter  string `json:"filter,omitempty"`
	Default bool   `json:"default,omitempty"`
}

// LinkType says what a Link does.
type LinkType string

// The types of link.
const (
	Forward   LinkType = "forward" // a route, a split or a gateway's service
	Redirect  LinkType = "redirect"
	Failover  LinkType = "failover"
	Intention LinkType = "intention"
)

// Link is where a part sends traffic or, for an Intention, who may call it.
type Link struct {
	Type  LinkType `json:"type"`
	Label string   `json:"label,omitempty"`
	// FromSubset is the subset that fails over, or empty for all.
	FromSubset string `json:"fromSubset,omitempty"`
	Other      Target `json:"other"`
}

// Target is a service or one of its subsets.
type Target struct {
	Service string `json:"service"`
	Subset  string `json:"subset,omitempty"`
	// Elsewhere is another datacenter, partition, peer or sameness group.
	Elsewhere string `json:"elsewhere,omitempty"`
}

func (t Target) String() string {
	name := t.Service
	if t.Subset != "" {
		name += " [" + t.Subset + "]"
	}
	if t.Elsewhere != "" {
		name += " in " + t.Elsewhere
	}
	return name
}

// order is that in which a request meets the kinds.
var order = []*kinds.Kind{
	kinds.ServiceDefaults, kinds.IngressGateway, kinds.TerminatingGateway, kinds.ServiceIntentions,
	kinds.ServiceRouter, kinds.ServiceSplitter, kinds.ServiceResolver,
}

// New arranges config entries by service. Other kinds steer no traffic, and are left out.
func New(items []Item) *Picture {
	items = slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Entry.Key.Kind.API != kinds.ConfigAPI })
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(slices.Index(order, a.Entry.Key.Kind)-slices.Index(order, b.Entry.Key.Kind), a.Entry.Key.Compare(b.Entry.Key))
	})
	p := &Picture{Services: []*Service{}}
	services := map[string]*Service{}
	for _, item := range items {
		part := describe(item.Entry)
		part.NotReady, part.Contribution = item.NotReady, item.Contribution
		if item.Entry.Key.Kind.Global {
			p.MeshWide = append(p.MeshWide, part)
			continue
		}
		if services[part.Name] == nil {
			services[part.Name] = &Service{Name: part.Name}
		}
		services[part.Name].Parts = append(services[part.Name].Parts, part)
	}
	p.Services = append(p.Services, slices.SortedFunc(maps.Values(services), func(a, b *Service) int { return cmp.Compare(a.Name, b.Name) })...)
	return p
}

func (p *Picture) byName() map[string]*Service {
	services := map[string]*Service{}
	for _, s := range p.Services {
		services[s.Name] = s
	}
	return services
}

// part returns the service's entry of a kind, or nil. The service may be nil.
func (s *Service) part(kind *kinds.Kind) *Part {
	if s != nil {
		for _, part := range s.Parts {
			if part.Kind == kind.Name {
				return part
			}
		}
	}
	return nil
}

// title is a short name for the part's kind.
func (p *Part) title() string {
	title := p.Kind + " " + p.Name
	if kind := kinds.ByName(p.Kind); !kind.Global {
		title = strings.ReplaceAll(strings.TrimPrefix(kind.ConsulKind, "service-"), "-", " ")
	}
	return title + after(", contribution ", p.Contribution)
}
