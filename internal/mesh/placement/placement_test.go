package placement_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/test/examples"
)

func parse[T any](g Gomega, text string) (value T) {
	g.Expect(yaml.UnmarshalStrict([]byte(text), &value)).To(Succeed())
	return value
}

func TestWhereATargetLeads(t *testing.T) {
	g := NewWithT(t)
	const going = `deletionTimestamp: "2020-01-01T00:00:00Z"`
	world := placement.New(parse[[]v1beta1.ConsulCluster](g, `
- metadata: {name: west, labels: {lictor.dev/fleet: prod, ring: main}}
- metadata: {name: east, labels: {lictor.dev/fleet: prod, ring: canary}}
- metadata: {name: north, labels: {lictor.dev/fleet: prod, ring: main}, `+going+`}
- metadata: {name: south, labels: {lictor.dev/fleet: retired}}
- metadata: {name: default}
`), parse[[]v1beta1.Fleet](g, `[{metadata: {name: prod}}, {metadata: {name: empty}}, {metadata: {name: retired, `+going+`}}]`))

	for text, want := range map[string]string{
		"null":             "default",
		"{cluster: east}":  "east",
		"{cluster: north}": `ConsulCluster "north" does not exist`,
		"{fleet: default}": "default",
		"{fleet: prod}":    "east west",
		"{fleet: prdo}":    `Fleet "prdo" does not exist`,
		"{fleet: retired}": `Fleet "retired" does not exist`,
		"{fleet: empty}":   `fleet "empty" has no members`,

		"{fleet: prod, clusterSelector: {matchLabels: {ring: main}}}":                          "west",
		"{fleet: prod, clusterSelector: {matchLabels: {ring: mian}}}":                          `no member of fleet "prod" matches clusterSelector`,
		"{fleet: prod, clusterSelector: {matchExpressions: [{key: ring, operator: Roughly}]}}": `no member of fleet "prod" matches clusterSelector`,
	} {
		target := parse[*v1beta1.Target](g, text)
		clusters, _ := world.Resolve(target)
		var names []string
		for _, cluster := range clusters {
			names = append(names, cluster.Name)
		}
		g.Expect(strings.Join(names, " ")+world.Nowhere(target)).To(Equal(want), text)
	}
}

func TestTheConsulNamespaceOfAnEntry(t *testing.T) {
	const mirrored = "namespaces: {mirror: true, prefix: k8s-}"
	for _, c := range []struct {
		cluster    string
		kind       *kinds.Kind
		body, want string
	}{
		{"{}", kinds.ServiceDefaults, "{}", ""},
		{"namespaces: {destination: apps}", kinds.ServiceDefaults, "{}", "apps"},
		{mirrored, kinds.ServiceDefaults, "{}", "k8s-team"},
		{mirrored, kinds.ProxyDefaults, "{}", ""},
		{mirrored, kinds.ServiceIntentions, "destination: {name: web}", "k8s-team"},
		{mirrored, kinds.ServiceIntentions, "destination: {name: web, namespace: other}", "other"},
	} {
		g, object := NewWithT(t), examples.Of(c.kind, "web", c.body).Object()
		object.SetNamespace("team")
		cluster := &v1beta1.ConsulCluster{Spec: parse[v1beta1.ConsulClusterSpec](g, c.cluster)}
		g.Expect(placement.KeyOf(object, cluster).Namespace).To(Equal(c.want), "%s on %s", c.kind.Name, c.cluster)
	}
}
