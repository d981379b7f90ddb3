package consul

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

func (c catalog) Put(ctx context.Context, w Write) (*entry.Entry, error) {
	err := c.inNamespace(ctx, w.Entry.Key.Namespace, func() error { return c.put(ctx, w) })
	if err != nil {
		return nil, err
	}
	return c.Get(ctx, w.Entry.Key)
}

func (c catalog) put(ctx context.Context, w Write) error {
	n, stored, err := c.unchanged(ctx, w.Entry, w.ModifyIndex)
	if err != nil {
		return err
	}
	if stored != nil {
		// An instance has room to record only one check that is to go, so any from an earlier write goes first.
		if err := c.dropChecks(ctx, stored, stored.Live.Retired...); err != nil || w.Chore == plan.Retire {
			return err
		}
	}
	request, err := c.request(ctx, w, n, stored)
	if err != nil {
		return err
	}

	var was *v1beta1.RegisteredCheck
	if stored != nil {
		was = stored.Body.(*v1beta1.RegistrationEntry).Check
	}
	switch {
	case was == nil:
		return c.register(ctx, request)
	case request.Check != nil && strings.EqualFold(was.CheckID, request.Check.CheckID):
		return c.registerSameCheck(ctx, request, was, n.check(was.CheckID))
	}
	// The old check goes last, since an instance without one would count as passing. Its ID is recorded on the instance, so
	// that it is found again whatever becomes of that request.
	request.Service.Meta[retiredKey] = was.CheckID
	if err := c.register(ctx, request); err != nil {
		return err
	}
	return c.dropChecks(ctx, stored, was.CheckID)
}

// request returns the registration to send, unless it would harm something else in the catalog.
func (c catalog) request(ctx context.Context, w Write, n node, stored *entry.Entry) (*api.CatalogRegistration, error) {
	r := w.Entry.Body.(*v1beta1.RegistrationEntry)
	// A node that was made for the instance goes with it to its next owner.
	previous := cmp.Or(stored, &entry.Entry{}).Meta[entry.OwnerMeta]
	keeps := n.Node == nil || n.Meta[ownerKey] != "" && (w.answersFor(n.Meta[ownerKey]) || n.Meta[ownerKey] == previous)
	request := toRegistration(w.Entry, w.mark(), c.namespace(w.Entry.Key))
	if n.Node != nil && (!keeps || r.SkipNodeUpdate) {
		setNode(request, n.Node, w.mark())
	}
	request.SkipNodeUpdate = !keeps
	if err := n.refuses(request, w, stored != nil); err != nil {
		return nil, err
	}
	return request, c.checkNodeID(ctx, n, request)
}

// registerSameCheck sends a registration that keeps its check. was is that check as declared before, and running as it is now.
func (c catalog) registerSameCheck(ctx context.Context, request *api.CatalogRegistration, was *v1beta1.RegisteredCheck, running *api.HealthCheck) error {
	check := request.Check
	if was.Status == check.Status {
		check.Status = running.Status
		check.Output = running.Output
	}
	if was.Type != check.Type || running.ExposedPort != check.ExposedPort {
		// Consul ignores a change to only these two, so they go in with a change of the output, which is then taken back.
		output := check.Output
		check.Output = running.Output + " "
		if err := c.register(ctx, request); err != nil {
			return err
		}
		check.Output = output
	}
	return c.register(ctx, request)
}

func (c catalog) register(ctx context.Context, request *api.CatalogRegistration) error {
	return c.send(ctx, func(ctx context.Context) error {
		_, err := c.api.Catalog().Register(request, (&api.WriteOptions{}).WithContext(ctx))
		return err
	})
}

func (c catalog) deregister(ctx context.Context, request *api.CatalogDeregistration) error {
	return c.send(ctx, func(ctx context.Context) error {
		_, err := c.api.Catalog().Deregister(request, (&api.WriteOptions{}).WithContext(ctx))
		return err
	})
}

func (c catalog) dropChecks(ctx context.Context, instance *entry.Entry, ids ...string) error {
	node := instance.Body.(*v1beta1.RegistrationEntry).Node
	for _, id := range ids {
		if err := c.deregister(ctx, &api.CatalogDeregistration{Node: node, CheckID: id, Namespace: c.namespace(instance.Key)}); err != nil {
			return err
		}
	}
	return nil
}

// checkNodeID refuses another node's ID. Consul would take that for a rename, and delete the other with all on it.
func (c catalog) checkNodeID(ctx context.Context, n node, request *api.CatalogRegistration) error {
	if request.ID == "" || n.Node != nil && n.ID == request.ID {
		return nil
	}
	options := api.QueryOptions{Filter: "ID matches " + strconv.Quote("(?i)^"+regexp.QuoteMeta(request.ID)+"$")}
	others, err := readWhole[[]api.Node](ctx, c.Client, "/v1/catalog/nodes", options)
	if len(others) > 0 {
		return refusal("the id %s is that of node %s", request.ID, others[0].Node)
	}
	return err
}

func (c catalog) Delete(ctx context.Context, stored *entry.Entry) error {
	n, _, err := c.unchanged(ctx, stored, stored.ModifyIndex)
	if err != nil {
		return err
	}
	request := &api.CatalogDeregistration{Node: n.Node.Node, ServiceID: n.own.ID, Namespace: c.namespace(stored.Key)}
	keeper := entry.ParseOwner(n.Meta[ownerKey])
	heir := slices.IndexFunc(n.others, func(other *api.AgentService) bool {
		return entry.ParseOwner(other.Meta[ownerKey]).Installation == keeper.Installation
	})
	hasNodeChecks := slices.ContainsFunc(n.checks, func(check *api.HealthCheck) bool {
		return check.ServiceID == "" && check.CheckID != monitorCheck
	})
	switch {
	case keeper == entry.Owner{} || keeper.Installation != stored.Owner().Installation:
	case len(n.others) == 0 && !hasNodeChecks:
		// One request, so that no crash leaves the node behind.
		request.ServiceID = ""
	case keeper == stored.Owner() && heir >= 0:
		handover := &api.CatalogRegistration{Node: n.Node.Node}
		setNode(handover, n.Node, n.others[heir].Meta[ownerKey])
		if err := c.register(ctx, handover); err != nil {
			return err
		}
	}
	return c.deregister(ctx, request)
}
