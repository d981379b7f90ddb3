package entry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

func entryOf(g *WithT, kind *kinds.Kind, text string) *entry.Entry {
	body := kind.NewBody()
	g.Expect(yaml.UnmarshalStrict([]byte(text), body)).To(Succeed())
	return entry.New("shop", entry.Scope{}, body)
}

func TestNoHeaderValueIsShown(t *testing.T) {
	for kind, text := range map[*kinds.Kind]string{
		kinds.ServiceSplitter:   "splits: [{requestHeaders: {add: {key: s3cret}}, responseHeaders: {set: {key: s3cret}}}]",
		kinds.ServiceRouter:     "routes: [{match: {http: {header: [{name: key, exact: s3cret}]}}, destination: {requestHeaders: {set: {a: s3cret}}}}]",
		kinds.ServiceIntentions: "sources: [{name: web, permissions: [{http: {header: [{name: key, contains: s3cret}, {name: b, prefix: s3cret}]}}]}]",
		kinds.Registration:      "check: {definition: {header: {key: [s3cret]}}}",
		kinds.ServiceDefaults:   "envoyExtensions: [{name: builtin/ext-authz, arguments: {Config: {HeadersToAdd: [{Key: key, Value: s3cret}]}}}]",
	} {
		g := NewWithT(t)
		before, after := entryOf(g, kind, text), entryOf(g, kind, strings.ReplaceAll(text, "s3cret", "s3cret-2"))
		g.Expect(string(before.ForLog())).To(And(ContainSubstring(`"key"`), Not(ContainSubstring("s3cret"))))
		g.Expect(fmt.Sprint(entry.Changes(before, after))).To(And(ContainSubstring("(left out)"), Not(ContainSubstring("s3cret"))))
		g.Expect(before.Encode(nil)).To(ContainSubstring("s3cret"), "the entry itself is as it was")
	}
}

func TestTheLogHasAllElseOfAnEntry(t *testing.T) {
	g := NewWithT(t)
	for _, example := range slices.Concat(examples.Portable(), examples.Newer()) {
		declared := example.Declared()
		if declared.Key.Kind.API != kinds.ConfigAPI {
			continue
		}
		rebuilt, err := entry.Decode(declared.ForLog())
		g.Expect(err).NotTo(HaveOccurred())
		for _, difference := range entry.Diff(rebuilt, declared) {
			g.Expect(difference.Stored).To(Equal(`"(left out)"`), "%s: %s", example, difference)
			g.Expect(strings.ToLower(difference.Path)).To(ContainSubstring("header"))
		}
	}
}

func TestListsAreComparedByKey(t *testing.T) {
	g := NewWithT(t)
	paths := func(before, after string) (paths []string) {
		for _, change := range entry.Changes(entryOf(g, kinds.TerminatingGateway, before), entryOf(g, kinds.TerminatingGateway, after)) {
			paths = append(paths, change.Path)
		}
		return paths
	}
	g.Expect(paths("services: [{name: shop}]", "services: [{name: search}, {name: shop}]")).To(ConsistOf("services[search].name"))
	g.Expect(paths("services: [{name: a}, {name: b}]", "services: [{name: b}, {name: a}]")).To(ConsistOf("services[0].name", "services[1].name"))
}
