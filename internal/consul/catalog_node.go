package consul

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

const (
	// agentCheck is on every node that has an agent. monitorCheck is consul-esm's, and goes with its node.
	agentCheck   = "serfHealth"
	monitorCheck = "externalNodeHealth"
)

// external reports whether a node is left to registrations. consul-k8s and Consul's dataplanes keep synthetic ones.
func external(node *api.Node, hasAgent bool) bool {
	return node.Meta[entry.SyntheticNodeMeta] != "true" && !hasAgent
}

// node is all that the catalog has on one node.
type node struct {
	// Node is nil if there is none.
	*api.Node
	// own is the instance in question, if it is there.
	own    *api.AgentService
	others []*api.AgentService
	checks api.HealthChecks
}

func (c catalog) node(ctx context.Context, e *entry.Entry) (n node, err error) {
	r, everywhere := e.Body.(*v1beta1.RegistrationEntry), api.QueryOptions{}
	if c.config.Namespaced {
		everywhere.Namespace = entry.Wildcard
	}
	list, err := readWhole[api.CatalogNodeServiceList](ctx, c.Client, "/v1/catalog/node-services/"+r.Node, everywhere)
	if err != nil || list.Node == nil {
		return n, err
	}
	for _, service := range list.Services {
		if strings.EqualFold(service.ID, r.Service.ID) && entry.NewKey(e.Key.Kind, service.Namespace, "").Namespace == e.Key.Namespace {
			n.own = service
		} else {
			n.others = append(n.others, service)
		}
	}
	n.Node = list.Node
	n.checks, err = readWhole[api.HealthChecks](ctx, c.Client, "/v1/health/node/"+r.Node, everywhere)
	return n, err
}

// unchanged reads the node of a registration, and the instance as it is there. It fails unless that has modifyIndex.
func (c catalog) unchanged(ctx context.Context, e *entry.Entry, modifyIndex uint64) (n node, stored *entry.Entry, err error) {
	n, err = c.node(ctx, e)
	if err != nil {
		return n, nil, err
	}
	if n.own != nil {
		// This finds none if another service has the instance's ID.
		stored, err = c.Get(ctx, e.Key)
	}
	if err != nil {
		return n, nil, err
	}
	return n, stored, mayChange(stored, modifyIndex)
}

// answersFor reports whether a mark is the writer's, or that of an object which it replaces.
func (w Write) answersFor(mark string) bool {
	return mark == w.mark() || slices.Contains(w.Replaced, entry.ParseOwner(mark))
}

// refuses says why a registration would harm what else is on its node. Consul would overwrite any of it.
func (n node) refuses(request *api.CatalogRegistration, w Write, stored *entry.Entry) error {
	r := w.Entry.Body.(*v1beta1.RegistrationEntry)
	switch {
	case n.Node == nil && r.Address == "":
		return &Error{Class: Inconsistent, Message: fmt.Sprintf("node %s does not exist, and without an address it cannot be made", r.Node)}
	case n.Node == nil:
		return nil
	case !external(n.Node, n.check(agentCheck) != nil):
		return refusal("node %s has an agent, or belongs to a dataplane, so Lictor never touches it", r.Node)
	case n.own != nil && stored == nil && !w.answersFor(n.own.Meta[ownerKey]):
		return refusal("node %s already has an instance %s, of service %s", r.Node, n.own.ID, n.own.Service)
	case entry.ReliesOnNode(r) && request.Address != r.Address:
		return refusal("node %s has the address %s, which is not this object's to change: give the service an address of its own", r.Node, n.Address)
	}
	owner := entry.ParseOwner(w.mark())
	for _, other := range n.others {
		if request.Address != n.Address && other.Address == "" && isStranger(other, owner) {
			return refusal("the address of node %s is also that of someone else's instance, %s", r.Node, other.ID)
		}
	}
	for _, check := range request.Checks {
		if err := n.refusesCheck(check, w, checkIn(stored, check.CheckID) != nil); err != nil {
			return err
		}
	}
	return nil
}

// setNode has a request leave a node as it is, but for its mark.
func setNode(request *api.CatalogRegistration, n *api.Node, mark string) {
	request.ID, request.Address, request.TaggedAddresses, request.Locality = n.ID, n.Address, n.TaggedAddresses, n.Locality
	request.NodeMeta = withMeta(n.Meta, map[string]string{ownerKey: mark})
}

// withMeta returns metadata with other keys of Lictor's own. Empty ones are left out.
func withMeta(meta, own map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, meta)
	maps.DeleteFunc(all, func(key, _ string) bool { return strings.HasPrefix(key, entry.CatalogMetaPrefix) })
	for key, value := range own {
		if value != "" {
			all[key] = value
		}
	}
	return all
}
