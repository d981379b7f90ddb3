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
	var listed []whole[api.ACLRole]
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
	role, err := findACL[whole[api.ACLRole]](ctx, r.acls, kinds.ACLRole, "/v1/acl/role/name/"+name)
	if err != nil || role == nil {
		return nil, err
	}
	return fromRole(role, own), nil
}

func fromRole(read *whole[api.ACLRole], own ownCredentials) *entry.Entry {
	role := &read.typed
	description, mark := entry.CutACLMark(role.Description)
	live := entry.Live{ID: role.ID, Protected: own.why(role.ID, role.Description)}
	for _, link := range role.Policies {
		if entry.IsGatewayPolicy(link.Name) {
			live.GatewayPolicies = append(live.GatewayPolicies, strings.ToLower(link.Name))
		}
	}
	body := &v1beta1.ACLRoleEntry{}
	unknown := decodeACL(read.json, body)
	body.Description = description
	body.Policies = slices.DeleteFunc(body.Policies, func(link v1beta1.ACLLink) bool { return entry.IsGatewayPolicy(link.Name) })
	return asRead(entry.NewLacking(role.Name, entry.Scope{}, body, unknown), mark.Owner, role.ModifyIndex, live)
}

func (r roles) put(ctx context.Context, w Write, stored *entry.Entry) error {
	if w.Chore == plan.GivePolicy || w.Chore == plan.TakePolicy {
		return r.relink(ctx, w, stored)
	}
	role, err := inLibraryType[api.ACLRole](w.Entry.Body)
	if err != nil {
		return err
	}
	role.ID = stored.ID()
	role.Name = w.Entry.Name
	role.Description = entry.ACLMark{Owner: w.mark()}.After(role.Description)
	if stored != nil {
		for _, name := range stored.Live.GatewayPolicies {
			role.Policies = append(role.Policies, &api.ACLLink{Name: name})
		}
	}
	_, err = upsert(role.ID, r.api.ACL().RoleCreate, r.api.ACL().RoleUpdate, role, r.options(ctx, kinds.ACLRole))
	return err
}

// relink gives a role a policy, or takes that away. All else of the role stays as it is, whoever owns it.
func (r roles) relink(ctx context.Context, w Write, stored *entry.Entry) error {
	if len(stored.Unknown) > 0 {
		return refusal("%s has %s, for which Lictor has no field, so a change of its policies would erase that", stored, stored.Unknown[0].Path)
	}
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
