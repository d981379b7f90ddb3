package sync_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
)

type tree = map[string]examples.Tree

// send writes JSON to a path of Consul's API, as another tool would.
func (s *server) send(path string, body tree) (answer tree) {
	GinkgoHelper()
	var raw json.RawMessage
	Must(s.Client.Raw().Write("/v1/"+path, body, &raw, nil))
	// The answer to some writes is only "true".
	_ = json.Unmarshal(raw, &answer)
	return answer
}

func (s *server) list(path string) (listed []tree) {
	GinkgoHelper()
	Must(s.Client.Raw().Query("/v1/"+path, &listed, nil))
	return listed
}

// estate returns all that a Consul holds, one line for each thing, without Lictor's marks and Consul's indexes. It does not
// use Lictor's client, so that what that would drop shows.
func (s *server) estate() (lines []string) {
	add := func(kind string, thing tree) {
		lines = append(lines, kind+" "+string(Must(json.Marshal(unmarked(thing)))))
	}
	for _, path := range s.all() {
		add("config", s.get(path))
	}
	for path, by := range map[string]string{"policies": "ID", "auth-methods": "Name"} {
		for _, stub := range s.list("acl/" + path) {
			var whole tree
			// One may have gone since it was listed.
			_, _ = s.Client.Raw().Query(fmt.Sprint("/v1/acl/", strings.NewReplacer("policies", "policy", "methods", "method").Replace(path), "/", stub[by]), &whole, nil)
			add(path, whole)
		}
	}
	for _, path := range []string{"roles", "binding-rules", "tokens"} {
		for _, thing := range s.list("acl/" + path) {
			add(path, thing)
		}
	}
	services, _, err := s.Client.Catalog().Services(nil)
	for service := range Must(services, err) {
		for _, instance := range s.list("health/service/" + service) {
			if service != "consul" {
				add("instance", instance)
			}
		}
	}
	for _, peering := range s.list("peerings") {
		add("peering", tree{"ID": peering["ID"], "Name": peering["Name"], "Meta": peering["Meta"]})
	}
	slices.Sort(lines)
	return lines
}

// unmarked also drops what is empty, which Consul spells in several ways, and sorts the lists whose order means nothing.
func unmarked(thing examples.Tree) examples.Tree {
	switch thing := thing.(type) {
	case []examples.Tree:
		var kept []examples.Tree
		for _, item := range thing {
			kept = append(kept, unmarked(item))
		}
		return kept
	case tree:
		kept := tree{}
		for key, value := range thing {
			value = unmarked(value)
			if key == "Description" {
				value, _ = entry.CutACLMark(value.(string))
			}
			if list, isList := value.([]examples.Tree); isList && slices.Contains([]string{"Policies", "Roles", "Checks"}, key) {
				slices.SortFunc(list, func(a, b examples.Tree) int {
					return strings.Compare(fmt.Sprint(a.(tree)["Name"]), fmt.Sprint(b.(tree)["Name"]))
				})
			}
			isMark := strings.HasPrefix(key, "lictor") || key == entry.SourceMeta && value == "kubernetes"
			isEmpty := slices.Contains([]string{"", "[]", "map[]", "<nil>"}, fmt.Sprint(value))
			if !isMark && !isEmpty && !slices.Contains([]string{"CreateIndex", "ModifyIndex", "Hash"}, key) {
				kept[key] = value
			}
		}
		return kept
	}
	return thing
}

// chosenByConsul finds what is new when something is made again: IDs, times and virtual addresses.
var chosenByConsul = regexp.MustCompile(`"(ID|AccessorID|SecretID)":"[0-9a-f-]{36}"|"CreateTime":"[^"]*"|240\.0\.0\.\d+`)

func withoutIDs(lines []string) []string {
	var rest []string
	for _, line := range lines {
		rest = append(rest, chosenByConsul.ReplaceAllString(line, "_"))
	}
	slices.Sort(rest)
	return rest
}

// generator fills a Consul with things of every kind, each with some of its fields.
type generator struct {
	*server
	*rand.Rand
}

// some returns the fields that are required, and each of the others or not.
func (g generator) some(required tree, optional string) tree {
	fields := fromYAML(optional)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if g.IntN(3) > 0 {
			required[key] = fields[key]
		}
	}
	return required
}

func (g generator) configEntries() {
	for _, example := range examples.Portable() {
		declared := entry.Declared(example.Object(), entry.Scope{})
		if mesh, isMesh := declared.Body.(*v1beta1.MeshEntry); isMesh {
			// No gateway runs here, so Consul could then issue no peering token.
			mesh.Peering.PeerThroughMeshGateways = false
		}
		var meta map[string]string
		if g.IntN(3) == 0 {
			meta = map[string]string{"team": "shop"}
		}
		// An example may replace an earlier one, or not fit it.
		_ = g.tryPut(fromYAML(string(Must(declared.Encode(meta)))))
	}
}

func (g generator) acls(reviewer string) {
	const rights = `
Policies: [{Name: policy-1}, {Name: Policy_0}]
ServiceIdentities: [{ServiceName: web, Datacenters: [dc-default]}]
NodeIdentities: [{NodeName: one, Datacenter: dc-default}]
`
	for _, name := range []string{"Policy_0", "policy-1"} {
		g.send("acl/policy", g.some(tree{"Name": name}, `
Description: 'a "quoted" [text]'
Datacenters: [dc-default]
Rules: "# Ünïcode\r\nkey_prefix \"a/\" { policy = \"list\" }\nidentity_prefix \"\" { policy = \"read\" }"`))
	}
	g.send("acl/role", g.some(tree{"Name": "Team"}, rights+"Description: a team"))
	g.send("acl/auth-method", g.some(tree{"Name": "jobs", "Type": "jwt", "Config": jwtConfig()}, `
DisplayName: Jobs
Description: for jobs
MaxTokenTTL: 90m
TokenLocality: local`))
	g.send("acl/auth-method", tree{"Name": "pods", "Type": "kubernetes", "Config": tree{
		"Host": "https://127.0.0.1:1", "CACert": someAuthority(), "ServiceAccountJWT": reviewer,
	}})
	for n := range 2 {
		g.send("acl/binding-rule", g.some(tree{"AuthMethod": "jobs", "BindType": "service", "BindName": fmt.Sprint("job", n, "-${value.team}")},
			"{Description: a rule, Selector: value.team != none}"))
		g.send("acl/token", g.some(tree{"Description": fmt.Sprint("token ", n)}, rights+"Roles: [{Name: Team}]"))
	}
	g.send("acl/token/"+entry.AnonymousAccessor, g.some(tree{"Description": "Anonymous Token", "Roles": []tree{{"Name": "Team"}}}, rights))
}

func (g generator) catalog() {
	for n := range 3 {
		node := g.some(tree{"Node": fmt.Sprint("node-", n), "Address": fmt.Sprint("192.0.2.", n)},
			"{TaggedAddresses: {wan: 192.0.2.99}, NodeMeta: {external-node: 'true'}}")
		node["Checks"] = g.checks("node", "", g.IntN(3))
		g.send("catalog/register", node)
		for i := range 1 + g.IntN(2) {
			id := fmt.Sprint("db-", i)
			g.send("catalog/register", tree{
				"Node": node["Node"], "SkipNodeUpdate": true, "Checks": g.checks(id, id, []int{0, 1, 3, 60}[(n+i+g.IntN(2))%4]),
				"Service": g.some(tree{"Service": "db", "ID": id, "Port": 5432}, `
{Address: db.example.test, Tags: [b, a], Meta: {tier: gold}, Weights: {Passing: 3, Warning: 0}, Connect: {Native: true},
 EnableTagOverride: true, TaggedAddresses: {wan: {Address: 192.0.2.98, Port: 1}}}`),
			})
		}
	}
}

func (g generator) checks(prefix, instance string, count int) (checks []tree) {
	for n := range count {
		name := fmt.Sprint(prefix, "-check-", n)
		status := []string{api.HealthPassing, api.HealthWarning, api.HealthCritical}[g.IntN(3)]
		check := g.some(tree{"CheckID": name, "Name": name, "ServiceID": instance, "Status": status}, "{Notes: by hand, ExposedPort: 9}")
		check["Definition"] = g.some(tree{}, "{HTTP: 'http://127.0.0.1:9/up', Method: HEAD, Header: {A: [b]}, TLSSkipVerify: true, Interval: 90s, Timeout: 1s}")
		checks = append(checks, check)
	}
	return checks
}

func (g generator) peering() {
	request := api.PeeringGenerateTokenRequest{PeerName: "far", Meta: map[string]string{"contact": "ops"}}
	Expect(g.Client.Peerings().GenerateToken(ctx, request, nil)).Error().NotTo(HaveOccurred())
}
