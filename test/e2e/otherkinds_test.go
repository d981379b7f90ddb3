package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/test/e2e/harness"
)

const otherKindsNamespace = "lictor-e2e-other-kinds"

// waitingKinds are stored but never written, since the Consul has no auth method and no peer.
var waitingKinds = []string{"ACLBindingRule", "PeeringDialer"}

// otherKinds is an object of each kind that is no config entry, in each version, on a Consul of their own.
type otherKinds struct {
	consul    *harness.Consul
	manifests string
	before    map[string]string
}

func storeOtherKinds(operatorNamespace string) *otherKinds {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(cluster.Root, "config", "samples", "reference", "beyond-entries.yaml"))
	Expect(err).NotTo(HaveOccurred())
	retarget := strings.NewReplacer("suspend: true", "target: {cluster: third}", `{"suspend":true}`, `{"target":{"cluster":"third"}}`)
	// The release lacks that kind.
	stored := slices.DeleteFunc(strings.Split(string(text), "\n---\n"), func(object string) bool { return strings.Contains(object, "kind: ACLAuthMethod") })
	o := &otherKinds{consul: cluster.StartConsulWithACLs("third"), manifests: retarget.Replace(strings.Join(stored, "\n---\n"))}
	Eventually(o.consul.Read).WithArguments("v1/acl/policies").Should(ContainSubstring("global-management"))

	namespace := cluster.Namespace(otherKindsNamespace)
	create := func(namespace string, args ...string) {
		cluster.Must("kubectl", append([]string{"--namespace", namespace, "create"}, args...)...)
	}
	create(operatorNamespace, "secret", "generic", "third", "--from-literal=token="+harness.ManagementToken)
	create(namespace, "role", "lictor-secrets", "--resource=secrets", "--verb=get,create,update,delete")
	create(namespace, "rolebinding", "lictor-secrets", "--role=lictor-secrets", "--serviceaccount="+operatorNamespace+":"+names.Operator)
	connection := `---
{apiVersion: lictor.dev/v1beta1, kind: ConsulCluster, metadata: {name: third}, spec: {address: "` + o.consul.Address() + `",
  allowedNamespaces: {}, allowTokenOverHTTP: true, acl: {tokenSecretRef: {name: third}, namespaces: {}}}}`
	for _, manifests := range []string{connection, o.manifests} {
		Eventually(func() (string, error) { return cluster.Apply(namespace, manifests) }).ShouldNot(BeEmpty())
	}
	return o
}

// inConsul returns what Consul holds for the objects, with its indexes, by path.
func (o *otherKinds) inConsul(g Gomega) map[string]string {
	answers := map[string]string{}
	for _, path := range []string{
		"v1/acl/policies", "v1/acl/roles", "v1/acl/tokens", "v1/catalog/service/billing", "v1/catalog/service/ledger", "v1/peerings",
	} {
		answer, err := o.consul.Read(path)
		g.Expect(err).NotTo(HaveOccurred())
		answers[path] = answer
	}
	return answers
}

// state returns that, and the objects' specs and Secrets.
func (o *otherKinds) state() map[string]string {
	GinkgoHelper()
	const columns = `--output=jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.uid} {.metadata.generation} {.spec}{.data}{"\n"}{end}`
	state := o.inConsul(Default)
	Expect(state).To(HaveEach(ContainSubstring(otherKindsNamespace)), "each answer has an owner mark")
	for _, resources := range []string{harness.EveryKind, "registrations.v1alpha1.lictor.dev", "secrets"} {
		state[resources] = strings.Join(distinctLines(cluster.Must("kubectl", "get", resources, "--namespace", otherKindsNamespace, columns)), "")
	}
	return state
}

func (o *otherKinds) remember() { o.before = o.state() }

func (o *otherKinds) expectUnchangedAndDelete() {
	GinkgoHelper()
	Expect(o.state()).To(Equal(o.before))
	Expect(cluster.Run(o.manifests, "kubectl", "delete", "--namespace", otherKindsNamespace, "--filename=-", "--timeout=5m")).Error().NotTo(HaveOccurred())
	Eventually(o.inConsul).Should(HaveEach(Not(ContainSubstring(otherKindsNamespace))))
}
