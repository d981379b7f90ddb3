package sharing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Draft is an owner's body that is taking in parts.
type Draft struct {
	own   v1beta1.Body
	added []Part
	// taken holds all that only one part can have.
	taken map[string]bool
}

// NewDraft starts from a canonical body, which it does not change.
func NewDraft(own v1beta1.Body) *Draft {
	d := &Draft{own: own, taken: map[string]bool{}}
	for _, part := range Parts(own) {
		d.take(part)
	}
	return d
}

// claims describes what a part needs for itself alone.
func (p Part) claims() []string {
	claims := []string{p.String()}
	for _, host := range p.hosts() {
		claims = append(claims, fmt.Sprintf("host %s on port %d", host, p.listener.Port))
	}
	if p.listener != nil && protocolOf(p.listener) == "tcp" {
		claims = append(claims, fmt.Sprintf("a service for tcp port %d", p.listener.Port))
	}
	return claims
}

func (d *Draft) take(part Part) {
	for _, claim := range part.claims() {
		d.taken[strings.ToLower(claim)] = true
	}
}

// Add takes a part in, or returns what it would need that is taken.
func (d *Draft) Add(part Part) (clash string) {
	for _, claim := range part.claims() {
		if d.taken[strings.ToLower(claim)] {
			return claim
		}
	}
	d.take(part)
	d.added = append(d.added, part)
	return ""
}

// Body returns the whole. It does not depend on the order in which parts came.
func (d *Draft) Body() v1beta1.Body {
	slices.SortFunc(d.added, func(a, b Part) int { return cmp.Compare(a.Key(), b.Key()) })
	whole := join(d.own.DeepCopyBody(), d.added)
	if gateway, ok := whole.(*v1beta1.IngressGatewayEntry); ok {
		// Consul refuses a listener that nobody uses yet.
		gateway.Listeners = slices.DeleteFunc(gateway.Listeners, func(l v1beta1.IngressListener) bool { return len(l.Services) == 0 })
	}
	return whole
}

// join adds parts to a body, and returns it.
func join(whole v1beta1.Body, parts []Part) v1beta1.Body {
	for _, part := range parts {
		switch body := whole.(type) {
		case *v1beta1.ServiceIntentionsEntry:
			body.Sources = append(body.Sources, *part.source)
		case *v1beta1.TerminatingGatewayEntry:
			body.Services = append(body.Services, *part.linked)
		case *v1beta1.ExportedServicesEntry:
			body.Services = append(body.Services, *part.exported)
		case *v1beta1.IngressGatewayEntry:
			// A part goes with its listener.
			if i := slices.IndexFunc(body.Listeners, func(l v1beta1.IngressListener) bool { return l.Port == part.listener.Port }); i >= 0 {
				body.Listeners[i].Services = append(body.Listeners[i].Services, *part.listed)
			}
		}
	}
	return whole
}

// Without returns a copy of a body that lacks the parts with these keys.
func Without(body v1beta1.Body, keys sets.Set[string]) v1beta1.Body {
	return join(withoutParts(body), slices.DeleteFunc(Parts(body), func(part Part) bool { return keys.Has(part.Key()) }))
}

// InOrderOf returns an entry with its parts in the order that another has them in. Those that the other lacks come last.
func InOrderOf(e, other *entry.Entry) *entry.Entry {
	before := map[string]int{}
	others := PartsOf(other)
	for i, part := range others {
		before[part.Key()] = len(others) - i
	}
	parts := PartsOf(e)
	slices.SortStableFunc(parts, func(a, b Part) int { return before[b.Key()] - before[a.Key()] })
	return e.With(join(withoutParts(e.Body), parts))
}

func withoutParts(body v1beta1.Body) v1beta1.Body {
	bare := body.DeepCopyBody()
	switch bare := bare.(type) {
	case *v1beta1.ServiceIntentionsEntry:
		bare.Sources = nil
	case *v1beta1.TerminatingGatewayEntry:
		bare.Services = nil
	case *v1beta1.ExportedServicesEntry:
		bare.Services = nil
	case *v1beta1.IngressGatewayEntry:
		for i := range bare.Listeners {
			bare.Listeners[i].Services = nil
		}
	}
	return bare
}
