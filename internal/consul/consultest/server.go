// Package consultest has a Consul in memory, for unit tests that run on fake time. It is a stand-in: it knows no ACLs of its
// own, no nodes and no peers, and checks config entries with Lictor's own model. A contract test holds it to the real one.
package consultest

import (
	"context"
	"slices"
	"sync"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// The methods of a Call.
const (
	Identify = "Identify"
	Probe    = "Probe"
	Get      = "Get"
	List     = "List"
	Wait     = "Wait"
	Put      = "Put"
	Delete   = "Delete"
)

// Call is one request. Its key has no name for a List or a Wait, and is zero for what is about the whole server.
type Call struct {
	Method string
	Key    entry.Key
	Write  consul.Write
}

// Server implements consul.Server.
type Server struct {
	mu      sync.Mutex
	version string
	state
	// raft is the last index given out. It never goes back, even in a restore.
	raft uint64
	// changed is closed and replaced at each change.
	changed   chan struct{}
	intercept func(context.Context, Call) error
	calls     []Call
}

// state is what a snapshot holds.
type state struct {
	entries *graph.Set
	indexes [kinds.APIs]uint64
}

// NewServer returns an empty one.
func NewServer() *Server {
	return &Server{version: "1.14.11", state: state{entries: graph.NewSet(false)}, raft: 1, changed: make(chan struct{})}
}

// Intercept sets what runs ahead of each call, or with nil removes it. It may block, or fail the call with an error.
func (s *Server) Intercept(before func(context.Context, Call) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = before
}

// Calls returns the calls of some methods so far.
func (s *Server) Calls(methods ...string) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.calls), func(call Call) bool { return !slices.Contains(methods, call.Method) })
}

func (s *Server) begin(ctx context.Context, call Call) error {
	s.mu.Lock()
	s.calls = append(s.calls, call)
	intercept := s.intercept
	s.mu.Unlock()
	if intercept == nil {
		return ctx.Err()
	}
	return intercept(ctx, call)
}

// Entry returns what is at key, or nil.
func (s *Server) Entry(key entry.Key) *entry.Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries.Get(key)
}

// Set puts an entry at key with its Meta, or with nil deletes what is there, as someone other than Lictor would.
func (s *Server) Set(key entry.Key, e *entry.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e != nil {
		e = s.written(consul.Write{Entry: e, Meta: e.Meta}, s.entries.Get(key))
	}
	s.commit(key, e)
}

// commit makes a change, and wakes the queries that wait for one.
func (s *Server) commit(key entry.Key, e *entry.Entry) {
	s.raft++
	s.indexes[key.Kind.API] = s.raft
	s.entries.Delete(key)
	if e != nil {
		e.ModifyIndex = s.raft
		s.entries.Put(e)
	} else if key.Kind == kinds.ACLPolicy {
		s.unlinkEverywhere(key.Name)
	}
	s.wake()
}

func (s *Server) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// Snapshot returns a function that puts the server back as it is now.
func (s *Server) Snapshot() (restore func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	saved := state{graph.NewSet(false), s.indexes}
	for _, kind := range kinds.All() {
		for e := range s.entries.Each(kind) {
			saved.entries.Put(e)
		}
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.state = saved
		s.wake()
	}
}

// SetVersion changes the version that the server tells.
func (s *Server) SetVersion(version string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version = version
}

const trustDomain = "memory.consul"

// Identify implements consul.Server.
func (s *Server) Identify(ctx context.Context) (consul.Identity, error) {
	err := s.begin(ctx, Call{Method: Identify})
	s.mu.Lock()
	defer s.mu.Unlock()
	return consul.Identity{Version: s.version, Datacenter: "dc1", Primary: "dc1", TrustDomain: trustDomain}, err
}

// Probe implements consul.Server.
func (s *Server) Probe(ctx context.Context) (consul.Pulse, error) {
	err := s.begin(ctx, Call{Method: Probe})
	s.mu.Lock()
	defer s.mu.Unlock()
	return consul.Pulse{TrustDomain: trustDomain, Index: s.indexes[kinds.ConfigAPI]}, err
}

// Census implements consul.Server. The only instances are those of registrations.
func (s *Server) Census(_ context.Context, services []census.Service) census.Census {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := census.Uniform(services, census.Absent)
	for instance := range s.entries.Each(kinds.Registration) {
		if service, _ := census.ServiceOf(instance.Key); slices.Contains(services, service) {
			found[service] = census.Running
		}
	}
	return found
}

// Recall implements consul.Server. Here no entry loses its name.
func (*Server) Recall(entry.Key, []string) bool { return false }

// Backend implements consul.Server.
func (s *Server) Backend(api kinds.API) consul.Backend { return backend{s, api} }

// DropIdle implements consul.Server.
func (*Server) DropIdle() {}

// Close implements consul.Server.
func (*Server) Close() {}

// Logins implements consul.Server. Nobody logs in here.
func (*Server) Logins(context.Context, *entry.Entry) (int, error) { return 0, nil }
