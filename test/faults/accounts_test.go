package faults_test

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/test/rig"
	"lictor.dev/lictor/test/testbed"
)

// account is an external service on cluster a with all that its gateway needs: a registration, a policy, a role, a token
// and the gateway's entry. All have its name.
type account struct {
	name               string
	revision, rotation int
}

var (
	accountKinds = []entryKind{{name: "ACLPolicy"}, {name: "ACLRole"}, {name: "ACLToken"}, {name: "TerminatingGateway"}, {name: "Registration"}}
	peeringKinds = []entryKind{{name: "PeeringAcceptor"}, {name: "PeeringDialer"}}
	accountName  = regexp.MustCompile(`account-\d+`)
)

func (a *account) manifests() (objects []*unstructured.Unstructured) {
	for i, spec := range []string{
		`entry: {rules: 'key "%[1]s/%[2]d" { policy = "read" }'}`,
		`entry: {policies: [{name: %[1]s}]}`,
		`entry: {roles: [{name: %[1]s}], rotation: {id: r%[3]d, overlap: 1s}}`,
		`aclRole: %[1]s, entry: {services: [{name: %[1]s}]}`,
		`entry: {node: %[1]s, address: 10.0.0.1, service: {name: %[1]s, port: %[2]d}}`,
	} {
		objects = append(objects, manifest(accountKinds[i].name, testbed.Namespace, a.name, "target: {cluster: a}, "+spec, a.name, a.revision, a.rotation))
	}
	return objects
}

// peeringManifests joins clusters a and b, for the whole run.
func peeringManifests() []*unstructured.Unstructured {
	const spec = "target: {cluster: %s}, entry: {peer: {secret: {name: link}}}"
	return []*unstructured.Unstructured{manifest("PeeringAcceptor", testbed.Namespace, "b", spec, "a"), manifest("PeeringDialer", testbed.Namespace, "a", spec, "b")}
}

func (m *model) peer() { m.each(peeringManifests(), m.post) }

// changeAccount opens, edits, rotates or closes one.
func (m *model) changeAccount() {
	const fewest = 2
	if len(m.accounts) < fewest || m.random.IntN(4) == 0 {
		m.made["open an account"]++
		a := &account{name: m.newName("account-"), revision: 1}
		m.accounts = append(m.accounts, a)
		m.each(a.manifests(), m.post)
		return
	}
	a, change := pick(m, m.accounts...), pick(m, "edit", "rotate", "close")
	m.made[change+" an account"]++
	switch change {
	case "edit":
		a.revision++
	case "rotate":
		a.rotation++
	default:
		m.closeAccount(a)
		return
	}
	m.each(a.manifests(), m.replaceSpec)
}

func (m *model) closeAccount(a *account) {
	m.accounts = slices.DeleteFunc(m.accounts, func(other *account) bool { return other == a })
	m.mu.Lock()
	m.closed[a.name] = true
	m.mu.Unlock()
	m.each(a.manifests(), m.remove)
}

func (m *model) closeAccounts() {
	for len(m.accounts) > 0 {
		m.closeAccount(m.accounts[0])
	}
	m.mu.Lock()
	m.unpeered = true
	m.mu.Unlock()
	m.each(peeringManifests(), m.remove)
}

func ofAccount(entry string) bool {
	return strings.HasPrefix(entry, "/v1/") || accountName.MatchString(entry)
}

// accountBreach says what is wrong with a write outside the services' entries, if anything. The caller holds the lock.
func (m *model) accountBreach(s *server, write rig.Write) string {
	subject := write.Entry + write.Body
	switch kind, id := path.Split(write.Entry); {
	case write.Method != http.MethodDelete && write.Entry != "/v1/catalog/deregister",
		kind == "/v1/peering/" && (m.unpeered || strings.HasPrefix(id, hangingPeer)):
		return ""
	case strings.HasPrefix(kind, "/v1/acl/"):
		var doomed struct{ Description, SecretID string }
		if _, err := s.Client.Raw().Query(kind+id, &doomed, nil); err != nil {
			// Consul is down, or has no such thing.
			return ""
		}
		subject = doomed.Description
		if held, err := m.secretOf(accountName.FindString(subject)); doomed.SecretID != "" && (err != nil || held != doomed.SecretID) {
			return ""
		}
	}
	if m.closed[accountName.FindString(subject)] {
		return ""
	}
	return fmt.Sprintf("%s was deleted from %s: %s", write.Entry, s.name, subject)
}

func (m *model) secretOf(name string) (string, error) {
	var secret corev1.Secret
	err := m.kube.Client.Get(ctx, client.ObjectKey{Namespace: testbed.Namespace, Name: name}, &secret)
	return string(secret.Data["token"]), err
}

// accountsAreAsDeclared checks that each account has one working token and the rest, and that nothing else is left.
func (m *model) accountsAreAsDeclared(g Gomega) {
	consul, want, got := m.servers[0].Client, []string{}, []string{}
	for _, a := range m.accounts {
		secret, err := m.secretOf(a.name)
		g.Expect(err).NotTo(HaveOccurred())
		want = append(want, fmt.Sprintf("token %s [%s] r%d", secret, a.name, a.rotation), fmt.Sprintf("role %s [%[1]s lictor-gateway-%[1]s]", a.name),
			fmt.Sprintf(`policy key "%s/%d" { policy = "read" }`, a.name, a.revision), fmt.Sprintf("policy service %q { policy = \"write\" }\n", a.name),
			fmt.Sprintf("node %s %[1]s:%d", a.name, a.revision), "gateway "+a.name)
	}
	names := func(links []*api.ACLLink) (all []string) {
		for _, link := range links {
			all = append(all, link.Name)
		}
		return slices.Sorted(slices.Values(all))
	}
	for _, token := range read[[]api.ACLToken](g, consul, "/v1/acl/tokens") {
		if _, rotation, marked := strings.Cut(token.Description, "rotation="); marked {
			got = append(got, fmt.Sprintf("token %s %v %s", token.SecretID, names(token.Roles), strings.TrimSuffix(rotation, "]")))
		}
	}
	for _, role := range read[[]api.ACLRole](g, consul, "/v1/acl/roles") {
		got = append(got, fmt.Sprintf("role %s %v", role.Name, names(role.Policies)))
	}
	for _, policy := range read[[]api.ACLPolicy](g, consul, "/v1/acl/policies") {
		if accountName.MatchString(policy.Name) {
			got = append(got, "policy "+read[api.ACLPolicy](g, consul, "/v1/acl/policy/"+policy.ID).Rules)
		}
	}
	for _, node := range read[[]api.Node](g, consul, "/v1/catalog/nodes") {
		if line := "node " + node.Node; accountName.MatchString(line) {
			for _, service := range read[api.CatalogNodeServiceList](g, consul, "/v1/catalog/node-services/"+node.Node).Services {
				line += fmt.Sprintf(" %s:%d", service.Service, service.Port)
			}
			got = append(got, line)
		}
	}
	for _, gateway := range read[[]api.TerminatingGatewayConfigEntry](g, consul, "/v1/config/terminating-gateway") {
		got = append(got, "gateway "+gateway.Name)
	}
	for _, s := range m.servers[:2] {
		for _, peering := range read[[]api.Peering](g, s.Client, "/v1/peerings") {
			if peering.Name != m.hanging {
				got = append(got, fmt.Sprintf("peering %s %s", peering.Name, peering.State))
			}
		}
	}
	if !m.unpeered {
		want = append(want, "peering a ACTIVE", "peering b ACTIVE")
	}
	g.Expect(got).To(ConsistOf(want))
}

func read[T any](g Gomega, consul *api.Client, path string) (answer T) {
	g.Expect(consul.Raw().Query(path, &answer, nil)).Error().NotTo(HaveOccurred())
	return answer
}
