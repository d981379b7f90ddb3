package rules_test

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

func read[T any](g *WithT, text string, into T) T {
	data, err := yaml.YAMLToJSON([]byte(text))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Unmarshal(data, into)).To(Succeed())
	return into
}

func TestAnUnknownFieldHasItsPathAndWhatWasMeant(t *testing.T) {
	const annotation = "metadata.annotations[" + v1beta1.FieldsAnnotation + "]"
	for _, c := range []struct {
		kind                      *kinds.Kind
		object, beta, alpha, hint string
	}{
		{
			kinds.ServiceRouter, "spec: {entry: {routes: [{}, {match: {http: {pathPrefx: /a}}}]}}",
			"spec.entry.routes[1].match.http.pathPrefx", "spec.routes[1].match.http.pathPrefx", "did you mean pathPrefix?",
		},
		{kinds.ServiceResolver, "spec: {entry: {subsets: {v1: {filtre: a}}}}", "spec.entry.subsets.v1.filtre", "spec.subsets.v1.filtre", "did you mean filter?"},
		{kinds.ServiceDefaults, "spec: {entry: {Protocol: http}}", "spec.entry.Protocol", "spec.Protocol", "did you mean protocol?"},
		{kinds.ServiceDefaults, "spec: {entry: {protcol: null}}", "spec.entry.protcol", "spec.protcol", "did you mean protocol?"},
		{kinds.ServiceDefaults, "spec: {traget: {}}", "spec.traget", annotation + ".traget", "did you mean target?"},
		{kinds.ServiceDefaults, "spec: {fleet: prod}", "spec.fleet", annotation + ".fleet", "indent it under target"},
		{kinds.ServiceDefaults, "spec: {destination: {fleet: prod}}", "spec.destination", annotation + ".destination", ".target"},
		{kinds.ServiceRouter, "spec: {destination: {fleet: prod}}", "spec.destination", annotation + ".destination", ".target"},
		{kinds.ServiceDefaults, "spec: {entry: {target: {}}}", "spec.entry.target", "spec.target", "spec.target"},
		{kinds.ServiceDefaults, "spec: {entry: {expose: {protocol: http}}}", "spec.entry.expose.protocol", "spec.expose.protocol", "one level up"},
		{kinds.ServiceDefaults, "spec: {entry: {meshGateway: {a.b: 1}}}", "spec.entry.meshGateway.a.b", "spec.meshGateway.a.b", "the fields here are mode"},
		{kinds.ServiceDefaults, "spce: {}", "spce", "spce", "did you mean spec?"},
	} {
		g := NewWithT(t)
		object := read(g, c.object, c.kind.New())
		for version, path := range map[string]string{"v1beta1": c.beta, "v1alpha1": c.alpha} {
			g.Expect(rules.UnknownIn(object, rules.PathsIn(version))).To(
				ConsistOf(And(HaveField("Field", path), HaveField("Detail", ContainSubstring(c.hint)))), "%s in %s", c.object, version)
		}
	}
}

func TestWhatIsNoUnknownField(t *testing.T) {
	g := NewWithT(t)
	object := read(g, "spec: {entry: {later: 1}}", &v1beta1.ProxyDefaults{})
	g.Expect(object.Unknown).To(HaveLen(1))
	g.Expect(read(g, "{metadata: {later: 1}, spec: {entry: {config: {any: {key: 1}}}}, status: {later: 1}}", object).Unknown).To(BeEmpty())
}

func TestAHugeKeyIsNotRepeated(t *testing.T) {
	g, object := NewWithT(t), &v1beta1.Mesh{}
	g.Expect(json.Unmarshal([]byte(`{"spec":{"`+strings.Repeat("a", 1<<20)+`":1}}`), object)).To(Succeed())
	g.Expect(len(rules.UnknownIn(object, paths).ToAggregate().Error())).To(BeNumerically("<", 1000))
}
