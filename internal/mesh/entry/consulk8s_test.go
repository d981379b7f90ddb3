package entry_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

func TestARespelledEntryIsSentAsTheUsualOne(t *testing.T) {
	for _, example := range examples.Respelled() {
		g := NewWithT(t)
		want, err := example.Usual().Declared().Encode(nil)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(example.Declared().Encode(nil)).To(MatchJSON(want), "%s", example)
		g.Expect(example.Declared().Equal(example.Usual().Declared())).To(BeTrue(), "%s", example)
	}
}

func TestConsulsOlderNameForAPeerIsRead(t *testing.T) {
	stored := decode(t, `{"Kind":"exported-services","Name":"default","Services":[{"Name":"a","Consumers":[{"PeerName":"east"}]}]}`)
	declared := examples.Of(kinds.ExportedServices, "default", "services: [{name: a, consumers: [{peer: east}]}]").Declared()
	NewWithT(t).Expect(entry.Diff(stored, declared)).To(BeEmpty())
}

func TestTheEjectionTimeThatConsulK8sFillsInIsNoDifference(t *testing.T) {
	upstream := func(check string) examples.Example {
		return examples.Of(kinds.ServiceDefaults, "web",
			"upstreamConfig: {defaults: {passiveHealthCheck: {"+check+"}}, overrides: [{name: a}, {name: b, passiveHealthCheck: {"+check+"}}]}")
	}
	gateway := func(defaults, service string) examples.Example {
		return examples.Of(kinds.IngressGateway, "edge",
			"{defaults: {passiveHealthCheck: {"+defaults+"}}, listeners: [{port: 1, services: [{name: a, passiveHealthCheck: {"+service+"}}]}]}")
	}
	const filled, minute = "baseEjectionTime: 30s", "baseEjectionTime: 1m"
	for _, c := range []struct {
		name             string
		stored, declared examples.Example
		stands           bool
	}{
		{"filled in", upstream(filled), upstream(""), true},
		{"left out by an older release", upstream(""), upstream(""), true},
		{"another time", upstream(minute), upstream(""), false},
		{"declared otherwise", upstream(filled), upstream(minute), false},
		{"another difference too", upstream(filled), upstream("maxFailures: 1"), false},
		{"filled in on a gateway", gateway(filled, filled), gateway("", ""), true},
		{"a service would begin to inherit another time", gateway(minute, filled), gateway(minute, ""), false},
	} {
		g, stored, declared := NewWithT(t), c.stored.Declared(), c.declared.Declared()
		g.Expect(stored.StandsFor(declared)).To(Equal(stored.Equal(declared)), "%s, written by someone else", c.name)
		stored.Meta = map[string]string{"consul.hashicorp.com/source-datacenter": "dc1"}
		g.Expect(stored.StandsFor(declared)).To(Equal(c.stands), c.name)
		g.Expect(declared).To(Equal(c.declared.Declared()))
	}
}

func TestADeploymentNamesAGatewaysEntry(t *testing.T) {
	for _, c := range []struct{ deployment, option, recorded, want string }{
		{"{}", "", "", "object"},
		{"{gatewayName: exit}", "", "", "exit"},
		{"{gatewayName: exit}", "", "former", "exit"},
		{"{GatewayName: exit}", "", "", "object"},
		{"{gatewayName: exit}", "chosen", "", "chosen"},
		// Release 0.1.0 wrote the entry under the object's name.
		{"{gatewayName: exit}", "", "object", "object"},
		{"{gatewayName: Object}", "", "object", "Object"},
	} {
		object := examples.Of(kinds.TerminatingGateway, "object", "deployment: "+c.deployment).Object()
		object.GetOptions().Name = c.option
		object.GetStatus().Clusters = []v1beta1.ClusterSync{{Name: "default", Owns: v1beta1.OwnedEntry{Name: c.recorded}}}
		NewWithT(t).Expect(entry.NameOf(object)).To(Equal(c.want), "%+v", c)
	}
}
