// Package sharing takes the entries that several namespaces may make up apart, puts them together, and says what a
// grant admits. It is the one place that knows how the shared kinds differ.
package sharing

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Part is what a contribution adds: a source, a service on a listener or a terminating gateway, or an export.
type Part struct {
	// ID tells it from the entry's other parts, in any letter case.
	ID string
	// Name is that of the service that it is about, and Field leads to it from the entry.
	Name, Field string

	// One of the first four is set.
	source   *v1beta1.IntentionSource
	linked   *v1beta1.LinkedService
	exported *v1beta1.ExportedService
	listed   *v1beta1.IngressService
	listener *v1beta1.IngressListener
}

// Parts lists those of a body, which may be nil or of a kind that has none.
func Parts(body v1beta1.Body) (parts []Part) {
	id := func(name, namespace string) string {
		return entry.SourceID(&v1beta1.IntentionSource{Name: name, Namespace: namespace})
	}
	switch body := body.(type) {
	case *v1beta1.ServiceIntentionsEntry:
		for i := range body.Sources {
			s := &body.Sources[i]
			parts = append(parts, Part{ID: entry.SourceID(s), Name: s.Name, Field: fmt.Sprintf("sources[%d]", i), source: s})
		}
	case *v1beta1.TerminatingGatewayEntry:
		for i := range body.Services {
			s := &body.Services[i]
			parts = append(parts, Part{ID: id(s.Name, s.Namespace), Name: s.Name, Field: fmt.Sprintf("services[%d]", i), linked: s})
		}
	case *v1beta1.ExportedServicesEntry:
		for i := range body.Services {
			s := &body.Services[i]
			parts = append(parts, Part{ID: id(s.Name, s.Namespace), Name: s.Name, Field: fmt.Sprintf("services[%d]", i), exported: s})
		}
	case *v1beta1.IngressGatewayEntry:
		for i := range body.Listeners {
			listener := &body.Listeners[i]
			for j := range listener.Services {
				s := &listener.Services[j]
				parts = append(parts, Part{
					ID: fmt.Sprintf("%s port=%d", id(s.Name, s.Namespace), listener.Port), Name: s.Name,
					Field: fmt.Sprintf("listeners[%d].services[%d]", i, j), listed: s, listener: listener,
				})
			}
		}
	}
	return parts
}

// PartsOf is Parts for an entry, which may be nil.
func PartsOf(e *entry.Entry) []Part {
	if e == nil {
		return nil
	}
	return Parts(e.Body)
}

// ByKey returns an entry's parts by their Key.
func ByKey(e *entry.Entry) map[string]Part {
	parts := map[string]Part{}
	for _, part := range PartsOf(e) {
		parts[part.Key()] = part
	}
	return parts
}

// Key ignores case, so that a contribution cannot shadow a part by respelling it.
func (p Part) Key() string { return strings.ToLower(p.ID) }

// Noun is what a message calls it.
func (p Part) Noun() string {
	if p.source != nil {
		return "source"
	}
	return "service"
}

func (p Part) String() string { return p.Noun() + " " + p.ID }

// Local reports whether Name is a service of this Consul cluster, rather than of a peer.
func (p Part) Local() bool { return p.source == nil || p.source.Peer == "" }

// Namespace is the service's Consul namespace, if the part names one.
func (p Part) Namespace() string {
	switch {
	case p.source != nil:
		return p.source.Namespace
	case p.linked != nil:
		return p.linked.Namespace
	case p.exported != nil:
		return p.exported.Namespace
	}
	return p.listed.Namespace
}

// Same reports whether two parts of canonical entries say the same.
func (p Part) Same(other Part) bool {
	p.Field, p.listener, other.Field, other.listener = "", nil, "", nil
	return reflect.DeepEqual(p, other)
}

// SameParts reports whether two entries have the same parts, in any order.
func SameParts(a, b *entry.Entry) bool { return maps.EqualFunc(ByKey(a), ByKey(b), Part.Same) }

func (p Part) hosts() []string {
	if p.listed == nil {
		return nil
	}
	return p.listed.Hosts
}

// TakesNoHost reports whether the part has only hosts that it had before.
func (p Part) TakesNoHost(before Part) bool {
	return !slices.ContainsFunc(p.hosts(), func(host string) bool { return !slices.Contains(before.hosts(), host) })
}

// Misfit says why the part has no place in an owner's body, or nothing if it has.
func (p Part) Misfit(owner v1beta1.Body) string {
	gateway, ok := owner.(*v1beta1.IngressGatewayEntry)
	if !ok {
		return ""
	}
	protocol := protocolOf(p.listener)
	if slices.ContainsFunc(gateway.Listeners, func(l v1beta1.IngressListener) bool { return l.Port == p.listener.Port && protocolOf(&l) == protocol }) {
		return ""
	}
	return fmt.Sprintf("has no listener with port %d and protocol %s", p.listener.Port, protocol)
}

func protocolOf(listener *v1beta1.IngressListener) string {
	return strings.ToLower(cmp.Or(string(listener.Protocol), "tcp"))
}

// PartIDs names the parts of an entry.
func PartIDs(e *entry.Entry) []string {
	var ids []string
	for _, part := range PartsOf(e) {
		ids = append(ids, part.ID)
	}
	return ids
}
