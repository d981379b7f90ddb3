package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// authMethods is the aclKind of auth methods. Consul knows them by name, which serves as their ID.
type authMethods struct{ *acls }

func (authMethods) listPath() string { return "/v1/acl/auth-methods" }

// parseList reads each method, since the list leaves the config out.
func (m authMethods) parseList(ctx context.Context, raw json.RawMessage, _ uint64, own ownCredentials) ([]*entry.Entry, error) {
	var stubs []struct{ Name string }
	if err := json.Unmarshal(raw, &stubs); err != nil {
		return nil, err
	}
	entries := make([]*entry.Entry, len(stubs))
	errs := inParallel(len(stubs), func(i int) (err error) {
		entries[i], err = m.get(ctx, stubs[i].Name, own)
		return err
	})
	// One may have gone since it was listed.
	return slices.DeleteFunc(entries, func(e *entry.Entry) bool { return e == nil }), cmp.Or(errs...)
}

func (m authMethods) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	read, err := findACL[whole[api.ACLAuthMethod]](ctx, m.acls, kinds.ACLAuthMethod, "/v1/acl/auth-method/"+name)
	if err != nil || read == nil {
		return nil, err
	}
	method := &read.typed
	description, mark := entry.CutACLMark(method.Description)
	live := entry.Live{ID: method.Name, Protected: own.why("", method.Description)}
	if strings.EqualFold(method.Name, m.config.Login.AuthMethod) {
		live.Protected = ownUse
	}
	body := &v1beta1.ACLAuthMethodEntry{}
	unknown := decodeACL(read.json, body)
	body.Description = description
	live.Secret, _ = entry.CutSecret(body)
	return asRead(entry.NewLacking(method.Name, entry.Scope{}, body, unknown), mark.Owner, method.ModifyIndex, live), nil
}

func (m authMethods) put(ctx context.Context, w Write, stored *entry.Entry) error {
	body := w.Entry.Body.(*v1beta1.ACLAuthMethodEntry)
	secret := w.Token
	if stored != nil {
		if was := stored.Body.(*v1beta1.ACLAuthMethodEntry).Type; was != body.Type {
			return refusal("%s has the type %s, which Consul cannot change: give the new method another name", stored, was)
		}
		// The secret in Consul stays while the Secret is missing.
		secret = cmp.Or(secret, stored.Live.Secret)
	}
	method, err := inLibraryType[api.ACLAuthMethod](body)
	if err != nil {
		return err
	}
	method.Name = w.Entry.Name
	method.Description = entry.ACLMark{Owner: w.mark()}.After(body.Description)
	method.Config = entry.WithSecret(body, secret)
	_, err = upsert(stored.ID(), m.api.ACL().AuthMethodCreate, m.api.ACL().AuthMethodUpdate, method, m.options(ctx, kinds.ACLAuthMethod))
	if err != nil || w.Chore == 0 {
		return withoutSecret(err, secret)
	}
	// A secret that Consul does not show would be written again without end.
	written, err := m.get(ctx, method.Name, nil)
	if written != nil && written.Live.Secret != secret {
		return &Error{Class: Unsupported, Message: "Consul takes the auth method's secret, but shows another"}
	}
	return err
}

// withoutSecret keeps a secret that Consul's refusal quotes out of a status.
func withoutSecret(err error, secret entry.Secret) error {
	if refused, ok := errors.AsType[api.StatusError](err); ok && secret != (entry.Secret{}) {
		refused.Body = strings.ReplaceAll(refused.Body, secret.Reveal(), secret.String())
		return refused
	}
	return err
}

func (m authMethods) remove(name string, options *api.WriteOptions) error {
	_, err := m.api.ACL().AuthMethodDelete(name, options)
	return err
}

// Logins implements Server.
func (c *Client) Logins(ctx context.Context, stored *entry.Entry) (int, error) {
	if stored.Key.Kind != kinds.ACLAuthMethod {
		return 0, nil
	}
	ctx, _, err := c.acl.begin(ctx, false)
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	options := (&api.QueryOptions{RequireConsistent: true}).WithContext(ctx)
	tokens, _, err := c.api.ACL().TokenListFiltered(api.ACLTokenFilterOptions{AuthMethod: stored.Name}, options)
	return len(tokens), classify(err)
}
