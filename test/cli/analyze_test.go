package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

const (
	passing, warning, critical = api.HealthPassing, api.HealthWarning, api.HealthCritical

	versions = "subsets: {v1: {filter: Service.Meta.version == v1}, v2: {filter: Service.Meta.version == v2}, v3: {filter: Service.Meta.version == v3}}"
)

var _ = Describe("against the mesh that runs", Ordered, ContinueOnFailure, func() {
	var consul *testbed.Consul
	var user shell
	splitTo := func(subset, resolver string) string {
		return object("ServiceResolver", "api", "entry: {"+resolver+"}") +
			object("ServiceSplitter", "api", "entry: {splits: [{weight: 50, serviceSubset: v1}, {weight: 50, serviceSubset: "+subset+"}]}")
	}

	BeforeAll(func() {
		consul = startConsul(testbed.ConsulOptions{})
		user = shell{env: consulEnv(consul)}
		holds(consul, "Kind: proxy-defaults, Name: global, Config: {protocol: http}")
		runs(consul, "web", "v1", passing, "api", "payments")
		runs(consul, "api", "v1", passing)
		runs(consul, "api", "v2", critical)
		runs(consul, "payments", "v1", warning)
		runs(consul, "admin", "v1", passing)
		register(consul, passing, "Service: ledger, Connect: {Native: true}")
		register(consul, passing, "Kind: ingress-gateway, Service: edge")
	})

	It("finds nothing in a sound mesh, and says what it cannot see", func() {
		Expect(user.analyze("")).To(And(HaveField("Findings", BeEmpty()), HaveField("Notes", ConsistOf(says("Connect-native", "ledger"), says("transparent proxy")))))
		Expect(user.lictor("analyze").Stderr).To(says(strings.TrimPrefix(consul.Address, "http://"), "datacenter dc1"))
		Expect(user.analyze(object("ServiceDefaults", "web", "entry: {protocol: http, mode: transparent}")).Notes).To(ContainElement(says("have a transparent proxy", "web")))
		user.with("apiVersion: v1\nkind: ConfigMap").lictor("analyze", "-f", "-").exits(2)
	})

	It("finds the upstreams that would be denied, also where only a share or a failover is", func() {
		Expect(user.analyze(defaultDeny + intentionsOf("api", "api", "{name: web, action: allow}")).Findings).To(ConsistOf(
			says("<stdin>:5: error: ServiceIntentions default-deny: spec.entry.sources[0]", "web declares the upstream payments", "[UpstreamDenied]")))
		Expect(user.analyze("", "--default-policy", "deny").Findings).To(HaveLen(2))

		closed := intentionsOf("admin", "admin", `{name: "*", action: deny}`)
		Expect(user.analyze(closed + object("ServiceSplitter", "api", "entry: {splits: [{weight: 90}, {weight: 10, service: admin}]}")).Findings).To(ConsistOf(
			says("error", "10% of the requests go to admin", "[UpstreamDenied]")))
		Expect(user.analyze(closed + object("ServiceResolver", "api", `entry: {failover: {"*": {service: admin}}}`)).Findings).To(ConsistOf(
			says("warning", "in a failover")))
		Expect(user.analyze(closed + object("IngressGateway", "edge", "entry: {listeners: [{port: 80, protocol: http, services: [{name: admin}]}]}")).Findings).To(ConsistOf(
			says("edge has a listener for admin")))
	})

	It("finds traffic that no instance takes, going by the sidecars as the mesh does", func() {
		Expect(user.analyze(splitTo("v2", versions)).Findings).To(ConsistOf(
			says("error: ServiceSplitter api: spec.entry.splits[1]", "50% of the requests", "no passing instance", "callers are web", "[NoPassingInstance]")))
		Expect(user.analyze(splitTo("v3", versions)).Findings).To(ConsistOf(says("selects none of the service's 2")))
		Expect(user.analyze(splitTo("v3", versions+", failover: {v3: {serviceSubset: v1}}"))).To(And(
			HaveField("Findings", BeEmpty()), HaveField("Notes", ContainElement(says("api [v3] to api [v1]")))))
		Expect(user.analyze(object("ServiceResolver", "payments", "entry: {defaultSubset: well, subsets: {well: {onlyPassing: true}}}")).Findings).To(ConsistOf(
			says("payments [well]", "no passing instance")))
		Expect(user.analyze(object("ServiceResolver", "admin", "entry: {redirect: {datacenter: dc9}}")).Findings).To(ConsistOf(says("knows no datacenter dc9")))

		By("an Application's entries count like any others")
		Expect(user.analyze(object("Application", "shop", "syncPolicies: [{name: all, entries: [{kind: ServiceResolver, name: api, entry: {defaultSubset: v3, "+versions+"}}]}]")).Findings).To(ConsistOf(
			says("Application shop", "api [v3]")))
	})

	It("finds names that no service has, and takes virtual and external services for real", func() {
		Expect(user.analyze(intentionsOf("a", "paymnets", "{name: Web, action: allow}, {name: far, peer: east, action: allow}")).Findings).To(ConsistOf(
			says("warning", "destination.name", "[UnknownService] did you mean payments?"), says("sources[0].name", "did you mean web?")))
		Expect(user.analyze(object("ServiceRouter", "admin", "entry: {routes: [{match: {http: {pathPrefix: /a}}, destination: {service: apii}}]}")).Findings).To(ConsistOf(
			says("routes[0].destination.service", "did you mean api?")))
		Expect(user.analyze(object("ServiceResolver", "alias", "entry: {redirect: {service: api}}") + object("ServiceDefaults", "alias", "entry: {protocol: http}") +
			object("ServiceResolver", "remote", "entry: {redirect: {peer: east, service: other}}") +
			object("ServiceDefaults", "saas", "entry: {destination: {addresses: [example.com], port: 443}}") +
			object("ServiceDefaults", "db", "entry: {}") + object("Registration", "db", "entry: {node: rds, address: 127.0.0.1, service: {name: db}}")).Findings).To(BeEmpty())
	})

	It("finds routes that never match, as validate does", func() {
		router := object("ServiceRouter", "api", "entry: {routes: [{match: {http: {pathPrefix: /v1}}}, {match: {http: {pathExact: /v1/a}}}]}")
		finding := says("<stdin>:5: warning: ServiceRouter api: spec.entry.routes[1]", "routes[0] (/v1*)", "[NeverMatches]")
		Expect(user.analyze(router).Findings).To(ConsistOf(finding))
		Expect(user.with(router).lictor("validate", "--partial", "-f", "-").exits(0)).To(finding)
		Expect(user.with(router).lictor("analyze", "-f", "-", "-o", "sarif").exits(1)).To(says(`"ruleId": "NeverMatches"`, `"startLine": 5`))
		Expect(user.lictor("analyze", "--default-policy", "deny", "-o", "sarif").exits(1)).To(says(`"ruleId": "UpstreamDenied"`, "logicalLocations"))
	})

	It("finds permissions that a proxy cannot apply", func() {
		const source = "{name: web, permissions: [{action: allow, http: {pathPrefix: /v1}}]}"
		Expect(user.analyze(intentionsOf("a", "api", source) + intentionsOf("b", "ledger", source)).Findings).To(ConsistOf(
			says("ServiceIntentions b", "ledger is Connect-native", "[PermissionsNotEnforced]")))
	})

	It("diff names the running calls that a change would break, and no others", func() {
		Expect(user.breaks(defaultDeny + intentionsOf("api", "api", "{name: web, action: allow}"))).To(ConsistOf(
			says("web → payments: it would be denied by service-intentions/*")))
		Expect(user.breaks(splitTo("v3", versions))).To(ConsistOf(says("web → api: 50% of the requests would go to api [v3]")))
		Expect(user.breaks(intentionsOf("admin", "admin", `{name: "*", action: deny}`))).To(BeEmpty())
		Expect(user.with(defaultDeny).lictor("diff", "-f", "-", "-o", "markdown").exits(1)).To(says("breaks running calls", "`web` → `api`"))

		By("a permission that is taken away")
		permits := func(paths ...string) (source string) {
			for _, path := range paths {
				source += "{action: allow, http: {pathPrefix: " + path + "}}, "
			}
			return "{name: web, permissions: [" + source + "{action: deny, http: {pathPrefix: /}}]}"
		}
		holds(consul, "Kind: service-intentions, Name: api, Meta: {lictor.dev/owner: ours/default/api}, Sources: ["+
			strings.ReplaceAll(permits("/a", "/b"), "pathPrefix", "PathPrefix")+"]")
		Expect(user.breaks(intentionsOf("api", "api", permits("/a")))).To(ConsistOf(says("web → api: api would no longer allow GET /b")))
		Expect(user.breaks(intentionsOf("api", "api", permits("/a", "/b", "/c")))).To(BeEmpty())

		By("a change that would be held back breaks nothing, and analyze still looks at it")
		rival := intentionsOf("rival", "api", "{name: web, action: deny}")
		Expect(user.breaks(rival)).To(BeEmpty())
		Expect(user.analyze(rival)).To(And(HaveField("Findings", HaveLen(1)), HaveField("Notes", ContainElement(says("held back, NotOwned")))))
		Must(consul.Client.ConfigEntries().Delete(api.ServiceIntentions, "api", nil))
	})

	It("can-call notes missing instances, and lists both directions", func() {
		holds(consul, "Kind: service-resolver, Name: api, Subsets: {v1: {Filter: Service.Meta.version == v1}, v3: {Filter: Service.Meta.version == v3}}",
			"Kind: service-splitter, Name: api, Splits: [{Weight: 50, ServiceSubset: v1}, {Weight: 50, ServiceSubset: v3}]",
			`Kind: service-intentions, Name: payments, Sources: [{Name: web, Action: allow}, {Name: far, Peer: east, Action: allow}, {Name: "*", Action: deny}]`)
		Expect(user.lictor("can-call", "web", "api").exits(0)).To(says("api [v3] has no instance", "50% of the requests fail"))
		Expect(user.analyze("").Findings).To(ConsistOf(says("Consul: error: service-splitter/api: splits[1]")))
		Expect(user.lictor("can-call", "*", "payments").exits(0)).To(And(
			MatchRegexp(`allowed +web +payments +yes `), MatchRegexp(`allowed +far of peer east +payments +- `),
			MatchRegexp(`denied +admin +payments +- `), MatchRegexp(`denied +\* \(any other\) +payments `)))
		Expect(user.lictor("can-call", "admin", "*").exits(0)).To(And(MatchRegexp(`allowed +admin +api `), MatchRegexp(`denied +admin +payments `)))
	})

	// The proxy is a stand-in for Consul 1.18 to 2.0, whose intention check goes by the ACLs all the same.
	It("can-call goes by the agent's default_intention_policy", func() {
		address := inFront(consul, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path != "/v1/agent/self" {
				return false
			}
			answer := Must(http.Get(consul.Address + r.URL.Path))
			defer func() { _ = answer.Body.Close() }()
			_, _ = io.WriteString(w, strings.Replace(string(Must(io.ReadAll(answer.Body))), `"DebugConfig": {`, `"DebugConfig": {"DefaultIntentionPolicy": "deny",`, 1))
			return true
		})
		user.lictor("can-call", "web", "admin").exits(0)
		Expect(user.lictor("can-call", "web", "admin", "--consul-address", address).exits(1)).To(says("the default policy, deny"))
	})
})

var _ = Describe("what is out of sight", func() {
	It("analyze blames nothing on what the token hides, and import says that it is incomplete", func() {
		consul := startConsul(testbed.ConsulOptions{ACL: true})
		runs(consul, "web", "v1", passing, "api", "db")
		runs(consul, "api", "v1", passing)
		runs(consul, "db", "v1", passing)
		runs(consul, "batch", "v1", passing, "api")
		holds(consul, "Kind: service-intentions, Name: db, Sources: [{Name: web, Action: allow}]",
			"Kind: service-intentions, Name: api, Sources: [{Name: batch, Action: allow}, {Name: api-v0, Action: allow}]")
		token := Must(consul.NewToken(`service_prefix "web" { policy = "read" } service_prefix "api" { policy = "read" } node_prefix "" { policy = "read" }`))
		narrow := shell{env: []string{"CONSUL_HTTP_ADDR=" + consul.Address, "CONSUL_HTTP_TOKEN=" + token}}
		Expect(narrow.analyze("")).To(And(
			HaveField("Findings", ConsistOf(says("web declares the upstream api"), says("no service is named api-v0"))),
			HaveField("Notes", ContainElements(says("may not read every service"), says("may not read the entries of db")))))
		Expect(narrow.lictor("import", "--from-upstreams")).To(And(HaveField("Code", 1), HaveField("Stderr", says("some calls are missing"))))
		Expect(narrow.lictor("can-call", "batch", "api").exits(0)).To(And(says("hides instances of these", "batch"), Not(says("has no instance"))))
		Expect(shell{env: narrow.env[:1]}.analyze("").Notes).To(ContainElement(says("may not read every service")))

		By("the proxy is a stand-in for a newer server, which may have a default policy that this token cannot read")
		address := inFront(consul, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/v1/config/jwt-provider" {
				_, _ = io.WriteString(w, "[]")
			}
			return r.URL.Path == "/v1/config/jwt-provider"
		})
		narrow.lictor("can-call", "web", "api").exits(1)
		Expect(narrow.lictor("can-call", "web", "api", "--consul-address", address).exits(2)).To(says("Give it with --default-policy"))
	})

	It("names are taken as text, and one that Consul cannot be asked for stops nothing", func() {
		consul := startConsul(testbed.ConsulOptions{})
		register(consul, passing, `Kind: connect-proxy, Service: "a?b#c %2F/d", Proxy: {DestinationServiceName: web, Upstreams: [{DestinationName: DB, LocalBindPort: 1}]}`)
		register(consul, passing, "Service: a/../db")
		register(consul, passing, `Service: "with\ttab"`)
		runs(consul, "db", "v1", passing)
		user := shell{env: consulEnv(consul)}
		Expect(user.analyze("")).To(And(HaveField("Findings", BeEmpty()), HaveField("Notes", ContainElement(says("a/../db")))))
		Expect(user.lictor("import", "--from-upstreams").exits(1)).To(says("destination:\n      name: db\n", "name: web"))
	})

	It("the calls of federated datacenters and through prepared queries count", func() {
		wan := Must(testbed.FreePort())
		first := startConsul(testbed.ConsulOptions{WANPort: wan, HCL: `primary_datacenter = "dc1"`})
		second := startConsul(testbed.ConsulOptions{
			Datacenter: "dc2", WANPort: Must(testbed.FreePort()), HCL: fmt.Sprintf("primary_datacenter = \"dc1\"\nretry_join_wan = [\"127.0.0.1:%d\"]", wan),
		})
		Eventually(first.Client.Catalog().Datacenters).Should(HaveLen(2))
		query := &api.PreparedQueryDefinition{Name: "nearest-db", Service: api.ServiceQuery{Service: "db"}}
		Expect(first.Client.PreparedQuery().Create(query, nil)).Error().NotTo(HaveOccurred())
		runs(first, "db", "v1", passing)
		runs(first, "api", "v1", passing, "nearest-db, DestinationType: prepared_query")
		runs(second, "reports", "v1", passing, "db, Datacenter: dc1", "api")
		user := shell{env: consulEnv(first)}
		Expect(user.analyze("").Findings).To(ConsistOf(says("go to api, which has no instance", "reports, for dc2")))
		allowed := user.lictor("import", "--from-upstreams").exits(0)
		Expect(user.breaks(defaultDeny)).To(ConsistOf(says("api → db"), says("reports → api"), says("reports → db")))
		Expect(user.breaks(allowed + defaultDeny)).To(BeEmpty())

		second.Kill()
		Expect(user.lictor("import", "--from-upstreams")).To(And(HaveField("Code", 1), HaveField("Stderr", says("dc2 did not answer"))))
	})
})
