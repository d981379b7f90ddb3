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
		// What an earlier write has left goes first, so that the marks of retired checks never pile up.
		left := slices.DeleteFunc(slices.Clone(stored.Live.Retired), func(id string) bool {
			return checkIn(w.Entry, id) != nil || !n.mayDrop(id, stored.Owner())
		})
		// If one has to stay, the write below takes its mark off.
		if err := c.dropChecks(ctx, n, stored, left); err != nil || w.Chore == plan.Retire && len(left) == len(stored.Live.Retired) {
			return err
		}
	}
	request, err := c.request(ctx, w, n, stored)
	if err != nil {
		return err
	}
	marks := checkMarks{}
	for _, check := range request.Checks {
		marks.set(check.CheckID, check.Status)
	}
	// The old checks go last, since an instance without any would count as passing. They are marked on the instance, so that
	// they are found again whatever becomes of those requests.
	dropped := n.dropped(w, stored)
	for _, id := range dropped {
		marks.set(id, retired)
	}
	request.Service.Meta = withMeta(request.Service.Meta, marks.withOwner(w.mark()))
	if err := c.nudge(ctx, request, n.keepStatuses(request.Checks, w, stored)); err != nil {
		return err
	}
	if err := c.register(ctx, request); err != nil {
		return err
	}
	return c.dropChecks(ctx, n, w.Entry, dropped)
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
	if err := n.refuses(request, w, stored); err != nil {
		return nil, err
	}
	return request, c.checkNodeID(ctx, n, request)
}

// nudge sends a registration with another output for some of its checks. Consul ignores a change to only the type or the
// exposed port of a check, so those go in with a change that the next request takes back.
func (c catalog) nudge(ctx context.Context, request *api.CatalogRegistration, checks api.HealthChecks) error {
	if len(checks) == 0 {
		return nil
	}
	for _, check := range checks {
		check.Output += " "
	}
	err := c.register(ctx, request)
	if err != nil {
		return err
	}
	for _, check := range checks {
		check.Output = strings.TrimSuffix(check.Output, " ")
	}
	return nil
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

func (c catalog) dropChecks(ctx context.Context, n node, instance *entry.Entry, ids []string) error {
	for _, id := range ids {
		check := n.check(id)
		if check == nil {
			continue
		}
		request := &api.CatalogDeregistration{Node: n.Node.Node, CheckID: id}
		if check.ServiceID != "" {
			request.Namespace = c.namespace(instance.Key)
		}
		if err := c.deregister(ctx, request); err != nil {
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
	marks := checkMarksOf(n.own)
	var ownNodeChecks []string
	hasNodeChecks := false
	for _, check := range n.checks {
		switch {
		case check.ServiceID != "":
		case marks.of(check.CheckID) != "" && n.mayDrop(check.CheckID, stored.Owner()):
			ownNodeChecks = append(ownNodeChecks, check.CheckID)
		case check.CheckID != monitorCheck:
			hasNodeChecks = true
		}
	}
	switch {
	case keeper == entry.Owner{} || keeper.Installation != stored.Owner().Installation:
	case len(n.others) == 0 && !hasNodeChecks:
		// One request, so that no crash leaves the node behind.
		request.ServiceID = ""
		ownNodeChecks = nil
	case keeper == stored.Owner() && heir >= 0:
		handover := &api.CatalogRegistration{Node: n.Node.Node}
		setNode(handover, n.Node, n.others[heir].Meta[ownerKey])
		if err := c.register(ctx, handover); err != nil {
			return err
		}
	}
	// These go first, since only the instance tells that they are Lictor's.
	if err := c.dropChecks(ctx, n, stored, ownNodeChecks); err != nil {
		return err
	}
	return c.deregister(ctx, request)
}
