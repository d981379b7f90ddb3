package cli

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func reviewOf(t *testing.T, base, next string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	inFolder(t, map[string]string{"old": base, "new": next})
	return run("", append([]string{"diff", "--base", "old", "-f", "new"}, args...)...)
}

// outline leaves out the fields, the empty lines and why a change is held back.
func outline(text string) string {
	text = regexp.MustCompile(`(?m)^(    [-+] .*)?\n`).ReplaceAllString(text, "")
	return strings.TrimSpace(regexp.MustCompile(`(held back, \w+): .*`).ReplaceAllString(text, "$1"))
}

func TestReview(t *testing.T) {
	subsets := speaksHTTP("api") + object("ServiceResolver", "api", "entry: {subsets: {v1: {filter: Service.Meta.v == 1}, v2: {}}}")
	split := func(first int) string {
		return object("ServiceSplitter", "api", fmt.Sprintf("entry: {splits: [{weight: %d, serviceSubset: v1}, {weight: %d, serviceSubset: v2}]}", first, 100-first))
	}
	router := func(routes ...string) string {
		return object("ServiceRouter", "api", "entry: {routes: ["+strings.Join(routes, ", ")+"]}")
	}
	const toV1, toV2 = "{match: {http: {pathPrefix: /a}}, destination: {serviceSubset: v1}}", "{match: {http: {methods: [PUT]}}, destination: {serviceSubset: v2}}"
	permit := func(methods string) string {
		return speaksHTTP("api") + intentions("api", "", "api", "{name: web, permissions: [{action: allow, http: {pathPrefix: /v1, methods: ["+methods+"]}}]}")
	}
	linked := func(protocol, metadata string) string {
		return object("ServiceDefaults", "a", "entry: {protocol: "+protocol+"}") + object("ServiceDefaults", "b", "entry: {protocol: "+protocol+"}") +
			object("ServiceResolver", "a"+metadata, "entry: {redirect: {service: b}}")
	}
	other := strings.NewReplacer(": a", ": c", ": b", ": d")
	ingress := func(service string) string {
		return object("IngressGateway", "edge", "entry: {listeners: [{port: 80, protocol: tcp, services: [{name: "+service+"}]}]}")
	}
	allowAndDeny := intentions("a", "", "a", "{name: web, action: allow}") + intentions("b", "", "b", "{name: web, action: deny}")
	allow, deny := embeddedIntention("allow"), embeddedIntention("deny")
	const defaults = "{kind: ServiceDefaults, name: shop, entry: {}}"
	stepped := func(subset string) string {
		return object("Application", "api", "entries: [{kind: ServiceDefaults, name: api, entry: {protocol: http}}, "+
			"{kind: ServiceResolver, name: api, entry: {subsets: {"+subset+": {}}}}, "+
			"{kind: ServiceSplitter, name: api, entry: {splits: [{weight: 100, serviceSubset: "+subset+"}]}}], "+
			"syncPolicies: [{name: canary, trafficSteps: [5, 25], minReadySeconds: 60}]")
	}

	for name, c := range map[string]struct {
		base, next, flags, want, note string
	}{
		"another spelling in another version is no change": {
			base: "apiVersion: lictor.dev/v1alpha1\nkind: ServiceResolver\nmetadata: {name: a}\nspec: {connectTimeout: 180s}",
			next: object("ServiceResolver", "a", "entry: {connectTimeout: 3m}"),
		},
		"what was held back before is no change": {base: router(), next: router()},
		"a split moves traffic": {base: subsets + split(90), next: subsets + split(50), want: `
~ service-splitter/api (new:3): update
Traffic:
  api: now to 50% api [v1], 50% api [v2] (was 90% api [v1], 10% api [v2])`},
		"so does a subset's filter": {base: subsets + split(100), next: strings.Replace(subsets, "== 1", "== 3", 1) + split(100), want: `
~ service-resolver/api (new:2): update
Traffic:
  api: now to api [v1] (Service.Meta.v == 3) (was api [v1] (Service.Meta.v == 1))`},
		"and the order of routes": {base: subsets + router(toV1, toV2), next: subsets + router(toV2, toV1), want: `
~ service-router/api (new:3): update
Traffic:
  api, /a*: still to api [v1], and now after a route that it came before`},
		"a move shows at each service that leads there": {
			base: speaksHTTP("old") + object("ServiceResolver", "old", "entry: {redirect: {service: api}}") + subsets,
			next: speaksHTTP("old") + object("ServiceResolver", "old", "entry: {redirect: {service: api}}") + strings.Replace(subsets, "subsets:", "defaultSubset: v2, subsets:", 1),
			want: `
~ service-resolver/api (new:4): update
Traffic:
  api: now to api [v2] (was api)
  old: now to api [v2] (was api)`},
		"a gateway leads elsewhere": {base: ingress("a"), next: ingress("b"), want: `
~ ingress-gateway/edge (new:1): update
Traffic:
  ingress-gateway/edge, tcp:80: now to b (was a)`},
		"a redirect brings callers under other intentions": {base: allowAndDeny, next: allowAndDeny + object("ServiceResolver", "a", "entry: {redirect: {service: b}}"), want: `
+ service-resolver/a (new:3): create
Calls:
  web → a: now at b denied (was allowed)
Traffic:
  a: now to b (was a)`},
		"a permission shows the requests that it changes": {base: permit("GET, POST"), next: permit("GET"), flags: "--default-policy=deny", want: `
~ service-intentions/api (new:2): update
Calls:
  web → api: now allow GET /v1*; otherwise denied by the default policy (was allow GET,POST /v1*; otherwise denied by the default policy)
    POST /v1: now denied by the default policy (was allowed)`},
		"a source that goes falls to the wildcard": {
			base: intentions("api", "", "api", `{name: web, action: allow}, {name: db, action: deny}, {name: "*", action: deny}`),
			next: intentions("api", "", "api", `{name: "*", action: deny}`), want: `
~ service-intentions/api (new:1): update
Calls:
  web → api: now denied (was allowed)`},
		"a wildcard source hides an intention for every destination": {
			base: intentions("all", "", "*", "{name: web, action: allow}"),
			next: intentions("all", "", "*", "{name: web, action: allow}") + intentions("api", "", "api", `{name: "*", action: deny}`), flags: "--default-policy=deny", want: `
+ service-intentions/api (new:2): create
Calls:
  web → api: now denied (was allowed)`},
		"a removed file deletes, dependents first": {base: subsets + split(90), want: `
- service-splitter/api (old:3): delete, because the object was deleted
- service-resolver/api (old:2): delete, because the object was deleted
- service-defaults/api (old:1): delete, because the object was deleted
Traffic:
  api: now to api (was 90% api [v1], 10% api [v2])`, note: "Found no entries under -f"},
		"but not an orphan": {base: intentions("a", "deletionPolicy: Orphan,", "a", "{name: web, action: allow}"), want: `
= service-intentions/a (old:1): keep in Consul as it is, since spec.deletionPolicy is Orphan`},
		"nor what another needs": {base: speaksHTTP("api") + router(), next: router(), want: `
- service-defaults/api (old:1): delete; held back, BlockedByDependent`},
		"a protected object is pointed out": {base: object("ServiceDefaults", "a, labels: {lictor.dev/delete-protection: Always}", "entry: {}"), want: `
- service-defaults/a (old:1): delete, because the object was deleted
Warning: ServiceDefaults a (old:1) has the label lictor.dev/delete-protection=Always. While that refuses its deletion, its entries stay.`},
		"a renamed object hands its entry over": {base: object("ServiceDefaults", "a", "name: x, entry: {}"), next: object("ServiceDefaults", "b", "name: x, entry: {}"), want: `
~ service-defaults/x (new:1): adopt, changing only the owner mark, from default/a`},
		"so does one that changes namespace": {base: speaksHTTP("one/a"), next: speaksHTTP("two/a"), want: `
~ service-defaults/a (new:1): adopt, changing only the owner mark, from one/a
Warning: Admission refuses ServiceDefaults two/a (new:1) while ServiceDefaults one/a (old:1) exists, so that has to be deleted first.`},
		"unless it changes too": {base: speaksHTTP("one/a"), next: object("ServiceDefaults", "two/a", "entry: {protocol: grpc}"), want: `
- service-defaults/a (old:1): delete, because the object was deleted
+ service-defaults/a (new:1): create
Warning: Admission refuses ServiceDefaults two/a (new:1) while ServiceDefaults one/a (old:1) exists, so that has to be deleted first.`},
		"an unlink needs consent": {base: linked("http", ""), next: linked("grpc", ", annotations: {lictor.dev/allow-unlink: 'true'}"), want: `
! service-resolver/a (new:3): unlink for a moment, which interrupts traffic
~ service-defaults/a (new:1): update
~ service-defaults/b (new:2): update
~ service-resolver/a (new:3): update`},
		"and only that of its own group": {base: linked("http", "") + other.Replace(linked("http", "")),
			next: linked("grpc", ", annotations: {lictor.dev/allow-unlink: 'true'}") + other.Replace(linked("grpc", "")), want: `
! service-resolver/a (new:3): unlink for a moment, which interrupts traffic
~ service-defaults/a (new:1): update
~ service-defaults/b (new:2): update
~ service-resolver/a (new:3): update
~ service-defaults/c (new:4): update; held back, BlockedByDependent
~ service-defaults/d (new:5): update; held back, BlockedByDependent`},
		"part of a mesh says so": {next: router(), want: "+ service-router/api (new:1): create; held back, WaitingForDependency", note: "taken to be the whole mesh"},
		"an invalid base was never applied": {base: object("ServiceDefaults", "a", "entry: {protocol: htpp}"), next: speaksHTTP("a"),
			want: "+ service-defaults/a (new:1): create", note: "What is invalid in the base"},
		"a contribution changes its owner's entry": {base: sharedOwner + contribution("shop/a", "shop"), next: sharedOwner + contribution("web/a", "web"), want: `
~ service-intentions/api (new:1): update, for ServiceIntentions web/a (new:2)
~ service-intentions/api (new:1): update, for ServiceIntentions shop/a (old:2)
Calls:
  shop → api: now denied (was allowed)
  web → api: now allowed (was denied)`},
		"and goes with the owner's consent": {base: sharedOwner + contribution("web/a", "web"),
			next: strings.Replace(sharedOwner, "shareWith: {namespaceSelector: {}},", "", 1) + contribution("web/a", "web"), want: `
~ service-intentions/api (new:1): update
+ service-intentions/api (new:2): contribute; held back, WaitingForDependency
Calls:
  web → api: now denied (was allowed)`},
		"clusters that fare alike are named together": {base: fleet + staged(allow, "", allow), next: fleet + staged(deny, "suspend: true,", deny), want: `
On east:
~ service-intentions/shop (new:5): update, in stage canary
Calls:
  web → shop: now denied (was allowed)
On north; west:
~ service-intentions/shop (new:5): update, in stage main; held back, Suspended`},
		"an Application prunes": {base: fleet + staged(defaults+","+allow, "", defaults), next: fleet + staged(defaults, "", defaults), flags: "--default-policy=deny", want: `
On east:
- service-intentions/shop (old:5): delete, in stage canary, because the Application no longer declares it here
Calls:
  web → shop: now denied by the default policy (was allowed)`},
		"an Application goes by steps": {base: stepped("v1"), next: stepped("v2"), want: `
~ service-resolver/api (new:1): update, in stage canary, at step 1 of 3 (5%)
~ service-splitter/api (new:1): update, in stage canary, at step 1 of 3 (5%)
~ service-splitter/api (new:1): update, in stage canary, at step 2 of 3 (25%)
~ service-splitter/api (new:1): update, in stage canary, at step 3 of 3 (100%)
~ service-resolver/api (new:1): update, in stage canary
Traffic:
  api: now to api [v2] (was api [v1])`},
		"a fleet needs no ConsulCluster": {base: staged(defaults, "", defaults), next: staged(defaults+","+allow, "", defaults), flags: "--target=fleet/prod", want: `
On fleet/prod/ring=canary:
+ service-intentions/shop (new:1): create, in stage canary
Calls:
  web → shop: now allowed (was left to the default policy)`, note: "The files have no ConsulCluster"},
		"a mistyped target removes nothing": {
			base: fleet + object("ServiceDefaults", "a", "target: {cluster: east}, entry: {}"),
			next: fleet + object("ServiceDefaults", "a", "target: {cluster: eats}, entry: {}"), want: `
On east:
- service-defaults/a (new:5): delete; held back, ClusterUnavailable
On no cluster:
+ service-defaults/a (new:5): create; held back, ClusterUnavailable`},
		"a change elsewhere is none on the target": {base: fleet, next: fleet + object("ServiceDefaults", "a", "target: {cluster: east}, entry: {}"), flags: "--target=west"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			code, stdout, stderr := reviewOf(t, c.base, c.next, strings.Fields(c.flags)...)
			g.Expect(outline(stdout)).To(Equal(strings.TrimSpace(c.want)), stderr)
			g.Expect(code).To(Equal(min(len(c.want), exitFindings)))
			g.Expect(stderr).To(ContainSubstring(c.note))
		})
	}
}

func TestReviewShowsWhatTheGuardHolds(t *testing.T) {
	entries := func(n int) (text string) {
		for i := range n {
			text += object("ServiceDefaults", fmt.Sprint("s", i), "target: {fleet: prod, clusterSelector: {matchLabels: {ring: main}}}, entry: {}")
		}
		return text
	}
	relabelled := strings.Replace(fleet, member("west", "main"), member("west", "mian"), 1)
	guarded := strings.ReplaceAll(fleet, "allowedNamespaces", "removalGuard: {deletedObjects: true}, allowedNamespaces")
	limited := strings.NewReplacer("allowedNamespaces", "removalGuard: {maxEntries: 10}, allowedNamespaces").Replace
	direct := object("ServiceDefaults", "direct", "target: {cluster: west}, entry: {}")
	for name, c := range map[string]struct {
		base, next    string
		held, mayHold bool
	}{
		"a relabelled cluster":                 {base: fleet + entries(11), next: relabelled + entries(11), held: true},
		"a few of its entries, which may run":  {base: fleet + direct + entries(10), next: relabelled + direct + entries(10), mayHold: true},
		"those, within a limit that was set":   {base: limited(fleet) + direct + entries(10), next: limited(relabelled) + direct + entries(10)},
		"deleted objects, which may run":       {base: fleet + entries(11), next: fleet, mayHold: true},
		"deleted objects, where they count":    {base: guarded + entries(11), next: guarded, held: true},
		"those, but no more than half of them": {base: guarded + entries(22), next: guarded + entries(11), mayHold: true},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			code, stdout, _ := reviewOf(t, c.base, c.next, "--target=west", "-o=json")
			var got reviewJSON
			g.Expect(json.Unmarshal([]byte(stdout), &got)).To(Succeed())
			g.Expect(code).To(Equal(exitFindings))
			g.Expect(got.Changes).To(HaveEach(And(HaveField("Action", BeEquivalentTo("delete")), HaveField("HeldReason", map[bool]string{true: "RemovalHeld"}[c.held]))))
			switch {
			case c.held:
				g.Expect(got.RemovalHolds).To(ConsistOf(And(HaveField("Count", BeEquivalentTo(11)), HaveField("Certain", true), HaveField("Cluster", "west"))))
			case c.mayHold:
				g.Expect(got.RemovalHolds).To(ConsistOf(HaveField("Certain", false)))
			default:
				g.Expect(got.RemovalHolds).To(BeEmpty())
			}
		})
	}
}

func TestReviewRefusesBadInput(t *testing.T) {
	inFolder(t, map[string]string{"good": speaksHTTP("a"), "bad": object("ServiceDefaults", "a", "entry: {protcol: http}")})
	for args, want := range map[string]string{
		"--base good -f bad":                      "bad:1: error",
		"--base absent -f good":                   "absent",
		"--base - -f -":                           "standard input",
		"--base good -f good --target x":          "the targets are default",
		"--base good -f good --consul-address x":  "consul-address",
		"--base good -f good --default-policy no": "must be one of",
		"-f good --base good --fleet prod":        "none of the others can be",
	} {
		if code, stdout, stderr := run("", strings.Fields("diff "+args)...); code != exitFailed || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, without %q in:\n%s%s", args, code, want, stdout, stderr)
		}
	}
}

// outsideCode returns the text that CommonMark would read as markup.
func outsideCode(t *testing.T, markdown string) string {
	var prose strings.Builder
	fence := ""
	for line := range strings.Lines(markdown) {
		switch trimmed := strings.TrimSpace(line); {
		case fence != "" && strings.HasPrefix(trimmed, fence):
			fence = ""
		case fence != "":
		case strings.HasPrefix(trimmed, "```"):
			fence = backticks.FindString(trimmed)
		default:
			open, from := "", 0
			for _, at := range backticks.FindAllStringIndex(line, -1) {
				if run := line[at[0]:at[1]]; open == "" {
					open = run
					prose.WriteString(line[from:at[0]])
				} else if run == open {
					open, from = "", at[1]
				}
			}
			if prose.WriteString(line[from:]); open != "" {
				t.Errorf("a code span stays open: %s", line)
			}
		}
	}
	if fence != "" {
		t.Error("a fence stays open")
	}
	return prose.String()
}

func TestMarkdownKeepsUsersTextAsText(t *testing.T) {
	for _, text := range []string{
		"EVIL`@all`", "`EVIL", "EVIL``x```", "x\n```\n# EVIL", "x\r\n\r\nEVIL", "</code><img src=EVIL>", "[EVIL](https://example.com) #1 | :x: \\", "\u202eEVIL\x1b[2J",
		strings.Repeat("`", 90) + "EVIL",
	} {
		t.Run(text, func(t *testing.T) {
			g := NewWithT(t)
			encoded, _ := json.Marshal(text)
			quoted, path := string(encoded), `"/`+string(encoded[1:])
			next := speaksHTTP("api") + intentions("api", "", "api", "{name: "+quoted+", description: "+quoted+", permissions: [{action: allow, http: {pathExact: "+path+"}}]}") +
				object("ServiceRouter", "api", "entry: {routes: [{match: {http: {header: [{name: x, exact: "+quoted+"}]}}}]}") +
				object("ServiceRouter", "waits", "entry: {routes: [{destination: {service: "+quoted+"}}]}")
			file := strings.ReplaceAll(text, "/", "")
			inFolder(t, map[string]string{"old": object("ServiceDefaults", "bad", "entry: {protocol: "+quoted+"}"), file: next})
			code, stdout, stderr := run("", "diff", "--base", "old", "-f", file, "-o", "markdown")
			g.Expect(code).To(Equal(exitFindings), stderr)
			g.Expect(stdout).To(And(ContainSubstring("EVIL"), ContainSubstring("**Calls**"), ContainSubstring("**Traffic**"), ContainSubstring("**Notes**")))
			g.Expect(stdout).NotTo(MatchRegexp("[\r\x1b\u202e]"))
			g.Expect(outsideCode(t, stdout)).NotTo(ContainSubstring("EVIL"))
		})
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	g := NewWithT(t)
	code, stdout, _ := reviewOf(t, mesh(1500), "", "-o", "markdown")
	g.Expect(code).To(Equal(exitFindings))
	g.Expect(len(stdout)).To(BeNumerically("<=", maxComment))
	g.Expect(outsideCode(t, stdout)).To(And(HavePrefix("### Consul configuration: 1500 steps, 1500 deletions\n"),
		MatchRegexp(`(?s)and \d+ more.*Calls.*Traffic.*Shortened`)))

	code, stdout, _ = reviewOf(t, mesh(5), mesh(5), "-o", "markdown")
	g.Expect(code).To(Equal(exitClean))
	g.Expect(stdout).To(Equal("### Consul configuration: no changes\n"))
}

func TestGraphMergesContributions(t *testing.T) {
	g := NewWithT(t)
	inFolder(t, nil)
	gateway := func(name, options, services string) string {
		return object("IngressGateway", name, options+" name: edge, entry: {listeners: [{port: 80, protocol: http, services: ["+services+"]}]}")
	}
	shared := speaksHTTP("a", "b") + sharedOwner + contribution("web/a", "web") + contribution("shop/a", "shop") +
		gateway("edge", "shareWith: {namespaceSelector: {}},", "{name: a}") + gateway("guest", "contributeTo: {name: edge},", "{name: b}")
	whole := speaksHTTP("a", "b") + intentions("api", "", "api", `{name: shop, action: allow}, {name: web, action: allow}, {name: "*", action: deny}`) +
		gateway("edge", "", "{name: a}, {name: b}")
	draw := func(manifests, format string) string {
		code, stdout, stderr := run(manifests, "graph", "-f", "-", "-o", format)
		g.Expect(code).To(Equal(exitClean), stderr)
		return stdout
	}
	for _, format := range []string{"tree", "mermaid", "dot", "json"} {
		g.Expect(draw(shared, format)).To(Equal(draw(whole, format)))
	}

	refused := strings.Replace(sharedOwner, "namespaceSelector: {}", "grants: [{namespaceSelector: {}, sources: [web]}]", 1) + contribution("web/a", "web") + contribution("shop/a", "shop")
	g.Expect(draw(refused, "tree")).To(MatchRegexp(`^api
├── intentions
│   ├── from web: allow
│   └── from \*: deny
└── intentions, contribution shop/a  ✗ NOT READY WaitingForDependency: .*
    └── from shop: allow
$`))
	g.Expect(draw(refused, "mermaid")).To(And(ContainSubstring("contribution shop/a not ready"), Not(ContainSubstring(`"shop"`))))
}

// BenchmarkReview changes two entries of each five.
func BenchmarkReview(b *testing.B) {
	for _, entries := range []int{1000, 10000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			base := mesh(entries)
			inFolder(b, map[string]string{"old": base, "new": strings.NewReplacer("weight: 90", "weight: 10", "weight: 10", "weight: 90", "GET, POST", "GET").Replace(base)})
			for b.Loop() {
				if code, _, stderr := run("", "diff", "--base", "old", "-f", "new"); code != exitFindings {
					b.Fatal(stderr)
				}
			}
		})
	}
}
