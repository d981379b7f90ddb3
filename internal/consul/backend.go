package consul

import (
	"context"

	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Server is one Consul, as the engine uses it. Client is the real one.
type Server interface {
	// Identify asks the cluster who it is. It fails if the token is unknown, or missing where one is needed.
	Identify(ctx context.Context) (Identity, error)
	// Probe is a cheap sign of life. It returns ErrBusy if the server lives but has not answered.
	Probe(ctx context.Context) (Pulse, error)
	Backend(api kinds.API) Backend
	// Census says which of some services have instances. What it cannot find out is Hidden.
	Census(ctx context.Context, services []census.Service) census.Census
	// Recall tells the IDs of what was written for a key that has no name in Consul, so that those are found without their
	// mark. It does no I/O, and reports whether any was not known.
	Recall(key entry.Key, ids []string) bool
	// Logins counts the tokens that would be revoked together with an entry. Only an auth method has any.
	Logins(ctx context.Context, stored *entry.Entry) (int, error)
	// DropIdle closes the connections that are not in use.
	DropIdle()
	Close()
}

// Backend shows one of Consul's APIs as entries. Its methods may be called at the same time.
type Backend interface {
	// Get returns the entry at key, or nil if there is none. The read is consistent, and lists nothing.
	Get(ctx context.Context, key entry.Key) (*entry.Entry, error)
	// List returns the entries of a kind.
	List(ctx context.Context, query Query) (Listing, error)
	// Wait is like List, but first blocks until the entries may have changed since last, or for under 30 s.
	Wait(ctx context.Context, query Query, last Listing) (Listing, error)
	// Put makes a write, and returns what Consul then holds. After an error a part of the write may have taken effect.
	Put(ctx context.Context, write Write) (*entry.Entry, error)
	// Delete removes an entry that was read from Consul, or returns ErrChanged if it has changed since.
	Delete(ctx context.Context, stored *entry.Entry) error
}

// Query asks for the entries of a kind.
type Query struct {
	Kind *kinds.Kind
	// Keys, unless nil, returns the entries that matter. A backend whose lists may be vast reads only those.
	Keys func() []entry.Key
}

// Write is one change to one entry.
type Write struct {
	Entry *entry.Entry
	// Meta has the owner mark.
	Meta map[string]string
	// ModifyIndex is what the stored entry must have, and zero if there must be none. Otherwise Put returns ErrChanged.
	ModifyIndex uint64
	// Chore, unless zero, is done in place of writing the entry's settings.
	Chore plan.Chore
	// Rehearsal only asks whether Consul would take a config entry, apart from how it fits the others.
	Rehearsal bool

	// Replaced lists the objects whose checks and node a registration may take over.
	Replaced []entry.Owner
	// Token is what a dialer dials with, or the secret of an auth method.
	Token entry.Secret
	// Retired lists the IDs of the ACL objects that a chore deletes.
	Retired []string
	// Policy names the ACL policy that a chore gives to a role, or takes from it.
	Policy string
}

func (w Write) mark() string { return w.Meta[entry.OwnerMeta] }

// Backend implements Server.
func (c *Client) Backend(api kinds.API) Backend {
	switch api {
	case kinds.ACLAPI:
		return c.acl
	case kinds.PeeringAPI:
		return peerings{c}
	case kinds.CatalogAPI:
		return catalog{c}
	default:
		return configEntries{c}
	}
}

// mayChange stands in for the compare-and-set that only config entries have. stored has just been read, and may be nil.
func mayChange(stored *entry.Entry, modifyIndex uint64) error {
	switch {
	case stored.Index() != modifyIndex:
		return ErrChanged
	case stored.Protected() != "":
		return refusal("%s %s, so Lictor never changes it", stored, stored.Protected())
	}
	return nil
}

// asRead completes an entry that was read.
func asRead(e *entry.Entry, mark string, modifyIndex uint64, live entry.Live) *entry.Entry {
	e.ModifyIndex = modifyIndex
	e.Live = &live
	if mark != "" {
		e.Meta = entry.Unmark(e.Meta)
		e.Meta[entry.OwnerMeta] = mark
		e.Meta[entry.SourceMeta] = "kubernetes"
	}
	return e
}
