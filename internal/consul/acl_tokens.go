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

// storedToken is a token as Consul lists it.
type storedToken = whole[api.ACLTokenListEntry]

func (tokens) listPath() string { return "/v1/acl/tokens" }

func (t tokens) parseList(_ context.Context, raw json.RawMessage, _ uint64, own ownCredentials) ([]*entry.Entry, error) {
	var listed []storedToken
	if err := json.Unmarshal(raw, &listed); err != nil {
		return nil, err
	}
	return t.entries(listed, own), nil
}

func (t tokens) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	found, err := t.find(ctx, name)
	return named(t.entries(found, own), name), err
}

func (t tokens) find(ctx context.Context, name string) ([]storedToken, error) {
	found, err := findNamed(t.index, name, func(id string) (*storedToken, error) { return t.findByID(ctx, id) })
	if err != nil || name != entry.AnonymousName {
		return found, err
	}
	anonymous, err := t.findByID(ctx, entry.AnonymousAccessor)
	if anonymous != nil {
		found = append(found, *anonymous)
	}
	return found, err
}

func (t tokens) findByID(ctx context.Context, id string) (*storedToken, error) {
	return findACL[storedToken](ctx, t.acls, kinds.ACLToken, "/v1/acl/token/"+id)
}

func (t tokens) entries(all []storedToken, own ownCredentials) (entries []*entry.Entry) {
	// What a login has made comes and goes with its user.
	all = slices.DeleteFunc(all, func(token storedToken) bool { return token.typed.AuthMethod != "" })
	slices.SortFunc(all, func(a, b storedToken) int { return cmp.Compare(a.typed.CreateIndex, b.typed.CreateIndex) })
	var anonymous *entry.Entry
	for i := range all {
		if all[i].typed.AccessorID == entry.AnonymousAccessor {
			anonymous = t.anonymousEntry(&all[i], own)
		} else {
			entries = append(entries, t.entry(&all[i], own))
		}
	}
	// A token that an earlier release issued under that name keeps it, so that its rights never go to everyone.
	if anonymous != nil && named(entries, entry.AnonymousName) == nil {
		entries = append(entries, anonymous)
	}
	return newestOfEach(entries)
}

// settingsOf returns a token's body, the values that this has no field for, and the token's mark.
func settingsOf(read *storedToken) (*v1beta1.ACLTokenEntry, []entry.Value, entry.ACLMark) {
	token := &read.typed
	body := &v1beta1.ACLTokenEntry{}
	unknown := decodeACL(read.json, body, "AccessorID", "SecretID", "CreateTime", "ExpirationTime", "AuthMethodNamespace")
	description, mark := entry.CutACLMark(token.Description)
	body.Description = description
	if mark.Accessor != token.AccessorID {
		// A clone has the mark of its original.
		mark = entry.ACLMark{}
	}
	if token.ExpirationTime != nil {
		body.ExpirationTTL = v1beta1.Duration(token.ExpirationTime.Sub(token.CreateTime).String())
	}
	return body, unknown, mark
}

func (t tokens) entry(read *storedToken, own ownCredentials) *entry.Entry {
	token := &read.typed
	body, unknown, mark := settingsOf(read)
	live := entry.Live{
		ID:        token.AccessorID,
		Created:   token.CreateTime,
		Protected: own.why(token.AccessorID, token.Description),
		Version:   mark.Rotation,
	}
	if strings.HasPrefix(token.AccessorID, builtInID) || mark.Owner == "" && slices.Contains(managementTokens, body.Description) {
		live.Protected = builtIn
	}
	if live.Protected == "" && token.SecretID != "<hidden>" {
		live.Secret = entry.NewSecret(token.SecretID)
	}
	e := entry.NewLacking(t.index.nameOf(token.AccessorID, mark), entry.Scope{}, body, unknown)
	return asRead(e, mark.Owner, token.ModifyIndex, live)
}

// put changes a token and those that it has replaced, since they still work. What cannot change takes a new one.
func (t tokens) put(ctx context.Context, w Write, stored *entry.Entry) error {
	if w.Entry.Key.Anonymous() && stored.ID() == "" {
		return t.putAnonymous(ctx, w)
	}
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
	_, mark := entry.CutACLMark(current.typed.Description)
	token, err := t.request(w, id, mark.Rotation)
	if err != nil {
		return err
	}
	if current.typed.Local && !token.Local {
		// Consul refuses datacenters on a local token, and without them an identity would count everywhere.
		token.ServiceIdentities = slices.DeleteFunc(token.ServiceIdentities, func(i *api.ACLServiceIdentity) bool { return len(i.Datacenters) > 0 })
		token.TemplatedPolicies = slices.DeleteFunc(token.TemplatedPolicies, func(p *api.ACLTemplatedPolicy) bool { return len(p.Datacenters) > 0 })
	}
	token.Local = current.typed.Local
	_, _, err = t.api.ACL().TokenUpdate(token, t.options(ctx, kinds.ACLToken))
	return err
}

// create makes the token and its mark in one write, so that whatever becomes of the answer, it is found again.
func (t tokens) create(ctx context.Context, w Write) error {
	body := w.Entry.Body.(*v1beta1.ACLTokenEntry)
	token, err := t.request(w, uuid.NewString(), body.Rotation.ID)
	if err != nil {
		return err
	}
	token.ExpirationTTL = entry.Duration(body.ExpirationTTL)
	_, _, err = t.api.ACL().TokenCreate(token, t.options(ctx, kinds.ACLToken))
	return err
}

// request returns the token to write under an accessor, and notes its name before it is sent.
func (t tokens) request(w Write, id, rotation string) (*api.ACLToken, error) {
	mark := entry.ACLMark{Owner: w.mark(), Name: w.Entry.Name, Accessor: id, Rotation: rotation}
	t.index.noteMark(id, mark)
	return markedToken(*w.Entry.Body.(*v1beta1.ACLTokenEntry), mark)
}

// markedToken returns the token with the mark's accessor. It leaves the TTL out, which only a new token may have.
func markedToken(body v1beta1.ACLTokenEntry, mark entry.ACLMark) (*api.ACLToken, error) {
	body.ExpirationTTL = ""
	token, err := inLibraryType[api.ACLToken](&body)
	if err != nil {
		return nil, err
	}
	token.AccessorID = mark.Accessor
	token.Name = body.TokenName
	token.Description = mark.After(body.Description)
	return token, nil
}

func (t tokens) remove(id string, options *api.WriteOptions) error {
	if id == "" {
		return t.clearAnonymous(options)
	}
	if _, err := t.api.ACL().TokenDelete(id, options); err != nil {
		return err
	}
	t.index.set(id, "")
	return nil
}
