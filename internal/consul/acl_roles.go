package consul

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// roles is the aclKind of roles.
type roles struct{ *acls }

func (roles) listPath() string { return "/v1/acl/roles" }

func (roles) parseList(_ context.Context, raw json.RawMessage, _ uint64, own ownCredentials) ([]*entry.Entry, error) {
	var listed []api.ACLRole
	if err := json.Unmarshal(raw, &listed); err != nil {
		return nil, err
	}
	entries := make([]*entry.Entry, len(listed))
	for i := range listed {
		entries[i] = fromRole(&listed[i], own)
	}
	return entries, nil
}

func (r roles) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	role, err := findACL[api.ACLRole](ctx, r.acls, kinds.ACLRole, "/v1/acl/role/name/"+name)
	if err != nil || role == nil {
		return nil, err
	}
	return fromRole(role, own), nil
}

func fromRole(role *api.ACLRole, own ownCredentials) *entry.Entry {
	description, mark := entry.CutACLMark(role.Description)
	live := entry.Live{ID: role.ID, Protected: own.why(role.ID, role.Description)}
	var policies []*api.ACLLink
	for _, link := range role.Policies {
		if entry.IsGatewayPolicy(link.Name) {
			live.GatewayPolicies = append(live.GatewayPolicies, strings.ToLower(link.Name))
		} else {
			policies = append(policies, link)
		}
	}
	body := &v1beta1.ACLRoleEntry{Description: description, ACLRights: fromRights(policies, role.ServiceIdentities, role.NodeIdentities)}
	return asRead(entry.NewLacking(role.Name, body, templated(role.TemplatedPolicies)), mark.Owner, role.ModifyIndex, live)
}

func (r roles) put(ctx context.Context, w Write, stored *entry.Entry) error {
	if w.Chore == plan.GivePolicy || w.Chore == plan.TakePolicy {
		return r.relink(ctx, w, stored)
	}
	body := w.Entry.Body.(*v1beta1.ACLRoleEntry)
	role := &api.ACLRole{ID: stored.ID(), Name: w.Entry.Name, Description: entry.ACLMark{Owner: w.mark()}.After(body.Description)}
	role.Policies, role.ServiceIdentities, role.NodeIdentities = toRights(body.ACLRights)
	if stored != nil {
		for _, name := range stored.Live.GatewayPolicies {
			role.Policies = append(role.Policies, &api.ACLLink{Name: name})
		}
	}
	_, err := upsert(role.ID, r.api.ACL().RoleCreate, r.api.ACL().RoleUpdate, role, r.options(ctx, kinds.ACLRole))
	return err
}

// relink gives a role a policy, or takes that away. All else of the role stays as it is, whoever owns it.
func (r roles) relink(ctx context.Context, w Write, stored *entry.Entry) error {
	role, err := findACL[api.ACLRole](ctx, r.acls, kinds.ACLRole, "/v1/acl/role/"+stored.Live.ID)
	if err != nil {
		return err
	}
	if role == nil {
		return ErrChanged
	}
	role.Policies = slices.DeleteFunc(role.Policies, func(link *api.ACLLink) bool { return strings.EqualFold(link.Name, w.Policy) })
	if w.Chore == plan.GivePolicy {
		role.Policies = append(role.Policies, &api.ACLLink{Name: w.Policy})
	}
	_, _, err = r.api.ACL().RoleUpdate(role, r.options(ctx, kinds.ACLRole))
	return err
}

func (r roles) remove(id string, options *api.WriteOptions) error {
	_, err := r.api.ACL().RoleDelete(id, options)
	return err
}

// templated returns a newer Consul's templated policies, for which Lictor has no field.
func templated(policies []*api.ACLTemplatedPolicy) (unknown []entry.Value) {
	for _, policy := range policies {
		unknown = append(unknown, entry.Value{Path: "templatedPolicies[" + policy.TemplateName + "]", Text: "{}"})
	}
	return unknown
}

func fromLinks(links []*api.ACLLink) (named []v1beta1.ACLLink) {
	for _, link := range links {
		named = append(named, v1beta1.ACLLink{Name: link.Name})
	}
	return named
}

func toLinks(named []v1beta1.ACLLink) (links []*api.ACLLink) {
	for _, link := range named {
		links = append(links, &api.ACLLink{Name: link.Name})
	}
	return links
}

func fromRights(policies []*api.ACLLink, services []*api.ACLServiceIdentity, nodes []*api.ACLNodeIdentity) v1beta1.ACLRights {
	rights := v1beta1.ACLRights{Policies: fromLinks(policies)}
	for _, identity := range services {
		rights.ServiceIdentities = append(rights.ServiceIdentities, v1beta1.ACLServiceIdentity(*identity))
	}
	for _, identity := range nodes {
		rights.NodeIdentities = append(rights.NodeIdentities, v1beta1.ACLNodeIdentity(*identity))
	}
	return rights
}

func toRights(rights v1beta1.ACLRights) (policies []*api.ACLLink, services []*api.ACLServiceIdentity, nodes []*api.ACLNodeIdentity) {
	for _, identity := range rights.ServiceIdentities {
		services = append(services, new(api.ACLServiceIdentity(identity)))
	}
	for _, identity := range rights.NodeIdentities {
		nodes = append(nodes, new(api.ACLNodeIdentity(identity)))
	}
	return toLinks(rights.Policies), services, nodes
}
