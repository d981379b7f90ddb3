package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// No program here can say how Envoy matches a request, so these cases follow its documentation and Consul's.
func TestCanCallFromFiles(t *testing.T) {
	permitted := func(permissions ...string) string {
		return speaksHTTP("api") + intentions("api", "", "api", "{name: web, permissions: ["+strings.Join(permissions, ", ")+`]}, {name: "*", action: allow}`)
	}
	only := func(http string) string {
		return permitted("{action: allow, http: {"+http+"}}", "{action: deny, http: {pathPrefix: /}}")
	}
	// Calls that reach b are denied, and those that reach api are allowed.
	two := speaksHTTP("api", "b") + intentions("api", "", "api", "{name: web, action: allow}") + intentions("b", "", "b", "{name: web, action: deny}")
	routed := func(http string) string {
		return two + object("ServiceRouter", "api", "entry: {routes: [{match: {http: {"+http+"}}, destination: {service: b}}]}")
	}
	rewriting := func(destination string) string {
		return object("ServiceRouter", "api", "entry: {routes: [{match: {http: {pathPrefix: /old}}, destination: {"+destination+"}}]}")
	}
	edge := object("IngressGateway", "web", "entry: {listeners: [{port: 80, protocol: http, services: [{name: b}]}]}")
	byLabel := strings.Replace(sharedOwner, "namespaceSelector: {}", "namespaceSelector: {matchLabels: {team: web}}", 1) + contribution("web/a", "web")
	const namespace = "--- {apiVersion: v1, kind: Namespace, metadata: {name: web, labels: {team: web}}}\n"
	rings := fleet + strings.ReplaceAll(staged(embeddedIntention("deny"), "", embeddedIntention("allow")), "name: shop}, sources", "name: api}, sources")
	const allowed, denied, unknown = exitClean, exitFindings, exitFailed

	for _, c := range []struct {
		mesh, flags string
		code        int
		want        string
	}{
		{"", "", unknown, "rests on the default policy. Give it with --default-policy"},
		{"", "--default-policy allow", allowed, "No intentions, defaults, router, splitter or resolver are named api"},
		{speaksHTTP("api"), "--default-policy deny", denied, "the default policy, deny, since no intention covers"},
		{"apiVersion: lictor.dev/v1alpha1\nkind: ServiceIntentions\nmetadata: {name: x}\nspec:\n  destination: {name: api}\n  sources:\n  - {name: '*', action: deny}\n  - {name: web, action: allow}",
			"", allowed, "in ServiceIntentions x (<stdin>:8)"},
		{intentions("a", "", "api", `{name: "*", action: deny}`) + intentions("b", "", "*", "{name: web, action: allow}"), "", denied, "outranks service-intentions/*, source web"},
		{intentions("a", "", "api", "{name: web, peer: other, action: allow}"), "--default-policy deny", denied, "no intention covers"},
		{intentions("a", "", "api", "{name: web, samenessGroup: all, action: allow}") + object("SamenessGroup", "all", "entry: {members: [{peer: p}]}"), "", unknown, "sameness group all"},

		{permitted("{action: deny, http: {pathPrefix: /v1/admin}}", "{action: allow, http: {pathPrefix: /v1}}"), "--path /v1/admin/x", denied, "permissions[0]"},
		{permitted("{action: deny, http: {pathPrefix: /v1/admin}}", "{action: allow, http: {pathPrefix: /v1}}"), "--path /v1/x", allowed, "permissions[1]"},
		{permitted("{action: allow, http: {pathPrefix: /v1}}"), "--path /v2 --default-policy deny", denied, "for what matches no permission"},
		{permitted("{action: allow, http: {pathPrefix: /v1}}"), "--path /v2", unknown, "the default policy"},
		{permitted("{action: allow, http: {pathPrefix: /v1}}"), "--default-policy allow", allowed, "Or: "},
		{only("pathExact: /a"), "--path /a?b=1", allowed, ""},
		{only("pathExact: /a"), "--path /a/", denied, ""},
		{only("pathExact: /a"), "--path /A", denied, ""},
		{only("pathExact: /a"), "--method GET", unknown, "Give it with --path"},
		{only("pathPrefix: /a"), "--path /ab", allowed, ""},
		{only("pathPrefix: /a"), "--path /a/../b", unknown, "normalizes the path"},
		{only("pathRegex: '/a|/ab'"), "--path /ab", allowed, ""},
		{only("pathRegex: /a"), "--path /ab", denied, ""},
		{only("methods: [GET, put]"), "--method put", allowed, ""},
		{only("methods: [GET]"), "--method POST", denied, ""},
		{only("methods: [GET]"), "--path /", unknown, "Give it with --method"},
		{only("header: [{name: X-Role, exact: admin}]"), "-H x-role=admin", allowed, ""},
		{only("header: [{name: x-role, exact: admin}]"), "-H X-Role:Admin", denied, ""},
		{only("header: [{name: x-role, exact: admin, ignoreCase: true}]"), "-H X-Role:Admin", allowed, ""},
		{only("header: [{name: x-role, exact: 'a,b'}]"), "-H x-role=a -H x-role=b", allowed, ""},
		{only("header: [{name: x, prefix: a}, {name: z, suffix: c}]"), "-H x=ab -H z=bc", allowed, ""},
		{only("header: [{name: x, prefix: a}, {name: z, suffix: c}]"), "-H x=ab -H z=cb", denied, ""},
		{only("header: [{name: x, present: true}]"), "--path /", denied, ""},
		{only("header: [{name: x, present: true}]"), "", unknown, "Give it with --header"},
		{only("header: [{name: x, present: true, invert: true}]"), "--path /", allowed, ""},
		{only("header: [{name: x, exact: a, invert: true}]"), "-H x=b", allowed, ""},
		{only("header: [{name: x, exact: a, invert: true}]"), "--path /", unknown, "inverted test"},
		{only("header: [{name: ':authority', exact: a}]"), "--path /", unknown, "header :authority"},
		{permitted("{action: allow, jwt: {providers: [{name: sso}]}, http: {pathPrefix: /}}") +
			object("JWTProvider", "sso", "entry: {jsonWebKeySet: {remote: {uri: 'https://sso.example'}}}"), "--path / --default-policy deny", unknown, "JWT"},

		{routed("pathPrefix: /b"), "--path /b/x", denied, "Rule:  at b, service-intentions/b, source web: deny"},
		{routed("pathPrefix: /b"), "--path /a", allowed, "past all its routes"},
		{routed("pathPrefix: /b"), "", unknown, "Give it with --path"},
		{routed("pathPrefix: /b, caseInsensitive: true"), "--path /B", denied, ""},
		{routed("queryParam: [{name: q, exact: '1'}]"), "--path /?p=2&q=1", denied, ""},
		{routed("queryParam: [{name: q, exact: '1'}]"), "--path /?q=2", allowed, ""},
		{routed("pathPrefix: /b") + object("ServiceDefaults", "web", "entry: {upstreamConfig: {overrides: [{name: api, protocol: tcp}]}}"), "--path /b", allowed, "100% to api"},
		{only("pathExact: /new/x") + rewriting("prefixRewrite: /new"), "--path /old/x", allowed, "rewritten to /new/x"},
		{only("header: [{name: x, exact: a}]") + rewriting("requestHeaders: {set: {x: a}}"), "--path /old", allowed, ""},
		{only("header: [{name: x, exact: a}]") + rewriting("requestHeaders: {remove: [x]}"), "--path /old -H x=a", denied, ""},
		{two + object("ServiceSplitter", "api", "entry: {splits: [{weight: 70}, {weight: 30, service: b}]}"), "", unknown, "30% to b, where it is denied"},
		{two + object("ServiceSplitter", "api", "entry: {splits: [{weight: 100}, {weight: 0, service: b}]}"), "", allowed, ""},
		{two + object("ServiceResolver", "api", `entry: {failover: {"*": {service: b}}}`), "", allowed, "failing over to b, where it is denied"},
		{two + object("ServiceResolver", "api", "entry: {redirect: {service: b}}"), "", denied, "through service-resolver/api"},
		{two + object("ServiceResolver", "api", "entry: {redirect: {service: b, peer: other}}"), "", unknown, "the intentions of peer other"},
		{two + edge, "", denied, "ingress-gateway/web has no listener for api"},
		{two + strings.Replace(edge, "name: b", `name: "*"`, 1), "", allowed, ""},

		{sharedOwner + contribution("web/a", "web"), "", allowed, "in ServiceIntentions web/a (<stdin>:2)"},
		{sharedOwner + contribution("shop/a", "shop"), "", denied, "in ServiceIntentions platform/api (<stdin>:1)"},
		{contribution("web/a", "web"), "--default-policy deny", unknown, "is not in the files"},
		{byLabel, "", unknown, "Namespace web, which the files lack"},
		{byLabel + namespace, "", allowed, ""},
		{intentions("a", "suspend: true,", "api", "{name: web, action: allow}"), "", unknown, "spec.suspend is set"},
		{intentions("a", "", "api", "{name: web, permissions: [{action: allow, http: {pathPrefix: /}}]}"), "--default-policy deny", unknown, "needs an HTTP protocol"},
		{rings, "", unknown, "On north; west: allowed"},
		{rings, "--target east", denied, "in Application shop (<stdin>:5)"},
	} {
		t.Run(c.flags+c.want, func(t *testing.T) {
			inFolder(t, nil)
			code, stdout, stderr := run(c.mesh, strings.Fields("can-call web api -f - "+c.flags)...)
			verdict := map[int]string{allowed: "allowed: ", denied: "denied: ", unknown: "unknown: "}[c.code]
			if code != c.code || !strings.HasPrefix(stdout, verdict) || !strings.Contains(stdout, c.want) {
				t.Errorf("want %s%s, got exit %d:\n%s%s\nfrom:\n%s", verdict, c.want, code, stdout, stderr, c.mesh)
			}
		})
	}
}

func TestCanCallAcrossConsulNamespaces(t *testing.T) {
	inFolder(t, map[string]string{"mesh": object("ConsulCluster", "default", "address: 'https://consul.example', allowedNamespaces: {}, namespaces: {mirror: true}") +
		intentions("shop/api", "", "api", "{name: web, action: allow}, {name: '*', namespace: ops, action: allow}") +
		object("ServiceIntentions", "all", "entry: {destination: {name: '*', namespace: '*'}, sources: [{name: '*', namespace: '*', action: deny}]}")})
	for call, want := range map[string]int{"shop/web shop/api": exitClean, "ops/any shop/api": exitClean, "web shop/api": exitFindings, "shop/web api": exitFindings} {
		if code, stdout, stderr := run("", strings.Fields("can-call -f mesh "+call)...); code != want {
			t.Errorf("%s: exit %d\n%s%s", call, code, stdout, stderr)
		}
	}
}

func TestCanCallListsFromFiles(t *testing.T) {
	g := NewWithT(t)
	mesh := intentions("db", "", "db", `{name: api, action: allow}, {name: "*", action: deny}`) + intentions("all", "", "*", "{name: batch, action: deny}") +
		object("ServiceResolver", "alias", "entry: {redirect: {service: db}}")
	list := func(source, destination string) string {
		var out bytes.Buffer
		g.Expect(Run([]string{"lictor", "can-call", source, destination, "-f", "-"}, strings.NewReader(mesh), &out, &out)).To(BeZero(), out.String())
		return out.String()
	}
	g.Expect(list("*", "alias")).To(MatchRegexp(`\nallowed +api +alias .*\ndenied +batch +alias .*\ndenied +\* \(any other\) +alias .*\n$`))
	g.Expect(list("api", "*")).To(MatchRegexp(`\nallowed +api +alias .*\nallowed +api +db .*\nunknown +api +\* \(any other\) .*the default policy\n$`))
}

func TestCanCallRefusesBadInput(t *testing.T) {
	inFolder(t, map[string]string{"good": speaksHTTP("a"), "bad": object("ServiceDefaults", "a", "entry: {protcol: http}")})
	for args, want := range map[string]string{
		"a -f good":                  "2 arg",
		"* * -f good":                "only one of SOURCE and DESTINATION",
		"a shop/* -f good":           `DESTINATION "shop/*"`,
		"/a b -f good":               `SOURCE "/a"`,
		"a default/../b -f good":     `DESTINATION "default/../b"`,
		"a b -f good --path v1":      "--path",
		"a b -f good --method GET,X": "--method",
		"a b -f good -H nameless":    "--header",
		"a b -f good --target x":     "the targets are default",
		"a b -f good --cluster x":    "none of the others can be",
		"a b -f bad":                 "bad:1: error",
	} {
		if code, stdout, stderr := run("", strings.Fields("can-call "+args)...); code != exitFailed || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, without %q in:\n%s%s", args, code, want, stdout, stderr)
		}
	}
}

func TestDocsShowTheAnswerForTheSamples(t *testing.T) {
	g := NewWithT(t)
	t.Chdir("../..")
	page, err := os.ReadFile("docs/recipes/incident.md")
	g.Expect(err).NotTo(HaveOccurred())
	code, answer, stderr := run("", "can-call", "lictor-sample-web", "lictor-sample-api", "--method", "GET", "--path", "/v1/x", "-f", "config/samples/shop.yaml")
	if code != exitClean || !bytes.Contains(page, []byte(answer)) {
		t.Errorf("docs/recipes/incident.md lacks this answer:\n%s%s", answer, stderr)
	}
}

func TestTheReadmeShowsTheSamplesAsTheyAreDrawn(t *testing.T) {
	g := NewWithT(t)
	t.Chdir("../..")
	code, picture, stderr := run("", "graph", "-f", "config/samples", "-o", "mermaid")
	g.Expect(code).To(Equal(exitClean), stderr)
	g.Expect(os.ReadFile("README.md")).To(ContainSubstring("```mermaid\n" + picture + "```"))
}
