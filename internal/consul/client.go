// Package consul reads and writes entries over Consul's HTTP API.
package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/internal/mesh/entry"
)

const (
	// RequestTimeout is how long Consul may be silent during a request, on top of any time that it was asked to block.
	RequestTimeout = 10 * time.Second
	// readTries is how often a read is sent before its failure counts, so that one lost request fails nothing else.
	readTries = 4
	// writeLife is how long a write is waited for in the background, and strayLife how long one may still be on its
	// way after its connection has ended. That is as long as Consul queues a write for Raft.
	writeLife = 5 * time.Minute
	strayLife = 30 * time.Second
)

// Client talks to one partition of one Consul cluster.
type Client struct {
	api *api.Client
	// namespaced makes requests name their Consul namespace, which only Consul Enterprise accepts.
	namespaced bool
	// anonymous is set where requests are known to have no token.
	anonymous bool
	closeIdle func()
	answers   *answers
	acl       *acls
	// login is nil where the token is given.
	login *loginSession
	// primary holds the datacenter that has the config entries, once Identify has found it.
	primary atomic.Pointer[string]
}

// Wrap returns a client over one that the caller has configured. With namespaced, it covers every Consul namespace.
func Wrap(client *api.Client, namespaced bool) *Client {
	c := &Client{api: client, namespaced: namespaced, closeIdle: func() {}, answers: &answers{}}
	c.acl = newACLs(c)
	return c
}

// Heard returns when Consul last sent something.
func (c *Client) Heard() time.Time { return time.Unix(0, c.answers.heard.Load()) }

func (c *Client) datacenter() string { return ptr.Deref(c.primary.Load(), "") }

// DropIdle closes the connections that are not in use.
func (c *Client) DropIdle() { c.closeIdle() }

// Close logs out, if the client has logged in, and drops idle connections.
func (c *Client) Close() {
	if c.login != nil {
		c.login.close()
	}
	c.closeIdle()
}

func (c *Client) namespace(key entry.Key) string {
	if !c.namespaced || key.Kind.Global {
		return ""
	}
	return cmp.Or(key.Namespace, "default")
}

func (c *Client) query(ctx context.Context, path string, into json.Unmarshaler, options api.QueryOptions) (meta *api.QueryMeta, err error) {
	// A new leader answers other reads before it has replayed its log, and an entry that seems to be gone would
	// release its finalizer. A blocking query only says where to look, and would pay for this on every wake-up.
	options.RequireConsistent = options.WaitIndex == 0
	backoff := wait.Backoff{Duration: 5 * time.Millisecond, Factor: 3, Jitter: 1, Steps: readTries}
	for try := 1; ; try++ {
		// Consul adds up to a sixteenth to a wait.
		request, cancel := untilSilent(ctx, RequestTimeout+options.WaitTime+options.WaitTime/16)
		meta, err = c.api.Raw().Query(path, into, options.WithContext(request))
		if err != nil {
			err = classify(cmp.Or(context.Cause(request), err))
		}
		cancel()
		// A watch is its caller's to repeat, with a shorter wait.
		if !worthRepeating(err) || options.WaitIndex != 0 || try == readTries || ctx.Err() != nil {
			return meta, err
		}
		time.Sleep(backoff.Step())
	}
}

// Get returns the entry at key, or nil if there is none.
func (c *Client) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	if c.backendOf(key.Kind) != nil {
		return c.readOne(ctx, key)
	}
	var raw json.RawMessage
	_, err := c.query(ctx, "/v1/config/"+key.Kind.ConsulKind+"/"+key.Name, &raw, api.QueryOptions{Namespace: c.namespace(key), Datacenter: c.datacenter()})
	if failure, ok := errors.AsType[*Error](err); ok && failure.absent {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return entry.Decode(raw)
}

// Put writes an entry if the stored one still has modifyIndex; zero means that there is none. It returns
// ErrChanged otherwise. A registration may take over the check and the node of the objects that it replaces.
func (c *Client) Put(ctx context.Context, e *entry.Entry, meta map[string]string, modifyIndex uint64, replaced ...entry.Owner) error {
	if b := c.backendOf(e.Key.Kind); b != nil {
		return c.ifUnchanged(ctx, e.Key, modifyIndex, func(ctx context.Context, stored *entry.Entry) error {
			return b.put(ctx, e, writer{meta[entry.OwnerMeta], replaced}, stored)
		})
	}
	document, err := e.Encode(meta)
	if err != nil {
		return err
	}
	return c.compareAndSet(ctx, e.Key, func(options *api.WriteOptions) (bool, *api.WriteMeta, error) {
		return c.api.ConfigEntries().CAS(encoded{json: document}, modifyIndex, options)
	})
}

// Rehearse asks whether Consul would take an entry, apart from how it fits the others. Consul has no dry run, but
// it checks the entry and the token before it compares the index, and no entry has this one.
func (c *Client) Rehearse(ctx context.Context, e *entry.Entry) error {
	if err := c.Put(ctx, e, nil, math.MaxInt64); !errors.Is(err, ErrChanged) {
		return err
	}
	return nil
}

// Delete removes an entry that was read from Consul, or returns ErrChanged if it has changed since.
func (c *Client) Delete(ctx context.Context, stored *entry.Entry) error {
	if b := c.backendOf(stored.Key.Kind); b != nil {
		return c.ifUnchanged(ctx, stored.Key, stored.ModifyIndex, b.remove)
	}
	return c.compareAndSet(ctx, stored.Key, func(options *api.WriteOptions) (bool, *api.WriteMeta, error) {
		return c.api.ConfigEntries().DeleteCAS(stored.Key.Kind.ConsulKind, stored.Name, stored.ModifyIndex, options)
	})
}

func (c *Client) compareAndSet(ctx context.Context, key entry.Key, do func(*api.WriteOptions) (bool, *api.WriteMeta, error)) error {
	return c.send(ctx, func(ctx context.Context) error {
		won, _, err := do((&api.WriteOptions{Namespace: c.namespace(key), Datacenter: c.datacenter()}).WithContext(ctx))
		if err == nil && !won {
			return ErrChanged
		}
		return err
	})
}

// send runs a write, and classifies its failure.
func (c *Client) send(ctx context.Context, write func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Hanging up does not stop a write, so the request outlives both ctx and this call, to learn when it has ended.
	result, settled := make(chan error, 1), make(chan struct{})
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeLife)
		defer cancel()
		var sent atomic.Bool
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
		err := write(ctx)
		if !errors.Is(err, ErrChanged) {
			err = classify(err)
		}
		if failure, ok := errors.AsType[*Error](err); ok && sent.Load() && failure.inconclusive {
			time.AfterFunc(strayLife, func() { close(settled) })
			err = &LateError{failure, settled}
		} else {
			close(settled)
		}
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(RequestTimeout):
		return &LateError{classify(context.DeadlineExceeded), settled}
	}
}

// encoded passes our own JSON through the library, whose structs would add keys that older servers refuse.
// The library only marshals an entry that it writes, so the embedded interface is never called.
type encoded struct {
	api.ConfigEntry
	json []byte
}

func (e encoded) MarshalJSON() ([]byte, error) { return e.json, nil }

// EnsureNamespace creates a Consul namespace unless it exists. A policy becomes one of its ACL defaults.
func (c *Client) EnsureNamespace(ctx context.Context, name, policy string) error {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	existing, _, err := c.api.Namespaces().Read(name, (&api.QueryOptions{Datacenter: c.datacenter()}).WithContext(ctx))
	if err != nil || existing != nil {
		return classify(err)
	}
	namespace := &api.Namespace{Name: name, Meta: map[string]string{entry.SourceMeta: "kubernetes"}}
	if policy != "" {
		namespace.ACLs = &api.NamespaceACLConfig{PolicyDefaults: []api.ACLLink{{Name: policy}}}
	}
	_, _, err = c.api.Namespaces().Create(namespace, (&api.WriteOptions{Datacenter: c.datacenter()}).WithContext(ctx))
	return classify(err)
}
