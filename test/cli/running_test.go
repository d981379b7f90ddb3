package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/cli/analyze"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// register puts an instance in the catalog, on a node without an agent. service is Consul's form of it, in YAML.
func register(consul *testbed.Consul, status, service string) {
	GinkgoHelper()
	instance := &api.AgentService{Port: 80}
	Expect(yaml.UnmarshalStrict([]byte("{"+service+"}"), instance)).To(Succeed())
	if instance.ID == "" {
		instance.ID = instance.Service
	}
	Must(consul.Client.Catalog().Register(&api.CatalogRegistration{
		Node: "vm", Address: "127.0.0.1", Service: instance,
		Check: &api.AgentCheck{CheckID: instance.ID, Name: "alive", ServiceID: instance.ID, Status: status},
	}, nil))
}

// runs registers an instance and its sidecar. An upstream is a name, which more of its fields may follow.
func runs(consul *testbed.Consul, name, version, status string, upstreams ...string) {
	GinkgoHelper()
	declared := ""
	for i, upstream := range upstreams {
		declared += fmt.Sprintf("{LocalBindPort: %d, DestinationName: %s}, ", 9000+i, upstream)
	}
	id, meta := name+"-"+version, "Meta: {version: "+version+"}"
	register(consul, api.HealthPassing, fmt.Sprintf("ID: %s, Service: %s, %s", id, name, meta))
	register(consul, status, fmt.Sprintf("Kind: connect-proxy, ID: %s-proxy, Service: %s-proxy, %s, "+
		"Proxy: {DestinationServiceName: %[2]s, DestinationServiceID: %[1]s, Upstreams: [%[4]s]}", id, name, meta, declared))
}

// holds writes config entries by hand. Each is Consul's form of one, in YAML.
func holds(consul *testbed.Consul, entries ...string) {
	GinkgoHelper()
	for _, text := range entries {
		Must(consul.Client.Raw().Write("/v1/config", json.RawMessage(Must(yaml.YAMLToJSON([]byte("{"+text+"}")))), nil, nil))
	}
}

func intentionsOf(name, destination, sources string) string {
	return object("ServiceIntentions", name, fmt.Sprintf("entry: {destination: {name: %q}, sources: [%s]}", destination, sources))
}

var defaultDeny = intentionsOf("default-deny", "*", `{name: "*", action: deny}`)

// analysis is what analyze prints, with each finding on one line.
type analysis struct {
	Findings, Notes []string
}

// analyze lays manifests over Consul, unless they are empty.
func (s shell) analyze(manifests string, args ...string) (a analysis) {
	GinkgoHelper()
	if manifests != "" {
		args = append(args, "-f", "-")
	}
	ran := s.with(manifests).lictor(append([]string{"analyze", "-o", "json"}, args...)...)
	var printed analyze.Result
	Expect(json.Unmarshal([]byte(ran.Stdout), &printed)).To(Succeed(), ran.Stderr)
	ran.exits(min(1, len(printed.Findings)))
	for _, finding := range printed.Findings {
		Expect(finding.Fix).NotTo(BeEmpty())
		a.Findings = append(a.Findings, finding.String()+" "+finding.Fix)
	}
	a.Notes = printed.Notes
	return a
}

// says matches a text that has all of these.
func says(parts ...string) OmegaMatcher {
	var matchers []OmegaMatcher
	for _, part := range parts {
		matchers = append(matchers, ContainSubstring(part))
	}
	return And(matchers...)
}

// breaks returns the lines in which diff names a running call.
func (s shell) breaks(manifests string) []string {
	GinkgoHelper()
	_, list, found := strings.Cut(s.with(manifests).lictor("diff", "-f", "-").exits(1), "Breaks running calls:\n")
	if !found {
		return nil
	}
	return strings.Split(strings.TrimSuffix(list, "\n"), "\n")
}

// inFront starts a proxy before a Consul, and returns its address. It passes on each request that handle does not answer.
func inFront(consul *testbed.Consul, handle func(http.ResponseWriter, *http.Request) (answered bool)) string {
	next := httputil.NewSingleHostReverseProxy(Must(url.Parse(consul.Address)))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !handle(w, r) {
			next.ServeHTTP(w, r)
		}
	}))
	DeferCleanup(front.Close)
	return front.URL
}
