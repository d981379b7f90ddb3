package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func TestCLI(t *testing.T) {
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSuite(t, "The lictor command")
}

var ctx = context.Background()

// shell runs the real program outside the checkout, with only these variables.
type shell struct {
	env   []string
	stdin string
}

type result struct {
	Code           int
	Stdout, Stderr string
}

func (s shell) with(stdin string) shell { return shell{s.env, stdin} }

func (s shell) lictor(args ...string) result {
	GinkgoHelper()
	return s.run(Must(testbed.Build("lictor")), args...)
}

func (s shell) run(program string, args ...string) result {
	GinkgoHelper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir = GinkgoT().TempDir()
	cmd.Env = append([]string{"HOME=" + cmd.Dir}, s.env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		Fail(err.Error())
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// exits checks the exit code and returns standard output.
func (r result) exits(code int) string {
	GinkgoHelper()
	Expect(r.Code).To(Equal(code), "%s%s", r.Stdout, r.Stderr)
	return r.Stdout
}

func consulEnv(c *testbed.Consul) []string {
	env := []string{"CONSUL_HTTP_ADDR=" + c.Address, "CONSUL_HTTP_TOKEN=" + c.Token}
	if c.Authority != nil {
		env = append(env, "CONSUL_CACERT="+filepath.Join(c.Dir, "ca.crt"),
			"CONSUL_CLIENT_CERT="+filepath.Join(c.Dir, "client.crt"), "CONSUL_CLIENT_KEY="+filepath.Join(c.Dir, "client.key"))
	}
	return env
}

func startConsul(options testbed.ConsulOptions) *testbed.Consul {
	GinkgoHelper()
	consul := Must(testbed.StartConsul(options))
	DeferCleanup(consul.Close)
	return consul
}

func startKubernetes(options testbed.KubernetesOptions) *testbed.Kubernetes {
	GinkgoHelper()
	options.NoWatchCache = true
	k := Must(testbed.StartKubernetes(options))
	DeferCleanup(k.Close)
	return k
}

// applySoon allows for an operator that is ready before its caches are.
func applySoon(k *testbed.Kubernetes, manifests string) {
	GinkgoHelper()
	Eventually(func() (string, error) { return k.Apply(manifests) }).ShouldNot(BeEmpty())
}

func clusterManifest(name, address string) string {
	return fmt.Sprintf("---\napiVersion: lictor.dev/v1beta1\nkind: ConsulCluster\nmetadata: {name: %s}\nspec: {address: %q, allowedNamespaces: {}}\n", name, address)
}

// object writes a v1beta1 manifest. Its name may be namespace/name, and more metadata may follow a comma.
func object(kind, name, spec string) string {
	if namespace, rest, found := strings.Cut(name, "/"); found && !strings.Contains(namespace, ",") {
		name = rest + ", namespace: " + namespace
	}
	return fmt.Sprintf("---\napiVersion: lictor.dev/v1beta1\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n", kind, name, spec)
}

func samples() string { return filepath.Join(testbed.Root(), "config", "samples") }

// reasons maps "Kind name" to the reason of each entry's Ready condition, where that is up to date.
func reasons(c client.Reader) (map[string]string, error) {
	found := map[string]string{}
	for _, kind := range kinds.ConfigEntries() {
		list := kind.NewList()
		if err := c.List(ctx, list); err != nil {
			return nil, err
		}
		for _, e := range list.Entries() {
			found[kind.Name+" "+e.GetName()] = ""
			if ready := meta.FindStatusCondition(e.GetStatus().Conditions, v1beta1.ConditionReady); ready != nil && e.GetStatus().ObservedGeneration == e.GetGeneration() {
				found[kind.Name+" "+e.GetName()] = ready.Reason
			}
		}
	}
	return found, nil
}

// stored returns all that Consul holds, as it sends it, by "kind/name".
func stored(consul *testbed.Consul) map[string]map[string]any {
	GinkgoHelper()
	all := map[string]map[string]any{}
	for _, kind := range []string{
		api.MeshConfig, api.ProxyDefaults, api.ServiceDefaults, api.ServiceResolver, api.ServiceSplitter, api.ServiceRouter,
		api.IngressGateway, api.TerminatingGateway, api.ExportedServices, api.ServiceIntentions,
	} {
		var entries []map[string]any
		Must(consul.Client.Raw().Query("/v1/config/"+kind, &entries, nil))
		for _, e := range entries {
			all[fmt.Sprint(kind, "/", e["Name"])] = e
		}
	}
	return all
}

// content is stored without what differs between two writes of one entry.
func content(consul *testbed.Consul) map[string]map[string]any {
	GinkgoHelper()
	all := stored(consul)
	for _, e := range all {
		delete(e, "CreateIndex")
		delete(e, "ModifyIndex")
		labels, _ := e["Meta"].(map[string]any)
		delete(labels, "lictor.dev/owner")
		delete(labels, "external-source")
		delete(labels, "consul.hashicorp.com/source-datacenter")
		if len(labels) == 0 {
			delete(e, "Meta")
		}
	}
	return all
}
