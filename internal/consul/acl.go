package consul

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// restPerACLByte keeps long lists from being read back to back, as that of tokens would be while many log in. It is about
// 0.5 ms for each token.
const restPerACLByte = time.Microsecond

// acls is the backend for policies, roles, auth methods, binding rules and tokens.
type acls struct {
	*Client
	// token is for this API alone. Without one, missing says why, unless the client's own is to be used.
	token, missing string

	kinds map[*kinds.Kind]aclKind
	// names has an index for each kind that has no names in Consul.
	names map[*kinds.Kind]*nameIndex
	// own holds the client's credentials as they were last read.
	own atomic.Pointer[ownCredentials]
}

// aclKind is what differs between the kinds of ACL object. Each context has the token for ACLs.
type aclKind interface {
	listPath() string
	// parseList takes the answer from listPath.
	parseList(ctx context.Context, raw json.RawMessage, index uint64, own ownCredentials) ([]*entry.Entry, error)
	get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error)
	// put writes over stored, which has just been read and may be nil.
	put(ctx context.Context, w Write, stored *entry.Entry) error
	remove(id string, options *api.WriteOptions) error
}

func newACLs(c *Client) *acls {
	a := &acls{Client: c, names: map[*kinds.Kind]*nameIndex{kinds.ACLBindingRule: newNameIndex(), kinds.ACLToken: newNameIndex()}}
	a.kinds = map[*kinds.Kind]aclKind{
		kinds.ACLPolicy:      &policies{acls: a, known: map[string]*whole[api.ACLPolicy]{}},
		kinds.ACLAuthMethod:  authMethods{a},
		kinds.ACLRole:        roles{a},
		kinds.ACLBindingRule: bindingRules{a, a.names[kinds.ACLBindingRule]},
		kinds.ACLToken:       tokens{a, a.names[kinds.ACLToken]},
	}
	return a
}

func (a *acls) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	ctx, own, err := a.begin(ctx, false)
	if err != nil {
		return nil, err
	}
	return a.kinds[key.Kind].get(ctx, key.Name, own)
}

func (a *acls) List(ctx context.Context, query Query) (Listing, error) {
	ask := func(query func(api.QueryOptions) error) error { return query(api.QueryOptions{}) }
	return a.list(ctx, query.Kind, Listing{pace: newPace(longestWait)}, ask)
}

// Wait returns the whole list even if its index stays, since Consul drops a link to what has gone only as it reads.
func (a *acls) Wait(ctx context.Context, query Query, last Listing) (Listing, error) {
	return a.list(ctx, query.Kind, last, last.block)
}

func (a *acls) list(ctx context.Context, kind *kinds.Kind, last Listing, ask func(func(api.QueryOptions) error) error) (Listing, error) {
	authorized, _, err := a.begin(ctx, false)
	if err != nil {
		return Listing{}, err
	}
	path := a.kinds[kind].listPath()
	var raw json.RawMessage
	var meta *api.QueryMeta
	err = ask(func(options api.QueryOptions) (err error) {
		options.Datacenter = a.datacenter(kind)
		meta, err = a.query(authorized, path, &raw, options)
		return err
	})
	if err != nil {
		return Listing{}, a.blameToken(err)
	}
	if meta.ResultsFilteredByACLs {
		return Listing{}, hidden(path)
	}
	// What the client's own credentials are changes only with a token or a role.
	mayHaveChanged := meta.LastIndex != last.Index && (kind == kinds.ACLToken || kind == kinds.ACLRole)
	_, own, err := a.begin(ctx, last.Index == 0 || mayHaveChanged)
	if err != nil {
		return Listing{}, err
	}
	entries, err := a.kinds[kind].parseList(authorized, raw, meta.LastIndex, own)
	return Listing{Items: ItemsOf(entries), Index: meta.LastIndex, Rest: time.Duration(len(raw)) * restPerACLByte, pace: last.pace}, err
}

func (a *acls) Put(ctx context.Context, w Write) (*entry.Entry, error) {
	key := w.Entry.Key
	err := a.ifUnchanged(ctx, key, w.ModifyIndex, func(ctx context.Context, stored *entry.Entry) error {
		if w.Chore == plan.Retire {
			return a.remove(ctx, key.Kind, w.Retired)
		}
		return a.kinds[key.Kind].put(ctx, w, stored)
	})
	if err != nil {
		return nil, err
	}
	return a.Get(ctx, key)
}

func (a *acls) Delete(ctx context.Context, stored *entry.Entry) error {
	return a.ifUnchanged(ctx, stored.Key, stored.ModifyIndex, func(ctx context.Context, stored *entry.Entry) error {
		// The newest goes last, so that a crash never leaves an older one in its place.
		return a.remove(ctx, stored.Key.Kind, newestLast(stored))
	})
}

func (a *acls) remove(ctx context.Context, kind *kinds.Kind, ids []string) error {
	for _, id := range ids {
		if err := a.kinds[kind].remove(id, a.options(ctx, kind)); err != nil {
			return err
		}
	}
	return nil
}

// ifUnchanged sends a write with what is at key now, unless that no longer has modifyIndex or is the client's own.
func (a *acls) ifUnchanged(ctx context.Context, key entry.Key, modifyIndex uint64, write func(context.Context, *entry.Entry) error) error {
	creates := modifyIndex == 0
	ctx, own, err := a.begin(ctx, !creates)
	if err != nil {
		return err
	}
	var stored *entry.Entry
	// Consul itself refuses a second policy or role of one name.
	if !creates || key.Kind != kinds.ACLPolicy && key.Kind != kinds.ACLRole {
		stored, err = a.kinds[key.Kind].get(ctx, key.Name, own)
		if err != nil {
			return err
		}
	}
	if err := mayChange(stored, modifyIndex); err != nil {
		return err
	}
	err = a.send(ctx, func(ctx context.Context) error { return write(ctx, stored) })
	if failure, ok := errors.AsType[*Error](err); ok && failure.nameTaken {
		return ErrChanged
	}
	return a.blameToken(err)
}

// begin returns a context whose requests have the token for ACLs, and the client's own credentials. With afresh it reads
// those again.
func (a *acls) begin(ctx context.Context, afresh bool) (context.Context, ownCredentials, error) {
	if a.missing != "" {
		return nil, nil, refusal("%s", a.missing)
	}
	if a.token == "" {
		// This is a user's token, in a command that only reads.
		return ctx, nil, nil
	}
	authorized := WithToken(ctx, a.token)
	if own := a.own.Load(); own != nil && !afresh {
		return authorized, *own, nil
	}
	own, err := a.readOwnCredentials(ctx)
	if err != nil {
		return nil, nil, err
	}
	a.own.Store(&own)
	return authorized, own, nil
}

// blameToken keeps an unknown token for ACLs from being taken for an outage of the whole cluster.
func (a *acls) blameToken(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.notFound && failure.Status == http.StatusForbidden && a.token != "" {
		return refusal("the token for ACLs is refused: %v", err)
	}
	return err
}

// datacenter returns where a kind is kept. Each datacenter has auth methods of its own; the rest is the primary's.
func (a *acls) datacenter(kind *kinds.Kind) string {
	if kind == kinds.ACLAuthMethod || kind == kinds.ACLBindingRule {
		return ""
	}
	return a.Client.datacenter()
}

func (a *acls) options(ctx context.Context, kind *kinds.Kind) *api.WriteOptions {
	return (&api.WriteOptions{Datacenter: a.datacenter(kind)}).WithContext(ctx)
}

// findACL reads one ACL object, and returns nil if there is none.
func findACL[T any](ctx context.Context, a *acls, kind *kinds.Kind, path string) (*T, error) {
	options := api.QueryOptions{Datacenter: a.datacenter(kind)}
	found, err := readWhole[*T](ctx, a.Client, path, options)
	failure, ok := errors.AsType[*Error](err)
	switch {
	case !ok || !failure.notFound:
		return found, err
	case failure.Status == http.StatusNotFound:
		return nil, nil
	}
	// Consul has the same words for an object that does not exist and for an unknown token that asks for it.
	_, err = readWhole[*api.ACLToken](ctx, a.Client, selfPath, options)
	return nil, a.blameToken(err)
}

// decodeACL reads the settings of an ACL object into a body, and returns those that have no field there.
func decodeACL[B any](data []byte, body *B, bookkeeping ...string) []entry.Value {
	return entry.DecodePart(data, body, "", append(bookkeeping, "ID", "Name", "TemplateID")...)
}

type aclWrite[T any] func(*T, *api.WriteOptions) (*T, *api.WriteMeta, error)

// upsert creates an object, or with an ID updates it.
func upsert[T any](id string, create, update aclWrite[T], value *T, options *api.WriteOptions) (*T, error) {
	write := create
	if id != "" {
		write = update
	}
	written, _, err := write(value, options)
	return written, err
}

// newestLast returns the IDs of what an entry has replaced, and then its own.
func newestLast(stored *entry.Entry) []string {
	return append(slices.Clone(stored.Live.Retired), stored.Live.ID)
}
