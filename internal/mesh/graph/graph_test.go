package graph_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

// The verdicts themselves are compared with a real Consul's in test/sync.

func of(kind *kinds.Kind, name, body string) *entry.Entry {
	return examples.Of(kind, name, body).Declared()
}

func setOf(entries ...*entry.Entry) *graph.Set {
	set := graph.NewSet(false)
	for _, e := range entries {
		set.Put(e)
	}
	return set
}

func TestRequiredEntries(t *testing.T) {
	g := NewWithT(t)
	provider := of(kinds.JWTProvider, "login", "{}")
	user := of(kinds.ServiceIntentions, "api", "{destination: {name: api}, jwt: {providers: [{name: login}]}, sources: [{name: a, action: allow}]}")
	g.Expect(graph.Check(setOf(), user.Key, user).String()).To(Equal("JWTProvider login needs to exist"))
	g.Expect(graph.Check(setOf(provider), user.Key, user).OK()).To(BeTrue())
	g.Expect(graph.Dependents(setOf(provider, user), provider.Key)).To(ConsistOf(user))
}

func TestAChangeMayNotBreakAChainFurtherUpstream(t *testing.T) {
	set := setOf(
		of(kinds.ServiceDefaults, "x", "protocol: http"), of(kinds.ServiceDefaults, "z", "protocol: http"),
		of(kinds.ServiceRouter, "x", "routes: [{destination: {service: mid}}]"), of(kinds.ServiceSplitter, "mid", "splits: [{weight: 100, service: z}]"))
	changed := of(kinds.ServiceDefaults, "z", "protocol: grpc")
	NewWithT(t).Expect(graph.Check(set, changed.Key, changed).String()).To(ContainSubstring("x (http) and z (grpc)"))
}

// No server that runs in the tests is recent enough for these.
func TestWhatOnlyRecentServersRefuse(t *testing.T) {
	export := of(kinds.ExportedServices, "default", "services: [{name: a, consumers: [{peer: east}]}]")
	http, permissive := of(kinds.ServiceDefaults, "a", "protocol: http"), of(kinds.ServiceDefaults, "a", "mutualTLSMode: permissive")
	for name, c := range map[string]struct {
		set     *graph.Set
		e       *entry.Entry
		refused bool
	}{
		"a redirect to a peer":          {setOf(export, http), of(kinds.ServiceResolver, "a", "redirect: {service: b, peer: east}"), true},
		"failover to a datacenter":      {setOf(export, http), of(kinds.ServiceResolver, "a", `failover: {"*": {targets: [{datacenter: dc2}]}}`), true},
		"failover to a partition":       {setOf(export, http), of(kinds.ServiceResolver, "a", `failover: {"*": {targets: [{partition: ops}]}}`), false},
		"permissive mutual TLS":         {setOf(), permissive, true},
		"the same, for the mesh":        {setOf(), of(kinds.ProxyDefaults, "global", "mutualTLSMode: permissive"), true},
		"the same, once it is allowed":  {setOf(of(kinds.Mesh, "mesh", "allowEnablingPermissiveMutualTLS: true")), permissive, false},
		"the same, where it already is": {setOf(permissive), of(kinds.ServiceDefaults, "a", "{mutualTLSMode: permissive, protocol: http}"), false},
	} {
		g := NewWithT(t)
		g.Expect(graph.Check(c.set, c.e.Key, c.e).OK()).To(BeTrue(), name)
		c.set.SetRecent(true)
		g.Expect(graph.Check(c.set, c.e.Key, c.e).OK()).To(Equal(!c.refused), name)
	}
}
