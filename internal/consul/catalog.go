package consul

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// agentCheck is on every node that has an agent. monitorCheck is consul-esm's, and goes with its node.
	agentCheck   = "serfHealth"
	monitorCheck = "externalNodeHealth"
)

// catalog is the backend for registrations: the instances on nodes that have no agent.
type catalog struct{ *Client }

func (c catalog) read(ctx context.Context, _ *kinds.Kind, keys []entry.Key) (entries []*entry.Entry, err error) {
	services := map[entry.Key]bool{}
	for _, key := range keys {
		services[entry.Key{Kind: key.Kind, Namespace: key.Namespace, Name: key.Service()}] = true
	}
	if len(keys) == 0 {
		if services, err = c.services(ctx); err != nil {
			return nil, err
		}
	}
	for service := range services {
		instances, err := ask[[]api.ServiceEntry](ctx, c.Client, "/v1/health/service/"+service.Name, api.QueryOptions{Namespace: c.namespace(service)})
		if err != nil {
			return nil, err
		}
		for _, instance := range instances {
			if external(instance.Node, instance.Checks) && instance.Service.Kind == api.ServiceKindTypical {
				entries = append(entries, fromInstance(instance, entry.Scope{Namespace: service.Namespace}))
			}
		}
	}
	return entries, nil
}

func (c catalog) services(ctx context.Context) (map[entry.Key]bool, error) {
	namespaces := []api.Namespace{{}}
	if c.namespaced {
		var err error
		if namespaces, err = ask[[]api.Namespace](ctx, c.Client, "/v1/namespaces", api.QueryOptions{}); err != nil {
			return nil, err
		}
	}
	services := map[entry.Key]bool{}
	for _, namespace := range namespaces {
		tags, err := ask[map[string][]string](ctx, c.Client, "/v1/catalog/services", api.QueryOptions{Namespace: namespace.Name})
		if err != nil {
			return nil, err
		}
		for name := range tags {
			services[entry.NewKey(kinds.Registration, namespace.Name, name)] = true
		}
	}
	return services, nil
}

// external reports whether a node is left to registrations. consul-k8s and Consul's dataplanes keep synthetic ones.
func external(node *api.Node, checks api.HealthChecks) bool {
	return node.Meta[entry.SyntheticNodeMeta] != "true" && !slices.ContainsFunc(checks, func(check *api.HealthCheck) bool { return check.CheckID == agentCheck })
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
	if c.namespaced {
		everywhere.Namespace = entry.Wildcard
	}
	list, err := ask[api.CatalogNodeServiceList](ctx, c.Client, "/v1/catalog/node-services/"+r.Node, everywhere)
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
	n.checks, err = ask[api.HealthChecks](ctx, c.Client, "/v1/health/node/"+r.Node, everywhere)
	return n, err
}

func (n node) check(id string) *api.HealthCheck {
	if i := slices.IndexFunc(n.checks, func(check *api.HealthCheck) bool { return strings.EqualFold(check.CheckID, id) }); i >= 0 {
		return n.checks[i]
	}
	return nil
}

func (c catalog) put(ctx context.Context, e *entry.Entry, by writer, stored *entry.Entry) error {
	mark := by.mark
	r := e.Body.(*v1beta1.RegistrationEntry)
	n, err := c.node(ctx, e)
	if err != nil {
		return err
	}
	// A node that was made for the instance goes with it to its next owner.
	previous := cmp.Or(stored, &entry.Entry{}).Meta[entry.OwnerMeta]
	keeps := n.Node == nil || n.Meta[ownerKey] != "" && (by.answersFor(n.Meta[ownerKey]) || n.Meta[ownerKey] == previous)
	request := toRegistration(e, mark, c.namespace(e.Key))
	if n.Node != nil && (!keeps || r.SkipNodeUpdate) {
		setNode(request, n.Node, mark)
	}
	request.SkipNodeUpdate = !keeps
	if err := n.refuses(r, request, by, stored != nil); err != nil {
		return err
	}
	if err := c.checkNodeID(ctx, n, request); err != nil {
		return err
	}

	var dropped string
	if stored != nil && stored.Body.(*v1beta1.RegistrationEntry).Check != nil {
		was := stored.Body.(*v1beta1.RegistrationEntry).Check
		if running := n.check(was.CheckID); r.Check == nil || !strings.EqualFold(was.CheckID, r.Check.CheckID) {
			dropped = was.CheckID
		} else if running != nil && was.Status == r.Check.Status {
			request.Check.Status, request.Check.Output = running.Status, running.Output
		}
	}
	options := (&api.WriteOptions{}).WithContext(ctx)
	if _, err = c.api.Catalog().Register(request, options); err == nil && dropped != "" {
		_, err = c.api.Catalog().Deregister(&api.CatalogDeregistration{Node: r.Node, CheckID: dropped, Namespace: request.Service.Namespace}, options)
	}
	return err
}

// refuses says why a registration would harm what else is on its node. Consul would overwrite any of it.
func (n node) refuses(r *v1beta1.RegistrationEntry, request *api.CatalogRegistration, by writer, replaces bool) error {
	switch {
	case n.Node == nil && r.Address == "":
		return &Error{Class: Inconsistent, Message: fmt.Sprintf("node %s does not exist, and without an address it cannot be made", r.Node)}
	case n.Node == nil:
		return nil
	case !external(n.Node, n.checks):
		return refusal("node %s has an agent, or belongs to a dataplane, so Lictor never touches it", r.Node)
	case n.own != nil && !replaces && !by.answersFor(n.own.Meta[ownerKey]):
		return refusal("node %s already has an instance %s, of service %s", r.Node, n.own.ID, n.own.Service)
	case entry.ReliesOnNode(r) && request.Address != r.Address:
		return refusal("node %s has the address %s, which is not this object's to change: give the service an address of its own", r.Node, n.Address)
	}
	owner := entry.ParseOwner(by.mark)
	for _, other := range n.others {
		theirs := entry.ParseOwner(other.Meta[ownerKey])
		if request.Address != n.Address && other.Address == "" && (theirs.Installation != owner.Installation || theirs.Namespace != owner.Namespace) {
			return refusal("the address of node %s is also that of someone else's instance, %s", r.Node, other.ID)
		}
	}
	if r.Check == nil {
		return nil
	}
	taken := n.check(r.Check.CheckID)
	if taken == nil || strings.EqualFold(taken.ServiceID, r.Service.ID) {
		return nil
	}
	renamed := slices.ContainsFunc(n.others, func(other *api.AgentService) bool {
		return other.ID == taken.ServiceID && by.answersFor(other.Meta[ownerKey])
	})
	if !renamed {
		return refusal("node %s already has a check %s, which is not this instance's", r.Node, taken.CheckID)
	}
	return nil
}

// checkNodeID refuses another node's ID. Consul would take that for a rename, and delete the other with all on it.
func (c catalog) checkNodeID(ctx context.Context, n node, request *api.CatalogRegistration) error {
	if request.ID == "" || n.Node != nil && n.ID == request.ID {
		return nil
	}
	all, err := ask[[]api.Node](ctx, c.Client, "/v1/catalog/nodes", api.QueryOptions{})
	if i := slices.IndexFunc(all, func(other api.Node) bool { return strings.EqualFold(other.ID, request.ID) }); i >= 0 {
		return refusal("the id %s is that of node %s", request.ID, all[i].Node)
	}
	return err
}

func (c catalog) remove(ctx context.Context, stored *entry.Entry) error {
	n, err := c.node(ctx, stored)
	if err != nil || n.own == nil || !external(n.Node, n.checks) {
		return err
	}
	options, keeper := (&api.WriteOptions{}).WithContext(ctx), entry.ParseOwner(n.Meta[ownerKey])
	request := &api.CatalogDeregistration{Node: n.Node.Node, ServiceID: n.own.ID, Namespace: c.namespace(stored.Key)}
	heir := slices.IndexFunc(n.others, func(other *api.AgentService) bool {
		return entry.ParseOwner(other.Meta[ownerKey]).Installation == keeper.Installation
	})
	switch {
	case keeper == entry.Owner{} || keeper.Installation != stored.Owner().Installation:
	case len(n.others) == 0 && !slices.ContainsFunc(n.checks, func(check *api.HealthCheck) bool { return check.ServiceID == "" && check.CheckID != monitorCheck }):
		// One request, so that no crash leaves the node behind.
		request.ServiceID = ""
	case keeper == stored.Owner() && heir >= 0:
		handover := &api.CatalogRegistration{Node: n.Node.Node}
		setNode(handover, n.Node, n.others[heir].Meta[ownerKey])
		if _, err := c.api.Catalog().Register(handover, options); err != nil {
			return err
		}
	}
	_, err = c.api.Catalog().Deregister(request, options)
	return err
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
