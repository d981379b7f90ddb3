package census

import (
	"slices"
	"strings"

	"lictor.dev/lictor/internal/mesh/entry"
)

// Place is a service in one datacenter.
type Place struct {
	Service
	Datacenter string
}

// PlaceOf returns the place of a service as it is spelled.
func PlaceOf(namespace, name, datacenter string) Place {
	return Place{Service{namespace, strings.ToLower(name)}, datacenter}
}

// Group is the instances at one place, or those of them that a filter selects.
type Group struct {
	// Own are the service's. Mesh are those that a proxy connects to: its sidecars, and its own native ones.
	Own, Mesh []Instance
	// Hidden is set if there may be more, since the token may not see them or Consul has not answered.
	Hidden bool
	// Refusal is Consul's, of a filter that it cannot apply.
	Refusal string
}

// Selection is the instances that a subset, or a whole service, has in one datacenter.
type Selection struct {
	Place
	// Filter is empty for the whole service.
	Filter string
}

// Whole returns the selection without its filter.
func (s Selection) Whole() Selection { return Selection{Place: s.Place} }

// Survey is what has been read of the catalog. It may be all of it, or only some selections.
type Survey struct {
	// Datacenters has the one that was addressed first, and then those that are federated with it.
	Datacenters []string
	// Instances has all that a reading of the whole catalog found.
	Instances []Instance
	// Filtered is set if the token hid something from that reading. Unanswered has the datacenters that it lacks.
	Filtered   bool
	Unanswered []string
	// Skipped has the names in the catalog that Consul cannot be asked for.
	Skipped []string
	// NoEnvoyOn is a node whose agent is known to have no port for Envoy. It is the zero value if none is.
	NoEnvoyOn Node

	// whole is set once a service that groups lacks is known to have no instance.
	whole  bool
	groups map[Selection]Group
}

// Node is one in a datacenter.
type Node struct{ Datacenter, Name string }

// Home returns the datacenter that was addressed.
func (s *Survey) Home() string { return s.Datacenters[0] }

// Add notes what was read of a selection.
func (s *Survey) Add(selection Selection, group Group) {
	if s.groups == nil {
		s.groups = map[Selection]Group{}
	}
	s.groups[selection] = group
}

// Close ends a reading of the whole catalog. Unless the token hid something, no service has to be asked for again.
func (s *Survey) Close() {
	if s.Filtered {
		return
	}
	s.whole = true
	s.groups = nil
	for _, instance := range s.Instances {
		selection := Selection{Place: PlaceOf(instance.Namespace, instance.Name, instance.Datacenter)}
		group := s.groups[selection]
		if instance.Role != Sidecar {
			group.Own = append(group.Own, instance)
		}
		if instance.Role == Sidecar || instance.Role == Native {
			group.Mesh = append(group.Mesh, instance)
		}
		s.Add(selection, group)
	}
}

// Group returns a selection's instances, and false if Consul has yet to be asked for them.
func (s *Survey) Group(selection Selection) (Group, bool) {
	if group, read := s.groups[selection]; read {
		return group, true
	}
	switch {
	case slices.Contains(s.Unanswered, selection.Datacenter), !entry.Addressable(selection.Name):
		return Group{Hidden: true}, true
	case selection.Filter == "":
		return Group{}, s.whole || !slices.Contains(s.Datacenters, selection.Datacenter)
	}
	all, read := s.Group(selection.Whole())
	return Group{Hidden: all.Hidden}, read && len(all.Own)+len(all.Mesh) == 0
}

// Uncounted returns the services that were asked for by themselves, and of whose instances some may be missing.
func (s *Survey) Uncounted() (services []Service) {
	for selection, group := range s.groups {
		if group.Hidden {
			services = append(services, selection.Service)
		}
	}
	return services
}

// Tally is how many instances a selection has.
type Tally struct {
	// Usable are those that a proxy sends requests to.
	Total, Usable int
	// Hidden and Refusal are as in a Group.
	Hidden  bool
	Refusal string
}

// Dead reports whether requests are known to find no instance.
func (t Tally) Dead() bool { return t.Usable == 0 && !t.Hidden }

// Tally counts what the mesh routes to. A service with no sidecar is counted by itself, as a terminating gateway would.
// An instance with a warning gets requests, unless its subset has onlyPassing.
func (s *Survey) Tally(selection Selection, onlyPassing bool) Tally {
	all, _ := s.Group(selection.Whole())
	selected, read := s.Group(selection)
	counted := selected.Mesh
	if len(all.Mesh) == 0 {
		counted = selected.Own
	}
	worst := Warning
	if onlyPassing {
		worst = Passing
	}
	return Tally{
		Total:   len(counted),
		Usable:  Usable(counted, all.Own, worst),
		Hidden:  !read || all.Hidden || selected.Hidden,
		Refusal: selected.Refusal,
	}
}

// Limit is why an instance is known to read no HTTP, in words that follow its name. It is empty for one that may be Envoy.
type Limit string

// The limits. The first two know no router, splitter or resolver either.
const (
	IsBuiltIn Limit = "has Consul's built-in proxy"
	IsNative  Limit = "is Connect-native"
	IsTCP     Limit = "has a proxy that is registered with the protocol tcp"
)

// LimitOf returns the limit of an instance in the mesh.
func (s *Survey) LimitOf(instance Instance) Limit {
	switch {
	case instance.Role == Native:
		return IsNative
	case instance.BuiltIn, instance.Listens && s.NoEnvoyOn == Node{instance.Datacenter, instance.Node}:
		return IsBuiltIn
	case instance.TCP:
		return IsTCP
	}
	return ""
}
