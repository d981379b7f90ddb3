package consultest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// longestWait is how long a Wait lasts if nothing changes.
const longestWait = 25 * time.Second

// backend is one API of a Server.
type backend struct {
	*Server
	api kinds.API
}

func (b backend) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	if err := b.begin(ctx, Call{Method: Get, Key: key}); err != nil {
		return nil, err
	}
	return b.Entry(key), nil
}

func (b backend) List(ctx context.Context, query consul.Query) (consul.Listing, error) {
	if err := b.begin(ctx, Call{Method: List, Key: entry.Key{Kind: query.Kind}}); err != nil {
		return consul.Listing{}, err
	}
	listing, _ := b.list(query)
	return listing, nil
}

// list also returns a channel that is closed at the next change.
func (b backend) list(query consul.Query) (consul.Listing, <-chan struct{}) {
	sparse := b.api == kinds.CatalogAPI && query.Keys != nil
	var keys []entry.Key
	if sparse {
		keys = query.Keys()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	entries := slices.DeleteFunc(b.entries.All(query.Kind), func(e *entry.Entry) bool { return sparse && !slices.Contains(keys, e.Key) })
	return consul.Listing{Items: consul.ItemsOf(entries), Index: b.indexes[b.api], Sparse: sparse}, b.changed
}

// Wait ends at any change in its API. Consul's ends less often, but never later.
func (b backend) Wait(ctx context.Context, query consul.Query, last consul.Listing) (consul.Listing, error) {
	if err := b.begin(ctx, Call{Method: Wait, Key: entry.Key{Kind: query.Kind}}); err != nil {
		return consul.Listing{}, err
	}
	timeout := time.After(longestWait)
	for {
		listing, changed := b.list(query)
		if listing.Index != last.Index {
			return listing, nil
		}
		select {
		case <-changed:
		case <-timeout:
			return listing, nil
		case <-ctx.Done():
			return consul.Listing{}, ctx.Err()
		}
	}
}

func (b backend) Put(ctx context.Context, w consul.Write) (*entry.Entry, error) {
	key := w.Entry.Key
	if err := b.begin(ctx, Call{Method: Put, Key: key, Write: w}); err != nil || w.Rehearsal {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	stored := b.entries.Get(key)
	if b.api == kinds.ConfigAPI && stored.Equal(w.Entry) && maps.Equal(stored.Meta, w.Meta) {
		// Consul sees that nothing changes before it compares the index.
		return stored, nil
	}
	if stored.Index() != w.ModifyIndex {
		return nil, consul.ErrChanged
	}
	if verdict := graph.Check(b.entries, key, w.Entry); w.Chore == 0 && !verdict.OK() {
		return nil, &consul.Error{Class: consul.Inconsistent, Message: verdict.String()}
	}
	if w.Chore == plan.Retire && slices.Contains(w.Retired, stored.Live.ID) {
		// The older tokens go with the newest, since only their IDs are kept here.
		b.commit(key, nil)
		return nil, nil
	}
	e := b.written(w, stored)
	b.commit(key, e)
	if key.Kind != kinds.PeeringAcceptor {
		return e, nil
	}
	answer := clone(e)
	answer.Live.Secret = entry.NewSecret(fmt.Sprint("peering-token-", b.raft))
	return answer, nil
}

func (b backend) Delete(ctx context.Context, stored *entry.Entry) error {
	if err := b.begin(ctx, Call{Method: Delete, Key: stored.Key}); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	current := b.entries.Get(stored.Key)
	if current == nil && b.api == kinds.ConfigAPI {
		return nil
	}
	if current.Index() != stored.ModifyIndex {
		return consul.ErrChanged
	}
	if verdict := graph.Check(b.entries, stored.Key, nil); b.api == kinds.ConfigAPI && !verdict.OK() {
		return &consul.Error{Class: consul.Inconsistent, Message: verdict.String()}
	}
	b.commit(stored.Key, nil)
	return nil
}

func clone(e *entry.Entry) *entry.Entry {
	copied := *e
	if e.Live != nil {
		copied.Live = new(*e.Live)
	}
	return &copied
}

// written returns what a write makes of stored, which may be nil.
func (s *Server) written(w consul.Write, stored *entry.Entry) *entry.Entry {
	e := clone(w.Entry)
	e.Meta = w.Meta
	if w.Chore != 0 {
		e = clone(stored)
	}
	if e.Key.Kind.API == kinds.ConfigAPI {
		return e
	}
	id := fmt.Sprint("id-", s.raft)
	e.Live = &entry.Live{ID: id}
	if stored != nil {
		e.Live = new(*stored.Live)
	}
	live := e.Live
	switch token, isToken := w.Entry.Body.(*v1beta1.ACLTokenEntry); {
	case w.Chore == plan.Retire:
		live.Retired = slices.DeleteFunc(slices.Clone(live.Retired), func(id string) bool { return slices.Contains(w.Retired, id) })
	case w.Chore == plan.GivePolicy:
		live.GatewayPolicies = append(without(live.GatewayPolicies, w.Policy), w.Policy)
	case w.Chore == plan.TakePolicy:
		live.GatewayPolicies = without(live.GatewayPolicies, w.Policy)
	case isToken && (stored == nil || w.Chore == plan.Renew):
		e.Live = &entry.Live{ID: id, Created: time.Now(), Secret: entry.NewSecret("secret-of-" + id), Version: token.Rotation.ID}
		if stored != nil {
			e.Live.Retired = append([]string{live.ID}, live.Retired...)
		}
	case e.Key.Kind == kinds.PeeringAcceptor:
		live.State = plan.PeeringPending
	case e.Key.Kind == kinds.PeeringDialer:
		live.State = plan.PeeringActive
		live.PeerID = w.Token.PeerID()
		live.Version = w.Token.Fingerprint()
	}
	return e
}

// unlinkEverywhere takes a gateway's policy off every role. As in Consul, that moves no index.
func (s *Server) unlinkEverywhere(policy string) {
	for _, role := range s.entries.All(kinds.ACLRole) {
		role = clone(role)
		role.Live.GatewayPolicies = without(role.Live.GatewayPolicies, policy)
		s.entries.Put(role)
	}
}

func without(names []string, name string) (rest []string) {
	for _, other := range names {
		if other != name {
			rest = append(rest, other)
		}
	}
	return rest
}
