package consul_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// The keys include those that Consul reads, and those that its decoder renames.
var (
	freeKeys = []string{
		"a", "A", "", " ", "a.b", "a[0]", "\x00", "ü", "protocol", "Protocol", "bind_port", "bind_address", "local_connect_timeout_ms",
		"envoy_stats_tags", "envoy_public_listener_json", "Kind", "Config", "Meta", "Namespace", "Partition", "EnterpriseMeta",
		"name", "envoy_listener_json", "EnvoyClusterJSON", "connect_timeout_ms", "balance_outbound_connections", "mesh_gateway", "mode",
		"limits", "max_connections", "passive_health_check", "interval", "max_failures", "base_ejection_time", "MaxEjectionPercent",
	}
	freeScalars = []examples.Tree{
		nil, true, false, 0, -1, 0.5, math.MaxInt64, math.MinInt64, uint64(math.MaxUint64), math.MaxFloat64, math.SmallestNonzeroFloat64,
		"", "http", "null", "\x00", "\u2028<&>", "${x}", "1s", "7", "2006-01-02T15:04:05Z", strings.Repeat("x", 1<<10),
	}
)

func freeObject(random *rand.Rand, depth int) map[string]examples.Tree {
	object := map[string]examples.Tree{}
	for range random.IntN(5) {
		object[freeKeys[random.IntN(len(freeKeys))]] = freeValue(random, depth-1)
	}
	return object
}

func freeValue(random *rand.Rand, depth int) examples.Tree {
	switch shape := random.IntN(5); {
	case depth > 0 && shape == 0:
		return freeObject(random, depth)
	case depth > 0 && shape <= 2:
		list := make([]examples.Tree, random.IntN(4))
		for i := range list {
			list[i] = freeValue(random, depth-1)
		}
		return list
	}
	return freeScalars[random.IntN(len(freeScalars))]
}

// VALUES sets how many are tried.
func TestNoFreeFormValueThatPassesHarmsConsul(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 0))
	count, err := strconv.Atoi(cmp.Or(os.Getenv("VALUES"), "400"))
	g.Expect(err).NotTo(HaveOccurred())
	server, err := testbed.StartConsul(testbed.ConsulOptions{Persistent: true})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(server.Close)
	client, err := consul.Connect(consul.Config{Address: server.Address}, nil)
	g.Expect(err).NotTo(HaveOccurred())
	// The values are merged into a proxy's own, both by the agent and on request.
	g.Expect(server.Client.Agent().ServiceRegister(&api.AgentServiceRegistration{
		Kind: api.ServiceKindConnectProxy, Name: "web-proxy", Port: 1,
		Proxy: &api.AgentServiceConnectProxyConfig{
			DestinationServiceName: "web", Config: map[string]examples.Tree{"a": map[string]examples.Tree{"a": 1}, "limits": []int{1}},
			Upstreams: []api.Upstream{{DestinationName: "db", LocalBindPort: 2}},
		},
	})).To(Succeed())

	var stored *entry.Entry
	written := 0
	for range count {
		example := examples.Example{Kind: kinds.ProxyDefaults.Name, Name: "global", Entry: map[string]examples.Tree{"config": freeObject(random, 5)}}
		if len(rules.Entry(example.Object(), rules.PathsIn("v1beta1")).Errors) > 0 {
			continue
		}
		written++
		declared := example.Declared()
		stored, err = client.Backend(kinds.ConfigAPI).Put(t.Context(), consul.Write{Entry: declared, ModifyIndex: stored.Index()})
		g.Expect(err).NotTo(HaveOccurred(), "%s", example)
		g.Expect(entry.Diff(stored, declared)).To(BeEmpty(), "%s", example)
		for _, path := range []string{"/v1/discovery-chain/web", "/v1/health/connect/web"} {
			g.Expect(server.Client.Raw().Query(path, new(json.RawMessage), &api.QueryOptions{MergeCentralConfig: true})).Error().NotTo(HaveOccurred(), "%s", example)
		}
	}
	t.Logf("%d of %d values passed the rules and were written", written, count)
	g.Expect(written).To(BeNumerically(">", count/4))

	server.Kill()
	g.Expect(server.Start()).To(Succeed(), "replaying the log")
	snapshot, err := server.SaveSnapshot()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(server.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot))).To(Succeed())
	g.Expect(server.Logs()).NotTo(ContainSubstring("panic"))
}
