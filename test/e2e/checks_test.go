package e2e

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/test/e2e/harness"
	"lictor.dev/lictor/webhooks"
)

// expectOLMConversion checks that every CRD with two versions converts through OLM's Service, with OLM's CA.
func expectOLMConversion(lictor *harness.Installation) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		ca := lictor.CA()
		g.Expect(ca).NotTo(BeEmpty())
		want := webhooks.Endpoint{Namespace: lictor.Namespace, Service: packaging.ServiceName, CABundle: ca}.Conversion()
		for _, crd := range entryCRDs() {
			g.Expect(crd.Spec.Conversion).To(Equal(want), crd.Name)
		}
	}).Should(Succeed())
}

// entryCRDs returns the installed CRD of every kind of entry.
func entryCRDs() []apiextensionsv1.CustomResourceDefinition {
	GinkgoHelper()
	crds := make([]apiextensionsv1.CustomResourceDefinition, len(kinds.WithV1alpha1()))
	for i, kind := range kinds.WithV1alpha1() {
		Expect(cluster.Client.Get(ctx, client.ObjectKey{Name: kind.CRDName()}, &crds[i])).To(Succeed())
	}
	return crds
}

func serviceDefaults(version, name, protocol string) string {
	spec := fmt.Sprintf("{protocol: %s}", protocol)
	if version == "v1beta1" {
		spec = fmt.Sprintf("{entry: %s}", spec)
	}
	return fmt.Sprintf("---\n{apiVersion: lictor.dev/%s, kind: ServiceDefaults, metadata: {name: %s}, spec: %s}", version, name, spec)
}

// protocolPaths holds where each version keeps a ServiceDefaults' protocol.
var protocolPaths = map[string]string{"v1alpha1": "spec.protocol", "v1beta1": "spec.entry.protocol"}

// expectWorking writes an entry in each version. Each must read back in both and reach Consul, and a bad one be refused.
func expectWorking(consul *harness.Consul, namespace, prefix string) {
	GinkgoHelper()
	for written, path := range protocolPaths {
		name := prefix + "-" + written
		Eventually(func() (string, error) { return cluster.Apply(namespace, serviceDefaults(written, name, "grpc")) }).
			Should(ContainSubstring(name))
		for read, path := range protocolPaths {
			Eventually(func() (string, error) {
				return cluster.Run("", "kubectl", "get", "servicedefaults."+read+".lictor.dev", name, "--namespace", namespace, "--output=jsonpath={."+path+"}")
			}).Should(Equal("grpc"), "written in %s, read in %s", written, read)
		}
		Eventually(consul.Entries).WithArguments(kinds.ServiceDefaults).Should(HaveKeyWithValue(name, HaveField("Protocol", "grpc")))

		// Only the webhook knows that a name is taken, so this refusal is not the schema's.
		Eventually(func() error {
			_, err := cluster.Apply("default", serviceDefaults(written, name, "http"), "--dry-run=server")
			return err
		}).Should(MatchError(And(ContainSubstring("already claimed"), ContainSubstring(namespace+"/"+name))))
		_, err := cluster.Apply(namespace, serviceDefaults(written, "mistyped", "htpp"))
		Expect(err).To(MatchError(And(ContainSubstring(path), ContainSubstring("htpp"))))
	}
}

// diagnosis returns the lines of 'lictor doctor' that are not a passed check.
func diagnosis() []string {
	GinkgoHelper()
	report, _ := cluster.Run("", "lictor", "doctor") // it exits 1 on a finding
	Expect(report).To(HavePrefix("ok "))
	return slices.DeleteFunc(slices.Collect(strings.Lines(report)), func(line string) bool { return strings.HasPrefix(line, "ok ") })
}

// applySamples applies the sample mesh, and waits until it is in Consul.
func applySamples(namespace string) {
	GinkgoHelper()
	Eventually(func() error {
		_, err := cluster.Run("", "kubectl", "apply", "--namespace", namespace, "--filename=config/samples")
		return err
	}).Should(Succeed())
	awaitSynced(namespace)
}

// awaitSynced waits until every entry in the namespace is Ready at its current generation.
func awaitSynced(namespace string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		for _, kind := range kinds.WithV1alpha1() {
			list := kind.NewList()
			g.Expect(cluster.Client.List(ctx, list, client.InNamespace(namespace))).To(Succeed())
			for _, entry := range list.Entries() {
				status := entry.GetStatus()
				g.Expect(status.ObservedGeneration == entry.GetGeneration() && meta.IsStatusConditionTrue(status.Conditions, v1beta1.ConditionReady)).
					To(BeTrue(), "%s %s: %+v", kind.Name, entry.GetName(), status)
			}
		}
	}).Should(Succeed())
}

// declared returns the body of every entry in the namespace, as read in the stored version.
func declared(namespace string) map[string]v1beta1.Body {
	GinkgoHelper()
	bodies := map[string]v1beta1.Body{}
	for _, kind := range kinds.WithV1alpha1() {
		list := kind.NewList()
		Eventually(func() error { return cluster.Client.List(ctx, list, client.InNamespace(namespace)) }).Should(Succeed())
		for _, entry := range list.Entries() {
			bodies[kind.Name+"/"+entry.GetName()] = entry.GetBody()
		}
	}
	Expect(bodies).NotTo(BeEmpty())
	return bodies
}
