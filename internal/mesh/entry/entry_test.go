package entry_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/go-viper/mapstructure/v2"
	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

func all() []examples.Example { return slices.Concat(examples.Portable(), examples.Newer()) }

// No server here has the newer kinds and fields, so Consul's own Go types stand as their specification. The
// trip back through those types also shows that what a newer server returns compares equal.
func TestEveryEntryFitsConsulsTypesAndComesBackEqual(t *testing.T) {
	for _, example := range all() {
		g, declared := NewWithT(t), example.Declared()
		sent, err := declared.Encode(map[string]string{"a": "b"})
		g.Expect(err).NotTo(HaveOccurred())
		if example.NewerThanClient {
			continue
		}
		var document map[string]examples.Tree
		g.Expect(json.Unmarshal(sent, &document)).To(Succeed())
		delete(document, "Kind")

		theirs, err := api.MakeConfigEntry(declared.Key.Kind.ConsulKind, declared.Name)
		g.Expect(err).NotTo(HaveOccurred())
		decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
			Result: theirs, ErrorUnused: true, DecodeHook: mapstructure.StringToTimeDurationHookFunc(),
		})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(decoder.Decode(document)).To(Succeed(), "%s", example)

		returned, err := json.Marshal(theirs)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(json.Unmarshal(returned, &document)).To(Succeed())
		document["Kind"] = declared.Key.Kind.ConsulKind
		returned, err = json.Marshal(document)
		g.Expect(err).NotTo(HaveOccurred())
		stored, err := entry.Decode(returned)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(entry.Diff(stored, declared)).To(BeEmpty(), "%s", example)
		g.Expect(stored.Equal(declared)).To(BeTrue())
	}
}

func TestEveryFieldCountsInTheComparison(t *testing.T) {
	for _, example := range all() {
		for _, node := range example.Nodes() {
			values := node.Alternatives()
			ignored := example.Kind == kinds.TerminatingGateway.Name && (node.Path == "deployment.replicas" || node.Path == "services[0].secretRef.name")
			if len(values) == 0 || ignored || node.Path == "destination.namespace" {
				continue
			}
			if node.Value == "cGVt" {
				values[0] = "ZGVy"
			}
			if example.With(node, values[0]).Declared().Equal(example.Declared()) {
				t.Errorf("%s: changing %s makes no difference", example.Kind, node.Path)
			}
		}
	}
}

func decode(t *testing.T, document string) *entry.Entry {
	t.Helper()
	e, err := entry.Decode([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestWhatEnterpriseFillsInIsNoDifference(t *testing.T) {
	stored := decode(t, `{"Kind":"service-intentions","Name":"api","Namespace":"apps","Partition":"ops","Hash":7,"Sources":[
		{"Name":"web","Namespace":"apps","Partition":"ops","Action":"allow","Precedence":9,"Type":"consul"},
		{"Name":"far","Peer":"east","Namespace":"default","Action":"allow"},
		{"Name":"*","Namespace":"default","Partition":"ops","Action":"deny"}]}`)
	object := examples.Of(kinds.ServiceIntentions, "api", `{destination: {name: api}, sources: [
		{name: "*", namespace: default, action: deny}, {name: web, action: allow}, {name: far, peer: east, action: allow}]}`).Object()
	NewWithT(t).Expect(entry.Diff(stored, entry.Declared(object, entry.Scope{Namespace: "apps", Partition: "ops"}))).To(BeEmpty())
}

func TestDecodeKeepsWhatItCannotCarry(t *testing.T) {
	g := NewWithT(t)
	e := decode(t, `{"kind":"service-defaults","name":"web","max_inbound_connections":"many","Future":{"On":true},"Quiet":{"On":false},
		"mesh_gateway":[{"mode":"local"}]}`)
	g.Expect(e.Unknown).To(ConsistOf(entry.Value{Path: "Future", Text: `{"On":true}`}, entry.Value{Path: "maxInboundConnections", Text: `"many"`}))
	g.Expect(e.Body).To(HaveField("MeshGateway.Mode", "local"))
	g.Expect(entry.Decode([]byte(`{"Kind":"api-gateway"}`))).Error().To(MatchError(entry.ErrUnknownKind))
}

// The mark is stored in users' Consul clusters, so its form must never change.
func TestOwnerMark(t *testing.T) {
	g, owner := NewWithT(t), entry.Owner{Installation: "id", Namespace: "shop", Name: "web"}
	meta := entry.Mark(map[string]string{"team": "a", "consul.hashicorp.com/source-datacenter": "dc1"}, owner)
	g.Expect(meta).To(Equal(map[string]string{"team": "a", "external-source": "kubernetes", "lictor.dev/owner": "id/shop/web"}))
	g.Expect((&entry.Entry{Meta: meta}).Owner()).To(Equal(owner))
	g.Expect((&entry.Entry{Meta: map[string]string{entry.OwnerMeta: "junk"}}).Owner().Installation).To(Equal("junk"))
	g.Expect((&entry.Entry{}).Owner()).To(BeZero())
}

func FuzzDecode(f *testing.F) {
	for _, example := range all() {
		sent, _ := example.Declared().Encode(nil)
		f.Add(sent)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := entry.Decode(data)
		if err != nil || len(first.Unknown) > 0 || first.Scope != (entry.Scope{}) || first.Key.Kind.Nameless {
			return
		}
		sent, err := first.Encode(nil)
		if err != nil {
			t.Fatal(err)
		}
		if differences := entry.Diff(first, decode(t, string(sent))); len(differences) > 0 {
			t.Fatalf("%s changed on a second trip: %v", sent, differences)
		}
	})
}
