package cancall

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/hashicorp/consul/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Live is a Consul to ask.
type Live struct {
	Connection *api.Client
	Namespaced bool
	// Kubernetes, unless nil, knows more of an entry's objects than its mark tells.
	Kubernetes client.Reader
}

// Ask answers from what Consul holds, which is what its proxies go by.
func (l Live) Ask(ctx context.Context, q Question) (*Answer, error) {
	view := l.view(ctx)
	if q.DefaultPolicy == traffic.Unknown {
		q.DefaultPolicy = l.defaultPolicy(ctx, q.Destination)
	}
	objects := &objects{reader: l.Kubernetes, listed: map[*kinds.Kind][]*source.Declaration{}}
	answer, _ := ask(view, q, func(e *entry.Entry, part, _ string) (string, string) { return objects.locate(ctx, e, part), "" })
	answer.Notes = append(answer.Notes, objects.said.Notes...)
	return answer, view.err
}

// fetched reads each entry when it is asked for. Unlike a list, that fails where the token may not see it.
type fetched struct {
	*graph.Set
	get   func(entry.Key) (*entry.Entry, error)
	asked map[entry.Key]bool
	err   error
}

func (l Live) view(ctx context.Context) *fetched {
	reader := consul.Wrap(l.Connection, l.Namespaced)
	get := func(key entry.Key) (*entry.Entry, error) { return reader.Get(ctx, key) }
	return &fetched{Set: graph.NewSet(l.Namespaced), get: get, asked: map[entry.Key]bool{}}
}

func (f *fetched) Get(key entry.Key) *entry.Entry {
	if !f.asked[key] && f.err == nil {
		f.asked[key] = true
		if e, err := f.get(key); err != nil {
			f.err = fmt.Errorf("reading %s: %w", key, err)
		} else if e != nil {
			f.Put(e)
		}
	}
	return f.Set.Get(key)
}

// defaultPolicy has Consul check a call that no intention covers. Where a wildcard covers all, it reads the agent's
// settings. It is Unknown if the token may do neither.
func (l Live) defaultPolicy(ctx context.Context, destination traffic.Service) traffic.Verdict {
	ctx, cancel := context.WithTimeout(ctx, consul.RequestTimeout)
	defer cancel()
	options := (&api.QueryOptions{}).WithContext(ctx)
	nobody := traffic.Service{Namespace: destination.Namespace, Name: rand.Text()}
	for _, to := range []traffic.Service{destination, nobody} {
		view := l.view(ctx)
		d := traffic.New(view, traffic.Unknown).Decide(traffic.Caller{Service: nobody}, to, traffic.Request{})
		if view.err != nil || d.RestsOn.Missing != traffic.DefaultPolicyInput || d.Passed != nil {
			continue
		}
		allowed, _, err := l.Connection.Connect().IntentionCheck(&api.IntentionCheck{Source: nobody.String(), Destination: to.String()}, options)
		if err == nil && allowed {
			return traffic.Allowed
		} else if err == nil {
			return traffic.Denied
		}
	}
	var agent struct {
		DebugConfig struct {
			ACLsEnabled            *bool
			ACLResolverSettings    struct{ ACLDefaultPolicy string }
			DefaultIntentionPolicy string
		}
	}
	if _, err := l.Connection.Raw().Query("/v1/agent/self", &agent, options); err != nil || agent.DebugConfig.ACLsEnabled == nil {
		return traffic.Unknown
	}
	byACLs := agent.DebugConfig.ACLResolverSettings.ACLDefaultPolicy
	if !*agent.DebugConfig.ACLsEnabled {
		byACLs = "allow"
	}
	return traffic.VerdictOf(cmp.Or(agent.DebugConfig.DefaultIntentionPolicy, byACLs))
}
