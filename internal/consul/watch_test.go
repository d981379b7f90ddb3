package consul_test

import (
	"testing"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/testbed"
)

func TestAWatchFollowsEntriesAndRights(t *testing.T) {
	g := NewWithT(t)
	server, err := testbed.StartConsul(testbed.ConsulOptions{ACL: true})
	g.Expect(err).NotTo(HaveOccurred())
	defer server.Close()
	connect := func(rules string) *consul.Client {
		token, err := server.NewToken(rules)
		g.Expect(err).NotTo(HaveOccurred())
		client, err := consul.Connect(consul.Config{Address: server.Address, Token: token}, nil)
		g.Expect(err).NotTo(HaveOccurred())
		t.Cleanup(client.Close)
		return client
	}
	// To a watch, going from one of these to the other is like an edit of its token's policy.
	seesAll, seesWeb := connect(consul.Policy), connect(`service "web" { policy = "read" }`)

	query := consul.Query{Kind: kinds.ServiceDefaults}
	last, err := seesAll.List(t.Context(), query.Kind)
	g.Expect(err).NotTo(HaveOccurred())
	for _, step := range []struct {
		name, write         string
		client              *consul.Client
		entries             int
		unchanged, filtered bool
	}{
		{name: "a first entry", write: "web", client: seesAll, entries: 1},
		{name: "a wait that runs out", client: seesAll, unchanged: true},
		{name: "a second entry", write: "db", client: seesAll, entries: 2},
		{name: "fewer rights", client: seesWeb, entries: 1, filtered: true},
		{name: "more rights", client: seesAll, entries: 2},
	} {
		if step.write != "" {
			g.Expect(server.Client.ConfigEntries().Set(&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: step.write}, nil)).Error().NotTo(HaveOccurred())
		}
		last, err = step.client.Backend(kinds.ConfigAPI).Wait(t.Context(), query, last)
		g.Expect(last, err).To(And(
			HaveField("Items", HaveLen(step.entries)), HaveField("Unchanged", step.unchanged), HaveField("Filtered", step.filtered)), step.name)
	}
}
