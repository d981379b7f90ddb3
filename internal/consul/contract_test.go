package consul_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

var owner = entry.Owner{Installation: "here", Namespace: "shop", Name: "web"}

// secureConsul starts a real Consul with every API, and returns a client that may use them all.
func secureConsul(t *testing.T) (*testbed.Consul, *consul.Client) {
	g := NewWithT(t)
	server, err := testbed.StartConsul(testbed.ConsulOptions{ACL: true, Peering: true})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(server.Close)
	client, err := consul.Connect(consul.Config{Address: server.Address, Token: server.Token, ACLToken: server.Token}, nil)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(client.Close)
	return server, client
}

// contract is one run of the checks on one server.
type contract struct {
	*WithT
	t      *testing.T
	server consul.Server
}

func (c contract) backend(e *entry.Entry) consul.Backend { return c.server.Backend(e.Key.Kind.API) }

func (c contract) get(e *entry.Entry) (*entry.Entry, error) {
	return c.backend(e).Get(c.t.Context(), e.Key)
}

func (c contract) put(e, over *entry.Entry) (*entry.Entry, error) {
	return c.backend(e).Put(c.t.Context(), consul.Write{Entry: e, Meta: entry.Mark(nil, owner), ModifyIndex: over.Index()})
}

func (c contract) chore(chore plan.Chore, stored *entry.Entry, policy string) (*entry.Entry, error) {
	write := consul.Write{Entry: stored, Meta: stored.Meta, ModifyIndex: stored.ModifyIndex, Chore: chore, Retired: stored.Live.Retired, Policy: policy}
	return c.backend(stored).Put(c.t.Context(), write)
}

func (c contract) must(e *entry.Entry, err error) *entry.Entry {
	c.t.Helper()
	c.Expect(err).NotTo(HaveOccurred())
	return e
}

// listed returns a listing's entry at key, or nil.
func (c contract) listed(listing consul.Listing, key entry.Key) *entry.Entry {
	for _, item := range listing.Items {
		if item.Key == key {
			return c.must(item.Entry())
		}
	}
	return nil
}

// life takes an entry from before it is created until it has been deleted. edited is nil for a kind with no settings.
func (c contract) life(declared, edited *entry.Entry) {
	ctx, backend := c.t.Context(), c.backend(declared)
	query := consul.Query{Kind: declared.Key.Kind, Keys: func() []entry.Key { return []entry.Key{declared.Key} }}
	listing, err := backend.List(ctx, query)
	c.Expect(c.listed(listing, declared.Key), err).To(BeNil())
	c.Expect(c.get(declared)).To(BeNil())
	// shown checks that Get, and the watch, show what a write has left.
	shown := func(want *entry.Entry) *entry.Entry {
		c.t.Helper()
		stored := c.must(c.get(declared))
		c.Expect(stored.Equal(want)).To(BeTrue())
		before := listing.Index
		listing, err = backend.Wait(ctx, query, listing)
		c.Expect(listing.Index, err).To(BeNumerically(">", before))
		c.Expect(listing.Index).To(BeNumerically(">=", stored.Index()))
		c.Expect(c.listed(listing, declared.Key).SameReading(stored)).To(BeTrue())
		return stored
	}

	answer := c.must(c.put(declared, nil))
	stored := shown(declared)
	c.Expect(answer.ModifyIndex).To(Equal(stored.ModifyIndex))
	c.Expect(stored.Owner()).To(Equal(owner))
	if edited != nil {
		c.Expect(c.put(edited, nil)).Error().To(MatchError(consul.ErrChanged), "a second create")
		stale := stored
		c.must(c.put(edited, stored))
		stored = shown(edited)
		c.Expect(c.put(declared, stale)).Error().To(MatchError(consul.ErrChanged), "an update over an old index")
		c.Expect(backend.Delete(ctx, stale)).To(MatchError(consul.ErrChanged), "a delete over an old index")
	}
	c.Expect(backend.Delete(ctx, stored)).To(Succeed())
	shown(nil)
}

func declare(kind *kinds.Kind, name, body string) *entry.Entry {
	return examples.Of(kind, name, body).Declared()
}

func (c contract) configEntriesFitEachOther() {
	router := declare(kinds.ServiceRouter, "api", "routes: [{match: {http: {pathPrefix: /a}}}]")
	_, err := c.put(router, nil)
	c.Expect(consul.ClassOf(err)).To(Equal(consul.Inconsistent))
	c.Expect(c.backend(router).Put(c.t.Context(), consul.Write{Entry: router, Rehearsal: true})).To(BeNil())
	c.Expect(c.get(router)).To(BeNil())

	http := declare(kinds.ServiceDefaults, "api", "protocol: http")
	defaults := c.must(c.put(http, nil))
	c.Expect(c.must(c.put(http, nil)).ModifyIndex).To(Equal(defaults.ModifyIndex), "an equal write changes nothing, whatever its index")
	c.must(c.put(router, nil))
	c.Expect(consul.ClassOf(c.backend(defaults).Delete(c.t.Context(), defaults))).To(Equal(consul.Inconsistent))
}

func (c contract) tokensRotate() {
	first := c.must(c.put(declare(kinds.ACLToken, "rotated", "{}"), nil))
	second := c.must(c.chore(plan.Renew, first, ""))
	c.Expect(second.Live.Retired).To(ConsistOf(first.Live.ID))
	c.Expect(second.Live.Secret).NotTo(BeElementOf(first.Live.Secret, entry.Secret{}))
	c.Expect(c.must(c.chore(plan.Retire, second, "")).Live).To(And(HaveField("ID", second.Live.ID), HaveField("Retired", BeEmpty())))

	acceptor := c.must(c.put(declare(kinds.PeeringAcceptor, "renewed", "{}"), nil))
	renewed := c.must(c.chore(plan.Renew, acceptor, ""))
	c.Expect(renewed.Live.ID).To(Equal(acceptor.Live.ID))
	c.Expect(renewed.Live.Secret).NotTo(BeElementOf(acceptor.Live.Secret, entry.Secret{}))
	c.Expect(c.must(c.get(acceptor)).Live).To(And(HaveField("Secret", BeZero()), HaveField("State", plan.PeeringPending)))
}

func (c contract) rolesGetPolicies() {
	_, err := c.put(declare(kinds.ACLRole, "early", "policies: [{name: missing}]"), nil)
	c.Expect(consul.ClassOf(err)).To(Equal(consul.Inconsistent))

	policy := c.must(c.put(declare(kinds.ACLPolicy, entry.GatewayPolicyPrefix+"egress", "{}"), nil))
	role := c.must(c.put(declare(kinds.ACLRole, "egress", "description: Kept"), nil))
	given := c.must(c.chore(plan.GivePolicy, role, policy.Name))
	c.Expect(given.Live.GatewayPolicies).To(ConsistOf(policy.Name))
	c.Expect(given.Equal(role)).To(BeTrue())
	taken := c.must(c.chore(plan.TakePolicy, given, policy.Name))
	c.Expect(taken.Live.GatewayPolicies).To(BeEmpty())

	given = c.must(c.chore(plan.GivePolicy, taken, policy.Name))
	c.Expect(c.backend(policy).Delete(c.t.Context(), policy)).To(Succeed())
	c.Expect(c.get(role)).To(And(HaveField("Live.GatewayPolicies", BeEmpty()), HaveField("ModifyIndex", given.ModifyIndex)))
}

func TestBackendsKeepTheirContract(t *testing.T) {
	_, client := secureConsul(t)
	const instance = "node: one, address: 10.0.0.1, service: {name: db, port: "
	life := func(kind *kinds.Kind, body, edited string) func(contract) {
		return func(c contract) { c.life(declare(kind, "web", "{"+body+"}"), declare(kind, "web", "{"+edited+"}")) }
	}
	checks := map[string]func(contract){
		"a config entry": life(kinds.ServiceDefaults, "protocol: http", "protocol: grpc"),
		"a policy":       life(kinds.ACLPolicy, "description: One", `rules: 'node "a" { policy = "read" }'`),
		"a role":         life(kinds.ACLRole, "description: One", "serviceIdentities: [{serviceName: web}]"),
		"a token":        life(kinds.ACLToken, "description: One", "serviceIdentities: [{serviceName: web}]"),
		"a registration": life(kinds.Registration, instance+"1}", instance+"2}, check: {name: up}"),
		"a peering":      func(c contract) { c.life(declare(kinds.PeeringAcceptor, "web", "{}"), nil) },
		"links":          contract.configEntriesFitEachOther,
		"rotation":       contract.tokensRotate,
		"rights":         contract.rolesGetPolicies,
	}
	for where, server := range map[string]consul.Server{"in memory": consultest.NewServer(), "real": client} {
		for name, check := range checks {
			t.Run(where+"/"+name, func(t *testing.T) { check(contract{NewWithT(t), t, server}) })
		}
	}
}
