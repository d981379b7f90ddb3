// Package census says which services run, as far as Consul's catalog shows. It does no I/O.
package census

import "lictor.dev/lictor/internal/mesh/entry"

// Service names a service in lower case. Namespace is empty for Consul's default one.
type Service struct{ Namespace, Name string }

// ServiceOf returns the one service that an entry is for. It returns false for an entry that is mesh-wide.
func ServiceOf(key entry.Key) (Service, bool) {
	meshWide := key.Kind.Global || key.Name == entry.Wildcard || key.Namespace == entry.Wildcard
	return Service{key.Namespace, key.Service()}, !meshWide
}

// Presence says whether a service has instances, healthy or not.
type Presence int

// The presences. A service is Hidden if the token may not see it, if a datacenter has not answered, or if others take its calls.
const (
	Hidden Presence = iota
	Running
	Absent
)

// Census is the presence of some services at one moment. Any other counts as Hidden.
type Census map[Service]Presence

// Of returns the presence of what an entry is for. The mesh as a whole always runs.
func (c Census) Of(key entry.Key) Presence {
	service, single := ServiceOf(key)
	if !single {
		return Running
	}
	return c[service]
}

// MayRun reports whether a running service may rely on an entry.
func (c Census) MayRun(key entry.Key) bool { return c.Of(key) != Absent }

// Uniform returns a census in which all these services have one presence.
func Uniform(services []Service, presence Presence) Census {
	census := make(Census, len(services))
	for _, service := range services {
		census[service] = presence
	}
	return census
}
