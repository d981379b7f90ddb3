package graph

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// MeshWide reports whether an entry of the kind can alter the verdict on config entries that do not name it.
func MeshWide(kind *kinds.Kind) bool { return kind.Global && kind.API == kinds.ConfigAPI }

// Uses returns the subjects that an entry names and that may be missing from the manifests: its peers, or a binding rule's
// auth method and what the rule gives. They only have to outlast it.
func Uses(e *entry.Entry) (used []entry.Key) {
	peer := func(name string) {
		if name != "" {
			used = append(used, entry.NewKey(kinds.PeeringAcceptor, "", name))
		}
	}
	switch body := e.Body.(type) {
	case *v1beta1.ACLBindingRuleEntry:
		used = append(used, entry.NewKey(kinds.ACLAuthMethod, "", body.AuthMethod))
		if kind := map[string]*kinds.Kind{"role": kinds.ACLRole, "policy": kinds.ACLPolicy}[body.BindType]; kind != nil && !strings.Contains(body.BindName, "${") {
			used = append(used, entry.NewKey(kind, "", body.BindName))
		}
	case *v1beta1.ServiceIntentionsEntry:
		for _, source := range body.Sources {
			peer(source.Peer)
		}
	case *v1beta1.ServiceResolverEntry:
		if body.Redirect != nil {
			peer(body.Redirect.Peer)
		}
		for _, failover := range body.Failover {
			for _, target := range failover.Targets {
				peer(target.Peer)
			}
		}
	case *v1beta1.ExportedServicesEntry:
		for _, service := range body.Services {
			for _, consumer := range service.Consumers {
				peer(consumer.Peer)
			}
		}
	case *v1beta1.ServiceDefaultsEntry:
		for _, override := range body.UpstreamConfig.Overrides {
			peer(override.Peer)
		}
	case *v1beta1.SamenessGroupEntry:
		for _, member := range body.Members {
			peer(member.Peer)
		}
	}
	slices.SortFunc(used, entry.Key.Compare)
	return slices.Compact(used)
}

// inUse faults the deletion of an ACL object or a peering that others name. Consul would allow it, and drop their
// rights or traffic.
func inUse(view View, key entry.Key) (problems []Problem) {
	for _, user := range view.Referrers(Subject(key)) {
		problems = append(problems, Problem{Holder: user, Message: fmt.Sprintf("it uses %s %s", key.Kind.Name, key.Name)})
	}
	return problems
}
