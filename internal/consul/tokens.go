package consul

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/uuid"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Tokens and binding rules have no name in Consul. Lictor's have one in their mark, and any other goes by its ID.

// nameOf returns the name of the one with that ID and mark.
func (a *acls) nameOf(id string, mark entry.ACLMark) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if mark.Name != "" {
		a.names[id] = mark.Name
	}
	return cmp.Or(a.names[id], id)
}

// markFor returns the mark to write on one. With no owner it goes by its ID again.
func (a *acls) markFor(id, name, owner string) entry.ACLMark {
	a.mu.Lock()
	defer a.mu.Unlock()
	if owner == "" {
		delete(a.names, id)
	}
	return entry.ACLMark{Owner: owner, Name: name}
}

// newestOfEach returns one entry for each name, with the older ones as retired. entries is oldest first.
func newestOfEach(entries []*entry.Entry) (newest []*entry.Entry) {
	byKey := map[entry.Key]*entry.Entry{}
	for _, e := range slices.Backward(entries) {
		switch current := byKey[e.Key]; {
		case current == nil:
			byKey[e.Key], newest = e, append(newest, e)
		case e.Protected() == "":
			current.Live.Retired = append(current.Live.Retired, e.Live.ID)
		}
	}
	return newest
}

func (a *acls) readBindingRules(ctx context.Context, own ownCredentials) (entries []*entry.Entry, _ error) {
	rules, err := askACL[[]api.ACLBindingRule](ctx, a, kinds.ACLBindingRule, "/v1/acl/binding-rules")
	slices.SortFunc(rules, func(a, b api.ACLBindingRule) int { return cmp.Compare(a.CreateIndex, b.CreateIndex) })
	for _, rule := range rules {
		description, mark := entry.CutACLMark(rule.Description)
		live := entry.Live{ID: rule.ID, Protected: own.why(rule.ID, rule.Description)}
		if strings.EqualFold(rule.AuthMethod, a.authMethod) {
			live.Protected = own.why(strings.ToLower(rule.BindName), rule.Description)
		}
		body := &v1beta1.ACLBindingRuleEntry{
			Description: description, AuthMethod: rule.AuthMethod, Selector: rule.Selector, BindType: string(rule.BindType), BindName: rule.BindName,
		}
		entries = append(entries, asRead(entry.New(a.nameOf(rule.ID, mark), entry.Scope{}, body), mark.Owner, rule.ModifyIndex, live))
	}
	return newestOfEach(entries), err
}

func (a *acls) putBindingRule(e *entry.Entry, owner string, stored *entry.Entry, options *api.WriteOptions) error {
	body := e.Body.(*v1beta1.ACLBindingRuleEntry)
	rule := &api.ACLBindingRule{AuthMethod: body.AuthMethod, Selector: body.Selector, BindType: api.BindingRuleBindType(body.BindType), BindName: body.BindName}
	// Its auth method cannot change, so a new rule then retires the old.
	if stored != nil && stored.Body.(*v1beta1.ACLBindingRuleEntry).AuthMethod == body.AuthMethod {
		rule.ID = stored.Live.ID
	}
	rule.Description = a.markFor(rule.ID, e.Name, owner).After(body.Description)
	return upsert(rule.ID, a.api.ACL().BindingRuleCreate, a.api.ACL().BindingRuleUpdate, rule, options)
}

// managementTokens are the descriptions that Consul gives the first token.
var managementTokens = []string{"Bootstrap Token (Global Management)", "Initial Management Token", "Master Token"}

func (a *acls) readTokens(ctx context.Context, own ownCredentials) (entries []*entry.Entry, _ error) {
	tokens, err := askACL[[]api.ACLTokenListEntry](ctx, a, kinds.ACLToken, "/v1/acl/tokens")
	// What a login has made comes and goes with its user.
	tokens = slices.DeleteFunc(tokens, func(token api.ACLTokenListEntry) bool { return token.AuthMethod != "" })
	slices.SortFunc(tokens, func(a, b api.ACLTokenListEntry) int { return cmp.Compare(a.CreateIndex, b.CreateIndex) })
	for _, token := range tokens {
		description, mark := entry.CutACLMark(token.Description)
		if mark.Accessor != token.AccessorID {
			mark = entry.ACLMark{}
		}
		live := entry.Live{ID: token.AccessorID, Created: token.CreateTime, Protected: own.why(token.AccessorID, token.Description), Version: mark.Rotation}
		if strings.HasPrefix(token.AccessorID, builtInID) || mark.Owner == "" && slices.Contains(managementTokens, description) {
			live.Protected = builtIn
		}
		if live.Protected == "" && token.SecretID != "<hidden>" {
			live.Secret = entry.NewSecret(token.SecretID)
		}
		body := &v1beta1.ACLTokenEntry{
			Description: description, ACLRights: fromRights(token.Policies, token.ServiceIdentities, token.NodeIdentities),
			Roles: fromLinks(token.Roles), Local: token.Local,
		}
		if token.ExpirationTime != nil {
			body.ExpirationTTL = v1beta1.Duration(token.ExpirationTime.Sub(token.CreateTime).String())
		}
		e := entry.NewLacking(a.nameOf(token.AccessorID, mark), body, templated(token.TemplatedPolicies))
		entries = append(entries, asRead(e, mark.Owner, token.ModifyIndex, live))
	}
	return newestOfEach(entries), err
}

// putToken changes a token and those that it has replaced, since they still work. What cannot change takes a new one.
func (a *acls) putToken(e *entry.Entry, owner string, stored *entry.Entry, options *api.WriteOptions) error {
	body := e.Body.(*v1beta1.ACLTokenEntry)
	if stored == nil {
		return a.createToken(e, owner, options)
	}
	for _, id := range append(slices.Clone(stored.Live.Retired), stored.Live.ID) {
		current, err := askACL[*api.ACLToken](options.Context(), a, kinds.ACLToken, "/v1/acl/token/"+id)
		if err != nil {
			return err
		}
		_, mark := entry.CutACLMark(current.Description)
		token := a.tokenFor(id, e, owner, mark.Rotation)
		if token.Local = current.Local; token.Local && !body.Local {
			// Consul refuses datacenters on a local token, and without them an identity would count everywhere.
			token.ServiceIdentities = slices.DeleteFunc(token.ServiceIdentities, func(i *api.ACLServiceIdentity) bool { return len(i.Datacenters) > 0 })
		}
		if _, _, err := a.api.ACL().TokenUpdate(token, options); err != nil {
			return err
		}
	}
	if entry.NeedsNewToken(stored, e) {
		return a.createToken(e, owner, options)
	}
	return nil
}

func (a *acls) tokenFor(id string, e *entry.Entry, owner, rotation string) *api.ACLToken {
	body, mark := e.Body.(*v1beta1.ACLTokenEntry), a.markFor(id, e.Name, owner)
	mark.Accessor, mark.Rotation = id, rotation
	token := &api.ACLToken{AccessorID: id, Description: mark.After(body.Description), Roles: toLinks(body.Roles), Local: body.Local}
	token.Policies, token.ServiceIdentities, token.NodeIdentities = toRights(body.ACLRights)
	return token
}

// createToken makes the token and its mark in one write, so that whatever becomes of the answer, it is found again.
func (a *acls) createToken(e *entry.Entry, owner string, options *api.WriteOptions) error {
	body := e.Body.(*v1beta1.ACLTokenEntry)
	token := a.tokenFor(string(uuid.NewUUID()), e, owner, body.Rotation.ID)
	token.ExpirationTTL = entry.Duration(body.ExpirationTTL)
	_, _, err := a.api.ACL().TokenCreate(token, options)
	return err
}

// Rotate makes a new token in place of a stored one, which is retired but still works.
func (c *Client) Rotate(ctx context.Context, declared, stored *entry.Entry) error {
	return c.ifUnchanged(ctx, stored.Key, stored.ModifyIndex, func(ctx context.Context, stored *entry.Entry) error {
		ctx, err := c.acl.authorized(ctx)
		if err != nil {
			return err
		}
		return c.acl.createToken(declared, stored.Meta[entry.OwnerMeta], c.acl.options(ctx, kinds.ACLToken))
	})
}
