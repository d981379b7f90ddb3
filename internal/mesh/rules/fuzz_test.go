package rules_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

// The caps on one input. Allocated bytes stand for both memory and work, and do not depend on the machine's load.
// The cap on time only catches a loop that allocates nothing, so it is far above what any input takes.
const (
	maxAllocated = 128 << 20
	maxStack     = 32 << 20
	maxTime      = 30 * time.Second
	// maxErrorBytes allows for a value in which every byte has to be escaped.
	maxErrorBytes = 4_000
)

// capped runs a check, and fails if it passes a cap or gives a long error.
func capped(t *testing.T, check func() rules.Findings) rules.Findings {
	t.Helper()
	previousStack := debug.SetMaxStack(maxStack)
	defer debug.SetMaxStack(previousStack)
	// A panic is the only way to end a check that hangs.
	watchdog := time.AfterFunc(maxTime, func() { panic("the input takes too long") })
	defer watchdog.Stop()

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	findings := check()
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	t.Logf("allocated %d KiB", allocated>>10)
	if allocated > maxAllocated {
		t.Errorf("the input allocates %d MiB", allocated>>20)
	}
	for _, err := range findings.Errors {
		if len(err.Error()) > maxErrorBytes {
			t.Fatalf("an error has %d bytes: %.200s", len(err.Error()), err)
		}
	}
	return findings
}

func checkBody(t *testing.T, body v1beta1.Body) rules.Findings {
	t.Helper()
	kind := kinds.ByName(body.KindName())
	object := kind.New()
	object.SetName("global")
	object.SetBody(body)
	return capped(t, func() rules.Findings { return rules.Entry(object, paths) })
}

// filled repeats a text between two others, as often as fits a length.
func filled(length int, start, repeated, end string) string {
	return start + strings.Repeat(repeated, (length-len(start)-len(end))/len(repeated)) + end
}

func FuzzFilter(f *testing.F) {
	const most = rules.MaxExpressionBytes
	for _, seed := range []string{
		`Service.Meta.version == v1 and not (Service.Tags is empty or "a" in Node.Meta["b"])`,
		"Checks.Name not matches `^a+$` or Service.Port != 1.5",
		strings.Repeat("not ", 700_000),
		filled(most, "", "not ", "Node.ID == a"),
		filled(most, "", "not ", ""),
		filled(most, "", "(a==b) or ", "a==b"),
		filled(most, "(((((((", "a==b or ", "a==b"),
		filled(most, `Node.ID matches "`, "a{1000}", `"`),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkBody(t, &v1beta1.ServiceResolverEntry{Subsets: map[string]v1beta1.Subset{"v1": {Filter: text}}})
		checkBody(t, &v1beta1.ACLBindingRuleEntry{AuthMethod: "a", BindType: "role", BindName: text, Selector: text})
	})
}

func checkRegex(t *testing.T, pattern string) rules.Findings {
	var route v1beta1.Route
	route.Match.HTTP.PathRegex = pattern
	return checkBody(t, &v1beta1.ServiceRouterEntry{Routes: []v1beta1.Route{route}})
}

func FuzzRegex(f *testing.F) {
	const most = rules.MaxExpressionBytes
	for _, seed := range []string{
		`/v[0-9]+/(?P<id>\d{1,3})`, "/admin/(?!health).*", "*", `(?i)[^\pL[:alpha:]]|(?-s:\Qa\E)`, "(?i)(",
		filled(most, "", "a{1000}", ""),
		filled(most, "", "(", ""),
		filled(most, strings.Repeat("(?:", 450), "a{2}", strings.Repeat(")b", 450)),
		filled(most, "[", `\pL`, "]"),
		filled(most, "(?i)", "[B-\U0001E942]", ""),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		findings := checkRegex(t, text)
		// Compiling is the reference, but only a short text is cheap to compile.
		if len(text) > 64 {
			return
		}
		_, err := regexp.Compile(text)
		if (err != nil) != (len(findings.Errors) > 0) {
			t.Errorf("compiling gives %v, and the rules %v", err, findings.Errors)
		}
	})
}

func FuzzACLRules(f *testing.F) {
	const most = rules.MaxDocumentBytes
	for _, seed := range []string{
		"service_prefix \"\" { policy = \"read\" }\n# a\nnamespace \"a\" { key \"b\" { policy = <<E\nlist\nE\n} }",
		`{"service": [{"web": {"policy": "write", "intentions": "read"}}], "acl": "read"}`,
		filled(most, "", "a{", ""),
		filled(most, "", "a=1\n", ""),
		filled(most, "", "a ", "{}"),
		filled(most, `{"a": "${", "b": `+strings.Repeat("[", 9_000), `0,`, "0"+strings.Repeat("]", 9_000)+"}"),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkBody(t, &v1beta1.ACLPolicyEntry{Rules: text}) })
}

// FuzzEntry reaches the decoder, and through it the parsers of durations, URLs, host names and free-form JSON.
func FuzzEntry(f *testing.F) {
	for _, example := range slices.Concat(examples.Portable(), examples.Newer(), examples.Mistakes()) {
		f.Add(example.Kind, string(example.JSON()))
	}
	f.Add("ACLToken", `{"expirationTTL": "1h", "rotation": {"every": "30m", "id": "a"}, "roles": [{"name": "a"}]}`)
	f.Add("Registration", `{"node": "a", "address": "b", "service": {"name": "c"}, "check": {"name": "d", "definition": {"intervalDuration": "1s"}}}`)
	f.Add("PeeringAcceptor", `{"peer": {"secret": {"name": "a"}}, "serverExternalAddresses": ["[::1]:8503"]}`)
	f.Add("ProxyDefaults", filled(rules.MaxDocumentBytes, `{"config": `, `{"a":`, ""))
	deep := strings.Repeat(fmt.Sprintf(`{"%s":`, strings.Repeat("k", rules.MaxNameBytes)), 60)
	f.Add("ProxyDefaults", filled(rules.MaxDocumentBytes, `{"config": `+deep+"[", "[null],", "0]"+strings.Repeat("}", 61)))
	f.Fuzz(func(t *testing.T, kind, body string) {
		written := embedded(kinds.Mesh, "global", body)
		written.Kind = kind
		capped(t, func() rules.Findings {
			_, findings := rules.Application(applicationOf(written))
			return findings
		})
	})
}

// FuzzSpec reads one text as the spec of each kind that is no entry. That reaches the parsers of addresses, label
// selectors, patterns and bounds.
func FuzzSpec(f *testing.F) {
	const selector = `{"matchLabels": {"a/b": "c"}, "matchExpressions": [{"key": "d", "operator": "In", "values": ["e"]}]}`
	f.Add(`{"address": "https://[::1]:8501/a", "allowedNamespaces": ` + selector + `, "prometheus": {"address": "http://a"}, "login": {"authMethod": "a"}}`)
	f.Add(`{"serviceOwners": [{"services": ["a", "b-*"], "namespaceSelector": {}}, {"services": ["*-c"], "namespaceSelector": ` + selector + `}]}`)
	f.Add(`{"destination": {"fleet": "a"}, "syncPolicies": [{"name": "a", "entries": [{"kind": "Mesh", "entry": {}}],
		"healthChecks": [{"prometheus": {"query": "up", "min": "1e-3", "max": "0x1p2"}}, {"consul": {"service": "a", "subset": "b"}}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var cluster v1beta1.ConsulCluster
		var fleet v1beta1.Fleet
		var app v1beta1.Application
		if json.Unmarshal([]byte(text), &cluster.Spec) == nil {
			capped(t, func() rules.Findings { return rules.Cluster(&cluster) })
		}
		if json.Unmarshal([]byte(text), &fleet.Spec) == nil {
			capped(t, func() rules.Findings { return rules.Fleet(&fleet) })
		}
		if json.Unmarshal([]byte(text), &app.Spec) == nil {
			capped(t, func() rules.Findings {
				_, findings := rules.Application(&app)
				return findings
			})
		}
	})
}
