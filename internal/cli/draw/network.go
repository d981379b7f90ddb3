package draw

import (
	"slices"

	"lictor.dev/lictor/internal/mesh/kinds"
)

type shape int

const (
	serviceShape   shape = iota // what callers dial
	stepShape                   // an entry that traffic passes through
	instancesShape              // where it ends
)

type node struct {
	id       int
	shape    shape
	lines    []string
	notReady bool
}

type edge struct {
	from, to *node
	linkType LinkType
	label    string
}

// network is the picture as boxes and arrows, which Mermaid and DOT spell differently.
type network struct {
	nodes    []*node
	edges    []edge
	services map[string]*Service
	known    map[nodeKey]*node
}

type nodeKey struct {
	Target
	shape shape
	kind  string
}

func (p *Picture) network() *network {
	n := &network{services: p.byName(), known: map[nodeKey]*node{}}
	for _, part := range p.MeshWide {
		if part.Note != "" || !part.NotReady.IsZero() {
			n.node(nodeKey{Target{Service: part.Name}, stepShape, part.Kind}, part.title(), part.Note).mark(part)
		}
	}
	for _, s := range p.Services {
		if front, first := n.front(Target{Service: s.Name}), n.enter(Target{Service: s.Name}, chain); first != front {
			n.edges = append(n.edges, edge{front, first, Forward, ""})
		}
		for _, part := range s.Parts {
			n.add(s, part)
		}
	}
	n.attachSubsets(p)
	return n
}

// chain is the kinds that a caller's request passes through.
var chain = []*kinds.Kind{kinds.ServiceRouter, kinds.ServiceSplitter, kinds.ServiceResolver}

func (n *network) add(s *Service, part *Part) {
	self := Target{Service: s.Name}
	kind := kinds.ByName(part.Kind)
	from := n.front(self)
	switch {
	case slices.Contains(chain, kind):
		from = n.step(s, part)
	case part.Contribution != "" && !part.NotReady.IsZero():
	case kind == kinds.IngressGateway || kind == kinds.TerminatingGateway:
		from.lines = append(from.lines, part.title())
	case part.Note != "":
		from.lines = append(from.lines, part.Note)
	}
	from.mark(part)
	if part.Contribution != "" && !part.NotReady.IsZero() {
		// What is in force of it is among its owner's links.
		return
	}

	for _, subset := range part.Subsets {
		if to := n.enter(Target{Service: s.Name, Subset: subset.Name}, nil); subset.Default {
			n.edges = append(n.edges, edge{from, to, Forward, "default"})
		}
	}
	for _, link := range part.Links {
		e := edge{from, nil, link.Type, link.Label}
		switch {
		case link.Type == Intention:
			e.from, e.to = n.front(link.Other), from
		case !slices.Contains(chain, kind):
			e.to = n.front(link.Other)
		case kind == kinds.ServiceResolver && link.Other == self:
			e.to = n.enter(self, nil)
		case kind == kinds.ServiceResolver || kind == kinds.ServiceSplitter && link.Other == self:
			e.to = n.enter(link.Other, chain[2:])
		default: // a route or a split skips the other service's router
			e.to = n.enter(link.Other, chain[1:])
		}
		if link.FromSubset != "" {
			e.from = n.enter(Target{Service: s.Name, Subset: link.FromSubset}, nil)
		}
		n.edges = append(n.edges, e)
	}
}

// attachSubsets hangs each subset that no traffic reaches from its resolver.
func (n *network) attachSubsets(p *Picture) {
	reached := map[*node]bool{}
	for _, e := range n.edges {
		reached[e.to] = true
	}
	for _, s := range p.Services {
		if resolver := s.part(kinds.ServiceResolver); resolver != nil {
			for _, subset := range resolver.Subsets {
				if to := n.enter(Target{Service: s.Name, Subset: subset.Name}, nil); !reached[to] {
					n.edges = append(n.edges, edge{n.step(s, resolver), to, Failover, "unused"})
				}
			}
		}
	}
}

func (n *network) front(t Target) *node { return n.node(nodeKey{t, serviceShape, ""}, t.String()) }

func (n *network) step(s *Service, part *Part) *node {
	return n.node(nodeKey{Target{Service: s.Name}, stepShape, part.Kind}, s.Name+" "+part.title())
}

// enter returns the first of these steps that the target has, or else its instances.
func (n *network) enter(t Target, steps []*kinds.Kind) *node {
	s := n.services[t.Service]
	if t.Elsewhere != "" {
		return n.node(nodeKey{t, instancesShape, ""}, t.String())
	}
	if t.Subset != "" {
		filter := "(no such subset)"
		if resolver := s.part(kinds.ServiceResolver); resolver != nil {
			if i := slices.IndexFunc(resolver.Subsets, func(s Subset) bool { return s.Name == t.Subset }); i >= 0 {
				filter = resolver.Subsets[i].Filter
			}
		}
		return n.node(nodeKey{t, instancesShape, ""}, t.String(), filter)
	}
	for _, kind := range steps {
		if part := s.part(kind); part != nil {
			return n.step(s, part)
		}
	}
	if !slices.ContainsFunc(chain, func(kind *kinds.Kind) bool { return s.part(kind) != nil }) {
		return n.front(t) // nothing stands between its name and its instances
	}
	return n.node(nodeKey{t, instancesShape, ""}, t.String()+" instances")
}

func (n *network) node(key nodeKey, lines ...string) *node {
	if n.known[key] == nil {
		n.known[key] = &node{id: len(n.nodes), shape: key.shape, lines: slices.DeleteFunc(lines, func(line string) bool { return line == "" })}
		n.nodes = append(n.nodes, n.known[key])
	}
	return n.known[key]
}

func (n *node) mark(part *Part) {
	if !part.NotReady.IsZero() {
		n.lines = append(n.lines, "✗ "+part.title()+" not ready: "+string(part.NotReady.Reason))
		n.notReady = true
	}
}
