package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// managementTokens are the descriptions that Consul gives the first token.
var managementTokens = []string{"Bootstrap Token (Global Management)", "Initial Management Token", "Master Token"}

// tokens is the aclKind of tokens. An entry is the newest token of a name, together with those that it has replaced.
type tokens struct {
	*acls
	index *nameIndex
}

func (tokens) listPath() string { return "/v1/acl/tokens" }

func (t tokens) parseList(_ context.Context, raw json.RawMessage, _ uint64, own ownCredentials) ([]*entry.Entry, error) {
	var listed []api.ACLTokenListEntry
	if err := json.Unmarshal(raw, &listed); err != nil {
		return nil, err
	}
	return t.entries(listed, own), nil
}

func (t tokens) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	found, err := t.find(ctx, name)
	return named(t.entries(found, own), name), err
}

func (t tokens) find(ctx context.Context, name string) ([]api.ACLTokenListEntry, error) {
	return findNamed(t.index, name, func(id string) (*api.ACLTokenListEntry, error) { return t.findByID(ctx, id) })
}

func (t tokens) findByID(ctx context.Context, id string) (*api.ACLTokenListEntry, error) {
	return findACL[api.ACLTokenListEntry](ctx, t.acls, kinds.ACLToken, "/v1/acl/token/"+id)
}

func (t tokens) entries(all []api.ACLTokenListEntry, own ownCredentials) (entries []*entry.Entry) {
	// What a login has made comes and goes with its user.
	all = slices.DeleteFunc(all, func(token api.ACLTokenListEntry) bool { return token.AuthMethod != "" })
	slices.SortFunc(all, func(a, b api.ACLTokenListEntry) int { return cmp.Compare(a.CreateIndex, b.CreateIndex) })
	for i := range all {
		entries = append(entries, t.entry(&all[i], own))
	}
	return newestOfEach(entries)
}

func (t tokens) entry(token *api.ACLTokenListEntry, own ownCredentials) *entry.Entry {
	description, mark := entry.CutACLMark(token.Description)
	if mark.Accessor != token.AccessorID {
		// A clone has the mark of its original.
		mark = entry.ACLMark{}
	}
	live := entry.Live{
		ID:        token.AccessorID,
		Created:   token.CreateTime,
		Protected: own.why(token.AccessorID, token.Description),
		Version:   mark.Rotation,
	}
	if strings.HasPrefix(token.AccessorID, builtInID) || mark.Owner == "" && slices.Contains(managementTokens, description) {
		live.Protected = builtIn
	}
	if live.Protected == "" && token.SecretID != "<hidden>" {
		live.Secret = entry.NewSecret(token.SecretID)
	}
	body := &v1beta1.ACLTokenEntry{
		Description: description,
		ACLRights:   fromRights(token.Policies, token.ServiceIdentities, token.NodeIdentities),
		Roles:       fromLinks(token.Roles),
		Local:       token.Local,
	}
	if token.ExpirationTime != nil {
		body.ExpirationTTL = v1beta1.Duration(token.ExpirationTime.Sub(token.CreateTime).String())
	}
	e := entry.NewLacking(t.index.nameOf(token.AccessorID, mark), body, templated(token.TemplatedPolicies))
	return asRead(e, mark.Owner, token.ModifyIndex, live)
}

// put changes a token and those that it has replaced, since they still work. What cannot change takes a new one.
func (t tokens) put(ctx context.Context, w Write, stored *entry.Entry) error {
	if stored == nil || w.Chore == plan.Renew {
		return t.create(ctx, w)
	}
	for _, id := range newestLast(stored) {
		if err := t.update(ctx, w, id); err != nil {
			return err
		}
	}
	if entry.NeedsNewToken(stored, w.Entry) {
		return t.create(ctx, w)
	}
	return nil
}

func (t tokens) update(ctx context.Context, w Write, id string) error {
	current, err := t.findByID(ctx, id)
	if err != nil {
		return err
	}
	if current == nil {
		return ErrChanged
	}
	_, mark := entry.CutACLMark(current.Description)
	token := t.request(w, id, mark.Rotation)
	if current.Local && !token.Local {
		// Consul refuses datacenters on a local token, and without them an identity would count everywhere.
		token.ServiceIdentities = slices.DeleteFunc(token.ServiceIdentities, func(i *api.ACLServiceIdentity) bool { return len(i.Datacenters) > 0 })
	}
	token.Local = current.Local
	_, _, err = t.api.ACL().TokenUpdate(token, t.options(ctx, kinds.ACLToken))
	return err
}

// create makes the token and its mark in one write, so that whatever becomes of the answer, it is found again.
func (t tokens) create(ctx context.Context, w Write) error {
	body := w.Entry.Body.(*v1beta1.ACLTokenEntry)
	token := t.request(w, uuid.NewString(), body.Rotation.ID)
	token.ExpirationTTL = entry.Duration(body.ExpirationTTL)
	_, _, err := t.api.ACL().TokenCreate(token, t.options(ctx, kinds.ACLToken))
	return err
}

// request returns the token to write under an accessor, and notes its name before it is sent.
func (t tokens) request(w Write, id, rotation string) *api.ACLToken {
	body := w.Entry.Body.(*v1beta1.ACLTokenEntry)
	mark := entry.ACLMark{Owner: w.mark(), Name: w.Entry.Name, Accessor: id, Rotation: rotation}
	t.index.noteMark(id, mark)
	token := &api.ACLToken{AccessorID: id, Description: mark.After(body.Description), Roles: toLinks(body.Roles), Local: body.Local}
	token.Policies, token.ServiceIdentities, token.NodeIdentities = toRights(body.ACLRights)
	return token
}

func (t tokens) remove(id string, options *api.WriteOptions) error {
	if _, err := t.api.ACL().TokenDelete(id, options); err != nil {
		return err
	}
	t.index.set(id, "")
	return nil
}
