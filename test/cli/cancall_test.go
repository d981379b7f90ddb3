package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/cli"
	"lictor.dev/lictor/internal/cli/cancall"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// inProcess runs the command for its JSON, and returns its exit code too.
func inProcess[T any](stdin string, args ...string) (code int, printed T) {
	GinkgoHelper()
	var stdout, stderr bytes.Buffer
	code = cli.Run(slices.Concat([]string{"lictor"}, args, []string{"-o", "json"}), strings.NewReader(stdin), &stdout, &stderr)
	Expect(json.Unmarshal(stdout.Bytes(), &printed)).To(Succeed(), "%v: %s", args, &stderr)
	return code, printed
}

func manifestsOf(set []generated) (text string) {
	for _, e := range set {
		text += e.manifest()
	}
	return text
}

// callable returns a dense mesh that validate passes. Route i takes the path /i and no other, so that no matching is left to judge.
func (g generator) callable() []generated {
	for {
		set := []generated{{kinds.ProxyDefaults, "global", fields{"config": fields{"protocol": "http"}}}}
		add := func(percent int, kind *kinds.Kind, name string, spec fields) {
			if g.chance(percent) {
				set = append(set, generated{kind, name, spec})
			}
		}
		for _, name := range services {
			add(60, kinds.ServiceResolver, name, g.resolver())
			add(35, kinds.ServiceSplitter, name, g.splitter())
			add(35, kinds.ServiceRouter, name, fields{"routes": []fields{
				{"match": fields{"http": fields{"pathExact": "/0"}}, "destination": g.reference()},
				{"match": fields{"http": fields{"pathExact": "/1"}}, "destination": g.reference()},
			}})
		}
		for _, name := range append([]string{"*"}, services...) {
			var sources []fields
			for _, i := range g.Perm(len(callers))[:1+g.IntN(2)] {
				// The last caller is never named, so that it stands for all the rest.
				source := fields{"name": strings.Replace(callers[i], "other", "*", 1), "action": g.oneOf("allow", "deny")}
				if name != "*" && g.chance(15) {
					source = fields{"name": source["name"], "permissions": []fields{{"action": source["action"], "http": fields{"pathExact": "/0"}}}}
				} else if g.chance(5) {
					source["peer"] = "far"
				}
				sources = append(sources, source)
			}
			add(55, kinds.ServiceIntentions, name, fields{"sources": sources})
		}
		slices.SortStableFunc(set, func(a, b generated) int { return a.kind.Rank - b.kind.Rank })
		var output bytes.Buffer
		if cli.Run([]string{"lictor", "validate", "-f", "-"}, strings.NewReader(manifestsOf(set)), &output, &output) == 0 {
			return set
		}
	}
}

var callers = []string{"a", "web", "other"}

// oracle is what a real Consul says of calls.
type oracle struct{ *judge }

// allows also reports whether the answer counts: Consul's check denies whatever has permissions.
func (o oracle) allows(source, destination string) (allowed, counts bool) {
	matches, _, err := o.consul.Client.Connect().IntentionMatch(&api.IntentionMatch{By: api.IntentionMatchDestination, Names: []string{destination}}, nil)
	Expect(err).NotTo(HaveOccurred())
	i := slices.IndexFunc(matches[destination], func(ixn *api.Intention) bool { return ixn.SourceName == source || ixn.SourceName == "*" })
	allowed, _, err = o.consul.Client.Connect().IntentionCheck(&api.IntentionCheck{Source: source, Destination: destination}, nil)
	Expect(err).NotTo(HaveOccurred())
	// It also takes a peer's service for the local one of that name, which its proxies do not.
	return allowed, i < 0 || len(matches[destination][i].Permissions) == 0 && matches[destination][i].SourcePeer == ""
}

// routes returns the shares of each route of a compiled chain, by their target and its failover. The last route takes the rest.
func (o oracle) routes(service string) (routes []map[string]float64) {
	answer, _, err := o.consul.Client.DiscoveryChain().Get(service, nil, nil)
	Expect(err).NotTo(HaveOccurred())
	chain := answer.Chain
	where := func(id string) string {
		t := chain.Targets[id]
		if _, peer, external := strings.Cut(id, ".external."); external {
			return t.Service + " of " + peer
		}
		return strings.Join([]string{t.Service, t.ServiceSubset, strings.TrimPrefix(t.Datacenter, "dc1"), t.Subset.Filter}, "|")
	}
	var follow func(name string, share float64, into map[string]float64) map[string]float64
	follow = func(name string, share float64, into map[string]float64) map[string]float64 {
		node := chain.Nodes[name]
		for _, split := range node.Splits {
			follow(split.NextNode, share*float64(split.Weight)/100, into)
		}
		if resolver := node.Resolver; resolver != nil {
			end := where(resolver.Target)
			if resolver.Failover != nil {
				for _, id := range resolver.Failover.Targets {
					end += ", then " + where(id)
				}
			}
			if share > 0 {
				into[end] += share
			}
		}
		return into
	}
	for _, route := range chain.Nodes[chain.StartNode].Routes {
		routes = append(routes, follow(route.NextNode, 100, map[string]float64{}))
	}
	if routes == nil {
		routes = append(routes, follow(chain.StartNode, 100, map[string]float64{}))
	}
	return routes
}

func sharesOf(legs []cancall.Leg) map[string]float64 {
	where := func(leg cancall.Leg) string {
		if leg.Peer != "" {
			return leg.Service + " of " + leg.Peer
		}
		return strings.Join([]string{leg.Service, leg.Subset, leg.Datacenter, leg.Filter}, "|")
	}
	shares := map[string]float64{}
	for _, leg := range legs {
		end := where(leg)
		for _, spare := range leg.Failover {
			end += ", then " + where(spare)
		}
		shares[end] += leg.Percent
	}
	return shares
}

// sameShares allows for Consul's rounding at each level of nested splitters.
func sameShares(a, b map[string]float64) bool {
	return maps.EqualFunc(a, b, func(x, y float64) bool { return max(x-y, y-x) < 0.05 })
}

type answered struct {
	Verdict  string
	Clusters []cancall.Answer
}

var _ = DescribeTable("on generated meshes", Label("differential", "long"), func(policy string) {
	o := oracle{&judge{consul: startConsul(testbed.ConsulOptions{ACL: policy == "deny"})}}
	GinkgoT().Setenv("CONSUL_HTTP_TOKEN", o.consul.Token)
	GinkgoT().Setenv("KUBECONFIG", os.DevNull)
	base := filepath.Join(GinkgoT().TempDir(), "base")
	type state struct {
		allowed map[[2]string]bool
		routes  map[string][]map[string]float64
	}
	var before *state
	counts := map[string]int{}

	for seed := range uint64(Setting("CALL_MESHES", 25)) {
		set := generator{rand.New(rand.NewPCG(seed, uint64(len(policy))))}.callable()
		text := manifestsOf(set)
		if settle(set, o.write) != nil {
			// Its resolvers fail over to each other's subsets, which takes the planner.
			o.clear(set)
			continue
		}
		counts["meshes"]++
		now := &state{map[[2]string]bool{}, map[string][]map[string]float64{}}
		for _, destination := range services {
			routes := o.routes(destination)
			now.routes[destination] = routes
			for _, source := range callers {
				if allowed, counts := o.allows(source, destination); counts {
					now.allowed[[2]string{source, destination}] = allowed
				}
			}
		}

		for _, destination := range services {
			for i, want := range now.routes[destination] {
				for _, source := range callers {
					question := []string{"can-call", source, destination, "--method", "GET", "--path", fmt.Sprint("/", i)}
					code, files := inProcess[answered](text, append(question, "-f", "-", "--default-policy", policy)...)
					liveCode, live := inProcess[answered](text, append(question, "--consul-address", o.consul.Address)...)
					about := fmt.Sprintf("seed %d, %v:\n%s", seed, question, text)
					Expect(liveCode).To(Equal(code), about)
					for _, answer := range []answered{files, live} {
						Expect(answer.Clusters[0].Routes).To(HaveLen(1), about)
						legs := answer.Clusters[0].Routes[0].Legs
						Expect(sameShares(sharesOf(legs), want)).To(BeTrue(), "got %v, but Consul has %v; %s", sharesOf(legs), want, about)
						codes, judged := map[int]bool{}, true
						for _, leg := range legs {
							allowed, known := now.allowed[[2]string{source, leg.Service}]
							if judged = judged && known && leg.Peer == ""; known && leg.Peer == "" {
								Expect(string(leg.Verdict)).To(Equal(map[bool]string{true: "allowed", false: "denied"}[allowed]), about)
								codes[map[bool]int{true: 0, false: 1}[allowed]] = true
							}
						}
						if len(codes) > 1 {
							Expect(code).To(Equal(2), about)
						} else if judged {
							Expect(codes).To(HaveKey(code), about)
						}
						if judged {
							counts[answer.Verdict]++
						}
						counts["routes"]++
					}
				}
			}
		}

		if before != nil {
			_, effect := inProcess[struct {
				Calls []struct{ Source, Destination, Becomes string }
				Moves []struct{ Service string }
			}](text, "diff", "--base", base, "-f", "-", "--default-policy", policy)
			about := fmt.Sprintf("seed %d, from\n%sto\n%sgives %+v", seed, Must(os.ReadFile(base)), text, effect)
			for pair, allowed := range now.allowed {
				if was, known := before.allowed[pair]; known && was != allowed {
					counts["changed calls"]++
					Expect(effect.Calls).To(ContainElement(And(HaveField("Source", BeElementOf(pair[0], "*")), HaveField("Destination", BeElementOf(pair[1], "*")))), "%v; %s", pair, about)
				}
			}
			for _, service := range services {
				listed := slices.ContainsFunc(effect.Moves, func(m struct{ Service string }) bool { return m.Service == service })
				Expect(listed).To(Equal(!slices.EqualFunc(before.routes[service], now.routes[service], sameShares)), "%s; %s", service, about)
				counts["compared chains"]++
			}
		}
		before = now
		Expect(os.WriteFile(base, []byte(text), 0o600)).To(Succeed())
		o.clear(set)
	}
	AddReportEntry("compared", fmt.Sprint(counts))
	Expect(counts).To(And(HaveKey("allowed"), HaveKey("denied"), HaveKey("unknown"), HaveKey("changed calls")), "the generator should make each case")
},
	EntryDescription("can-call and diff --base agree with Consul's intention check and discovery chain, under the default policy %s"),
	Entry(nil, "allow"), Entry(nil, "deny"),
)

var _ = Describe("can-call on a live Consul", func() {
	write := func(client *api.Client, namespace, destination string, sources ...*api.SourceIntention) {
		GinkgoHelper()
		_, _, err := client.ConfigEntries().Set(&api.ServiceIntentionsConfigEntry{Kind: api.ServiceIntentions, Name: destination, Sources: sources}, &api.WriteOptions{Namespace: namespace})
		Expect(err).NotTo(HaveOccurred())
	}

	It("finds the default policy out as far as the token may, and takes nothing hidden for absent", func() {
		consul := startConsul(testbed.ConsulOptions{ACL: true})
		as := func(rules string) shell {
			return shell{env: []string{"CONSUL_HTTP_ADDR=" + consul.Address, "CONSUL_HTTP_TOKEN=" + Must(consul.NewToken(rules))}}
		}
		const own = `service "web" { policy = "read" } service "api" { policy = "read" }`
		narrow, wide := as(own), as(own+` agent_prefix "" { policy = "read" }`)
		Expect(narrow.lictor("can-call", "web", "api").exits(1)).To(ContainSubstring("the default policy, deny"))
		Expect(narrow.lictor("can-call", "web", "db").exits(2)).To(ContainSubstring("rests on the entries of db, which the token may not read"))

		By("a request that matches no permission is left to the default policy, and not to a wildcard")
		Must(consul.Client.Raw().Write("/v1/config", fields{"Kind": api.ServiceDefaults, "Name": "api", "Protocol": "http"}, nil, nil))
		write(consul.Client, "", "*", &api.SourceIntention{Name: "*", Action: "allow"})
		write(consul.Client, "", "api", &api.SourceIntention{Name: "web", Permissions: []*api.IntentionPermission{{Action: "allow", HTTP: &api.IntentionHTTPPermission{PathPrefix: "/v1"}}}})
		Expect(narrow.lictor("can-call", "web", "api", "--path", "/v1").exits(0)).To(ContainSubstring("in an entry without Lictor's mark"))
		Expect(narrow.lictor("can-call", "web", "api", "--path", "/v2").exits(1)).To(ContainSubstring("the default policy, deny"))
		wide.lictor("can-call", "web", "api", "--path", "/v2").exits(1)

		consul.Kill()
		Expect(wide.lictor("can-call", "web", "api")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("cannot reach Consul"))))
	})

	It("takes names as text, and reads the old API's intentions", func() {
		consul := startConsul(testbed.ConsulOptions{})
		user := shell{env: consulEnv(consul)}
		write(consul.Client, "", "a?b#c %2F/d", &api.SourceIntention{Name: "web", Action: "deny"})
		user.lictor("can-call", "web", "default/a?b#c %2F/d").exits(1)
		user.lictor("can-call", "web", "a").exits(0)
		Expect(user.lictor("can-call", "shop/web", "a")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("only Consul Enterprise"))))

		user.run(Must(testbed.Tool("consul")), "intention", "create", "-deny", "-meta", "by=hand", "web", "db").exits(0)
		user.lictor("can-call", "web", "db").exits(1)
	})

	It("finds Consul Enterprise's namespaces by itself", func() {
		consul := startConsul(testbed.ConsulOptions{})
		front := httptest.NewServer(&rig.Enterprise{Next: httputil.NewSingleHostReverseProxy(Must(url.Parse(consul.Address)))})
		DeferCleanup(front.Close)
		client := Must(api.NewClient(&api.Config{Address: front.URL}))
		_, _, err := client.Namespaces().Create(&api.Namespace{Name: "shop"}, nil)
		Expect(err).NotTo(HaveOccurred())
		write(client, "shop", "api", &api.SourceIntention{Name: "web", Action: "deny"})
		user := shell{env: []string{"CONSUL_HTTP_ADDR=" + front.URL}}
		user.lictor("can-call", "shop/web", "shop/api").exits(1)
		user.lictor("can-call", "web", "shop/api", "--default-policy", "allow").exits(0)
		Expect(user.lictor("can-call", "*", "shop/api").exits(0)).To(MatchRegexp(`denied +shop/web +shop/api`))
		Expect(user.lictor("inventory").exits(0)).To(ContainSubstring("service-intentions/shop/api"))
	})
})
