package consul

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// acls is the backend for policies, roles, binding rules and tokens.
type acls struct {
	*Client
	// token is for this API alone. Without one, missing says why, unless the client's own is to be used.
	token, missing string
	// authMethod is the one that the client logs in through.
	authMethod string

	mu sync.Mutex
	// rules holds each policy as it was last read, by ID, since the list leaves its rules out.
	rules map[string]*api.ACLPolicy
	// names holds the name that each binding rule and token was last marked with, by ID, so that it is still known if
	// someone edits the mark away.
	names map[string]string
}

func newACLs(c *Client) *acls {
	return &acls{Client: c, rules: map[string]*api.ACLPolicy{}, names: map[string]string{}}
}

// authorized returns a context whose requests have the token for ACLs.
func (a *acls) authorized(ctx context.Context) (context.Context, error) {
	switch {
	case a.missing != "":
		return nil, refusal("%s", a.missing)
	case a.token == "":
		return ctx, nil
	}
	return withToken(ctx, a.token), nil
}

// datacenter returns where a kind is kept. Each datacenter has auth methods of its own; the rest is the primary's.
func (a *acls) datacenter(kind *kinds.Kind) string {
	if kind == kinds.ACLBindingRule {
		return ""
	}
	return a.Client.datacenter()
}

func (a *acls) options(ctx context.Context, kind *kinds.Kind) *api.WriteOptions {
	return (&api.WriteOptions{Datacenter: a.datacenter(kind)}).WithContext(ctx)
}

func askACL[T any](ctx context.Context, a *acls, kind *kinds.Kind, path string) (T, error) {
	return ask[T](ctx, a.Client, path, api.QueryOptions{Datacenter: a.datacenter(kind)})
}

func (a *acls) read(ctx context.Context, kind *kinds.Kind, _ []entry.Key) ([]*entry.Entry, error) {
	own, err := a.ownCredentials(ctx)
	if err != nil {
		return nil, err
	}
	if ctx, err = a.authorized(ctx); err != nil {
		return nil, err
	}
	switch kind {
	case kinds.ACLPolicy:
		return a.readPolicies(ctx, own)
	case kinds.ACLRole:
		return a.readRoles(ctx, own)
	case kinds.ACLBindingRule:
		return a.readBindingRules(ctx, own)
	}
	return a.readTokens(ctx, own)
}

func (a *acls) put(ctx context.Context, e *entry.Entry, by writer, stored *entry.Entry) error {
	mark := by.mark
	ctx, err := a.authorized(ctx)
	if err != nil {
		return err
	}
	options, live := a.options(ctx, e.Key.Kind), cmp.Or(stored, &entry.Entry{Live: &entry.Live{}}).Live
	switch body := e.Body.(type) {
	case *v1beta1.ACLPolicyEntry:
		policy := &api.ACLPolicy{
			ID: live.ID, Name: e.Name, Description: entry.ACLMark{Owner: mark}.After(body.Description), Rules: body.Rules, Datacenters: body.Datacenters,
		}
		return upsert(live.ID, a.api.ACL().PolicyCreate, a.api.ACL().PolicyUpdate, policy, options)
	case *v1beta1.ACLRoleEntry:
		role := &api.ACLRole{ID: live.ID, Name: e.Name, Description: entry.ACLMark{Owner: mark}.After(body.Description)}
		role.Policies, role.ServiceIdentities, role.NodeIdentities = toRights(body.ACLRights)
		for _, name := range live.GatewayPolicies {
			role.Policies = append(role.Policies, &api.ACLLink{Name: name})
		}
		return upsert(live.ID, a.api.ACL().RoleCreate, a.api.ACL().RoleUpdate, role, options)
	case *v1beta1.ACLBindingRuleEntry:
		return a.putBindingRule(e, mark, stored, options)
	}
	return a.putToken(e, mark, stored, options)
}

type aclWrite[T any] func(*T, *api.WriteOptions) (*T, *api.WriteMeta, error)

func upsert[T any](id string, create, update aclWrite[T], value *T, options *api.WriteOptions) error {
	if id != "" {
		create = update
	}
	_, _, err := create(value, options)
	return err
}

func (a *acls) remove(ctx context.Context, stored *entry.Entry) error {
	// The newest goes last, so that a crash never leaves an older one in its place.
	return a.removeIDs(ctx, stored.Key.Kind, append(slices.Clone(stored.Live.Retired), stored.Live.ID))
}

func (a *acls) removeIDs(ctx context.Context, kind *kinds.Kind, ids []string) error {
	ctx, err := a.authorized(ctx)
	remove := map[*kinds.Kind]func(string, *api.WriteOptions) (*api.WriteMeta, error){
		kinds.ACLPolicy: a.api.ACL().PolicyDelete, kinds.ACLRole: a.api.ACL().RoleDelete,
		kinds.ACLBindingRule: a.api.ACL().BindingRuleDelete, kinds.ACLToken: a.api.ACL().TokenDelete,
	}[kind]
	for _, id := range ids {
		if err == nil {
			_, err = remove(id, a.options(ctx, kind))
		}
	}
	return err
}

// Retire deletes the tokens or binding rules that a stored one has replaced.
func (c *Client) Retire(ctx context.Context, stored *entry.Entry) error {
	return c.ifUnchanged(ctx, stored.Key, stored.ModifyIndex, func(ctx context.Context, now *entry.Entry) error {
		return c.acl.removeIDs(ctx, now.Key.Kind, now.Live.Retired)
	})
}

func (a *acls) readPolicies(ctx context.Context, own ownCredentials) (entries []*entry.Entry, _ error) {
	listed, err := askACL[[]api.ACLPolicyListEntry](ctx, a, kinds.ACLPolicy, "/v1/acl/policies")
	if err != nil {
		return nil, err
	}
	a.mu.Lock()
	known := a.rules
	a.mu.Unlock()
	read := map[string]*api.ACLPolicy{}
	for _, stub := range listed {
		policy := known[stub.ID]
		if policy == nil || policy.ModifyIndex != stub.ModifyIndex || !slices.Equal(policy.Hash, stub.Hash) {
			policy, err = askACL[*api.ACLPolicy](ctx, a, kinds.ACLPolicy, "/v1/acl/policy/"+stub.ID)
			if failure, ok := errors.AsType[*Error](err); ok && failure.Class == Unavailable && failure.Status/100 == 4 {
				// That is how Consul says that it has gone meanwhile.
				return nil, ErrChanged
			} else if err != nil {
				return nil, err
			}
		}
		read[stub.ID] = policy
		description, mark := entry.CutACLMark(policy.Description)
		live := entry.Live{ID: policy.ID, Protected: own.why(policy.ID, policy.Description)}
		if entry.BuiltInPolicy(policy.Name) || strings.HasPrefix(policy.ID, builtInID) {
			live.Protected = builtIn
		}
		body := &v1beta1.ACLPolicyEntry{Description: description, Rules: policy.Rules, Datacenters: policy.Datacenters}
		entries = append(entries, asRead(entry.New(policy.Name, entry.Scope{}, body), mark.Owner, policy.ModifyIndex, live))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.rules = read
	return entries, nil
}

func (a *acls) readRoles(ctx context.Context, own ownCredentials) (entries []*entry.Entry, _ error) {
	roles, err := askACL[[]api.ACLRole](ctx, a, kinds.ACLRole, "/v1/acl/roles")
	for _, role := range roles {
		description, mark := entry.CutACLMark(role.Description)
		live := entry.Live{ID: role.ID, Protected: own.why(role.ID, role.Description)}
		policies := slices.DeleteFunc(role.Policies, func(link *api.ACLLink) bool {
			if entry.IsGatewayPolicy(link.Name) {
				live.GatewayPolicies = append(live.GatewayPolicies, strings.ToLower(link.Name))
			}
			return entry.IsGatewayPolicy(link.Name)
		})
		body := &v1beta1.ACLRoleEntry{Description: description, ACLRights: fromRights(policies, role.ServiceIdentities, role.NodeIdentities)}
		e := entry.NewLacking(role.Name, body, templated(role.TemplatedPolicies))
		entries = append(entries, asRead(e, mark.Owner, role.ModifyIndex, live))
	}
	return entries, err
}

// LinkPolicy gives a role a policy or, without linked, takes that away. All else of the role stays as it is.
func (c *Client) LinkPolicy(ctx context.Context, role *entry.Entry, policy string, linked bool) error {
	return c.ifUnchanged(ctx, role.Key, role.ModifyIndex, func(ctx context.Context, role *entry.Entry) error {
		ctx, err := c.acl.authorized(ctx)
		if err != nil {
			return err
		}
		whole, err := askACL[*api.ACLRole](ctx, c.acl, kinds.ACLRole, "/v1/acl/role/"+role.Live.ID)
		if err != nil {
			return err
		}
		whole.Policies = slices.DeleteFunc(whole.Policies, func(link *api.ACLLink) bool { return strings.EqualFold(link.Name, policy) })
		if linked {
			whole.Policies = append(whole.Policies, &api.ACLLink{Name: policy})
		}
		_, _, err = c.api.ACL().RoleUpdate(whole, c.acl.options(ctx, kinds.ACLRole))
		return err
	})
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

// What Lictor never changes, worded to follow a name.
const (
	builtIn = "is built into Consul"
	ownUse  = "is part of the credentials that Lictor itself uses"
	// builtInID begins the ID of each built-in policy and token.
	builtInID = "00000000-0000-0000-0000-"
)

// ownCredentials holds the IDs of the client's tokens, their roles and their policies, and the names of those roles.
type ownCredentials map[string]bool

func (o ownCredentials) why(id, description string) string {
	if o[id] || strings.HasSuffix(description, MadeByInit) {
		return ownUse
	}
	return ""
}

// ownCredentials fails rather than guess, since nothing else keeps Lictor from locking itself out.
func (a *acls) ownCredentials(ctx context.Context) (ownCredentials, error) {
	forACLs, err := a.authorized(ctx)
	if err != nil {
		return nil, err
	}
	own := ownCredentials{}
	if a.token == "" {
		// A user's token, in a command that only reads.
		return own, nil
	}
	for _, ctx := range []context.Context{forACLs, ctx} {
		token, err := ask[*api.ACLToken](ctx, a.Client, "/v1/acl/token/self", api.QueryOptions{})
		if failure, ok := errors.AsType[*Error](err); ok && failure.Status == http.StatusForbidden && ctx == forACLs {
			return nil, refusal("the token for ACLs is refused: %v", err)
		} else if ok && failure.Status == http.StatusForbidden && a.anonymous {
			continue
		} else if err != nil {
			return nil, err
		}
		own[token.AccessorID] = true
		policies := token.Policies
		for _, link := range token.Roles {
			role, err := askACL[*api.ACLRole](forACLs, a, kinds.ACLRole, "/v1/acl/role/"+link.ID)
			if err != nil {
				return nil, err
			}
			own[role.ID], own[strings.ToLower(role.Name)], policies = true, true, append(policies, role.Policies...)
		}
		for _, link := range policies {
			own[link.ID] = true
		}
	}
	return own, nil
}
