package rules_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

var huge = strings.Repeat("a", rules.MaxDocumentBytes+1)

// expectTooLarge wants one short error, and so that no other rule has run.
func expectTooLarge(g Gomega, findings rules.Findings, at string) {
	g.Expect(fields(findings)).To(ConsistOf(at))
	g.Expect(len(findings.Errors[0].Error())).To(BeNumerically("<", 200))
}

// checkJSON validates an entry. Unlike YAML, JSON takes a key of any length, and is quick to read.
func checkJSON(g Gomega, kind *kinds.Kind, text []byte) rules.Findings {
	body := kind.NewBody()
	g.Expect(json.Unmarshal(text, body)).To(Succeed())
	object := kind.New()
	object.SetName("global")
	object.SetBody(body)
	return rules.Entry(object, paths)
}

func TestEveryTextOfAnEntryHasALimit(t *testing.T) {
	g, checked := NewWithT(t), 0
	// A field of bytes reads it as base64, and it must still be too long then.
	text := strings.Repeat("a", 2*rules.MaxDocumentBytes)
	for _, example := range slices.Concat(examples.Portable(), examples.Newer()) {
		for _, node := range example.Nodes() {
			if _, isText := node.Value.(string); !isText {
				continue
			}
			checked++
			findings := checkJSON(g, kinds.ByName(example.Kind), example.With(node, text).JSON())
			g.Expect(findings.TooLarge).To(BeTrue(), node.Path)
			g.Expect(findings.Errors).To(ConsistOf(HaveField("Type", field.ErrorTypeTooLong)), node.Path)
		}
	}
	g.Expect(checked).To(BeNumerically(">", 200))
}

func TestATextMayReachItsLimit(t *testing.T) {
	for _, c := range []struct {
		kind      *kinds.Kind
		entry, at string
		limit     int
	}{
		{kinds.ServiceIntentions, "{destination: {name: %s}, sources: [{name: a, action: deny}]}", "destination.name", rules.MaxNameBytes},
		{kinds.ServiceRouter, "routes: [{match: {http: {pathRegex: %s}}}]", "routes[0].match.http.pathRegex", rules.MaxExpressionBytes},
		{kinds.ServiceRouter, "routes: [{destination: {requestHeaders: {set: {a: %s}}}}]", "routes[0].destination.requestHeaders.set[a]", rules.MaxDocumentBytes},
		{kinds.ServiceRouter, "routes: [{destination: {requestHeaders: {set: {? %s : a}}}}]", "routes[0].destination.requestHeaders.set", rules.MaxNameBytes},
		{kinds.ProxyDefaults, "config: {a: {? %s : a}}", "config.a", rules.MaxNameBytes},
	} {
		g := NewWithT(t)
		check := func(length int) rules.Findings {
			return checkJSON(g, c.kind, examples.Of(c.kind, "global", fmt.Sprintf(c.entry, strings.Repeat("a", length))).JSON())
		}
		g.Expect(check(c.limit)).To(BeZero(), c.at)
		expectTooLarge(g, check(c.limit+1), "spec.entry."+c.at)
	}
}

func applicationOf(entries ...v1beta1.EmbeddedEntry) *v1beta1.Application {
	return &v1beta1.Application{Spec: v1beta1.ApplicationSpec{SyncPolicies: []v1beta1.SyncPolicy{{Name: "all", Entries: entries}}}}
}

func embedded(kind *kinds.Kind, name, body string) v1beta1.EmbeddedEntry {
	return v1beta1.EmbeddedEntry{Kind: kind.Name, Name: name, Entry: &runtime.RawExtension{Raw: []byte(body)}}
}

func TestEveryKindOfObjectIsMeasured(t *testing.T) {
	g := NewWithT(t)
	defaults := examples.Of(kinds.ServiceDefaults, "web", "{}").Object()
	defaults.GetOptions().Name = huge
	expectTooLarge(g, rules.Entry(defaults, paths), "spec.name")
	expectTooLarge(g, rules.Entry(defaults, rules.PathsIn("v1alpha1")), rules.AnnotationPath.Child("name").String())

	expectTooLarge(g, rules.Cluster(&v1beta1.ConsulCluster{Spec: v1beta1.ConsulClusterSpec{Address: huge}}), "spec.address")

	var fleet v1beta1.Fleet
	errs, _ := rules.DecodeStrict([]byte(`{"serviceOwners": [{"services": ["`+huge+`"]}]}`), &fleet.Spec, nil)
	g.Expect(errs).To(BeEmpty())
	expectTooLarge(g, rules.Fleet(&fleet), "spec.serviceOwners[0].services[0]")

	for at, written := range map[string]v1beta1.EmbeddedEntry{
		"name":           embedded(kinds.ServiceDefaults, huge, "{}"),
		"entry.selector": embedded(kinds.ACLBindingRule, "a", `{"selector": "`+huge+`"}`),
	} {
		entries, findings := rules.Application(applicationOf(written))
		expectTooLarge(g, findings, "spec.syncPolicies[0].entries[0]."+at)
		g.Expect(entries).To(BeEmpty())
	}
}

func TestManySmallTextsShareABudget(t *testing.T) {
	// Each n gives another text: a filter of 4,000 bytes, or a regular expression of 100 Unicode classes or of 4,000 bytes.
	resolver := func(n int) string {
		return fmt.Sprintf(`{"subsets": {"v1": {"filter": "Node.ID == a%03988d"}}}`, n)
	}
	router := func(n int) string {
		return fmt.Sprintf(`{"routes": [{"match": {"http": {"pathRegex": "%d%s"}}}]}`, n, strings.Repeat(`\\pL`, 100))
	}
	longRouter := func(n int) string {
		return fmt.Sprintf(`{"routes": [{"match": {"http": {"pathRegex": "%04000d"}}}]}`, n)
	}
	gateway := func(int) string {
		return `{"listeners": [{"port": 1, "services": [{"name": "a"}]}], "tls": {"cipherSuites": [` +
			strings.Repeat(`"TLS_RSA_WITH_AES_128_CBC_SHA",`, rules.MaxItems/10) + `"TLS_RSA_WITH_AES_128_CBC_SHA"]}}`
	}
	check := func(kind *kinds.Kind, count int, body func(int) string) []string {
		var entries []v1beta1.EmbeddedEntry
		for n := range count {
			entries = append(entries, embedded(kind, fmt.Sprint("s", n), body(n)))
		}
		_, findings := rules.Application(applicationOf(entries...))
		return fields(findings)
	}
	g := NewWithT(t)
	g.Expect(check(kinds.ServiceResolver, 50, resolver)).To(ConsistOf("spec.syncPolicies[0].entries[16].entry.subsets[v1].filter"))
	g.Expect(check(kinds.ServiceResolver, 50, func(int) string { return resolver(0) })).To(BeEmpty())
	g.Expect(check(kinds.ServiceRouter, 50, router)).To(ConsistOf("spec.syncPolicies[0].entries[20].entry.routes[0].match.http.pathRegex"))
	g.Expect(check(kinds.ServiceRouter, 70, longRouter)).To(ConsistOf("spec.syncPolicies[0].entries[65].entry.routes[0].match.http.pathRegex"))
	g.Expect(check(kinds.IngressGateway, 11, gateway)).To(ConsistOf("spec.syncPolicies[0].entries[9].entry.tls.cipherSuites"))
}

func TestNoErrorRepeatsALongText(t *testing.T) {
	g := NewWithT(t)
	logs := examples.Of(kinds.ProxyDefaults, "global", "accessLogs: {jsonFormat: "+huge[1:]+"}").Object()
	g.Expect(rules.Entry(logs, paths).Errors).To(ConsistOf(HaveField("BadValue", HaveLen(256))))

	brief := rules.Brief(field.ErrorList{field.Invalid(field.NewPath(huge), v1beta1.Duration(huge), huge)})
	g.Expect(len(brief[0].Error())).To(BeNumerically("<", 2_500))
}
