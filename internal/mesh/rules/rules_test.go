package rules_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

var paths = rules.PathsIn("v1beta1")

func fields(findings rules.Findings) []string {
	var at []string
	for _, err := range findings.Errors {
		at = append(at, err.Field)
	}
	return at
}

func TestValidEntriesOfEveryKindPass(t *testing.T) {
	g, seen := NewWithT(t), map[string]bool{}
	for _, example := range slices.Concat(examples.Portable(), examples.Newer()) {
		seen[example.Kind] = true
		g.Expect(rules.Entry(example.Object(), paths).Errors).To(BeEmpty(), "%s", example)
	}
	g.Expect(seen).To(HaveLen(len(kinds.ConfigEntries())))
}

func TestMistakesAreFaultedAtTheirField(t *testing.T) {
	for _, example := range examples.Mistakes() {
		if got := fields(rules.Entry(example.Object(), paths)); !slices.Equal(got, []string{"spec.entry." + example.At}) {
			t.Errorf("%s: faulted %v, want %s", example, got, example.At)
		}
	}
}

func TestEveryDurationIsChecked(t *testing.T) {
	g, checked := NewWithT(t), 0
	for _, example := range slices.Concat(examples.Portable(), examples.Newer()) {
		for _, node := range example.Nodes() {
			text, _ := node.Value.(string)
			if _, err := time.ParseDuration(text); err == nil {
				checked++
				g.Expect(fields(rules.Entry(example.With(node, "2 sec").Object(), paths))).To(ContainElement("spec.entry." + node.Path))
			}
		}
	}
	g.Expect(checked).To(BeNumerically(">=", 12))
}

func TestNames(t *testing.T) {
	for name, valid := range map[string]bool{
		"Web_API": true, "a/b": true, "a/": true, "a b": true, ".a": true,
		"*": false, "/a": false, "/": false, "a//b": false, "..": false, "a/./b": false, "a\nb": false,
	} {
		object := examples.Of(kinds.ServiceDefaults, "x", "{}").Object()
		object.GetOptions().Name = name
		if got := fields(rules.Entry(object, paths)); valid != (len(got) == 0) || !valid && got[0] != "spec.name" {
			t.Errorf("name %q: faulted %v", name, got)
		}
	}
}

func TestWarningsDoNotRefuse(t *testing.T) {
	g := NewWithT(t)
	findings := rules.Entry(examples.Of(kinds.ServiceDefaults, "x", "upstreamConfig: {defaults: {connectTimeoutMs: -1}}").Object(), paths)
	g.Expect(findings.Errors).To(BeEmpty())
	g.Expect(findings.Warnings).To(ConsistOf(HaveField("Field", "spec.entry.upstreamConfig.defaults.connectTimeoutMs")))
}

func TestAFilterCannotHangTheParser(t *testing.T) {
	filter := strings.Repeat("(", 60) + "a == b" + strings.Repeat(")", 60)
	findings := rules.Entry(examples.Of(kinds.ServiceResolver, "x", "subsets: {v1: {filter: '"+filter+"'}}").Object(), paths)
	NewWithT(t).Expect(fields(findings)).To(ConsistOf("spec.entry.subsets[v1].filter"))
}

func TestCluster(t *testing.T) {
	for spec, want := range map[string][]string{
		"address: 'https://consul.example.com:8501/prefix', tokenSecretRef: {name: a}": nil,
		"address: 'http://[::1]:8500', tokenSecretRef: {name: a}":                      nil,
		"address: 'http://localhost', tokenSecretRef: {name: a}":                       nil,
		"address: 'http://localhost.example.com', tokenSecretRef: {name: a}":           {"spec.tokenSecretRef"},
		"address: 'HTTP://consul.example.com', tokenSecretRef: {name: a}":              {"spec.tokenSecretRef"},
		"address: 'unix:///consul.sock'":                                               {"spec.address"},
		"address: 'https://user:hunter2@example.com'":                                  {"spec.address"},
		"address: 'https://example.com?token=hunter2'":                                 {"spec.address"},
		"address: 'https://example.com:99999'":                                         {"spec.address"},
		"address: 'http://example.com', tls: {serverName: a}":                          {"spec.tls"},
		"address: 'http://example.com', namespaces: {prefix: k8s-}":                    {"spec.namespaces.prefix"},
		"address: 'http://example.com', namespaces: {mirror: true, destination: a}":    {"spec.namespaces.destination"},
	} {
		g := NewWithT(t)
		var cluster v1beta1.ConsulCluster
		g.Expect(yaml.UnmarshalStrict([]byte("spec: {allowedNamespaces: {}, "+spec+"}"), &cluster)).To(Succeed())
		findings := rules.Cluster(&cluster)
		g.Expect(fields(findings)).To(Equal(want), spec)
		for _, err := range findings.Errors {
			g.Expect(err.Error()).NotTo(ContainSubstring("hunter2"))
		}
	}
}

func TestApplicationHasOneFleet(t *testing.T) {
	const second = "spec.syncPolicies[1].destination.fleet"
	for _, c := range []struct {
		app, first, second string
		want               []string
	}{
		{"", "", "", nil}, {"a", "", "", nil}, {"a", "a", "", nil}, {"", "a", "a", nil},
		{"a", "a", "b", []string{second}}, {"", "a", "b", []string{second}}, {"", "a", "", []string{second}},
		{"", "", "a", []string{"spec.syncPolicies[0].destination.fleet"}},
	} {
		_, findings := rules.Application(&v1beta1.Application{Spec: v1beta1.ApplicationSpec{
			Destination: &v1beta1.Destination{Fleet: c.app},
			SyncPolicies: []v1beta1.SyncPolicy{
				{Name: "one", Destination: &v1beta1.Destination{Fleet: c.first}},
				{Name: "two", Destination: &v1beta1.Destination{Fleet: c.second}},
			},
		}})
		NewWithT(t).Expect(fields(findings)).To(Equal(c.want), "%+v", c)
	}
}
