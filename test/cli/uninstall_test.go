package cli_test

import (
	"fmt"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// These installations have no pods, so their operator is down throughout. The end-to-end suite covers OLM.
var _ = Describe("uninstall", func() {
	const packaged = "deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings,poddisruptionbudgets," +
		"secrets,validatingwebhookconfigurations,mutatingwebhookconfigurations"
	const held = `
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata: {name: web, namespace: shop, finalizers: [lictor.dev/finalizer]}
spec: {entry: {protocol: http}}
---
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata: {name: db, finalizers: [example.com/theirs, lictor.dev/finalizer]}
spec: {entry: {protocol: grpc}, name: DB}
`
	var k *testbed.Kubernetes
	var admin shell
	start := func(options testbed.KubernetesOptions) {
		k = startKubernetes(options)
		admin = shell{env: []string{"KUBECONFIG=" + k.Kubeconfig}}
	}
	parts := func() string { return Must(k.Kubectl("get", packaged, "-A", "-o", "name")) }
	entryPolicy := func(policy string) {
		const patch = `{"webhooks": [{"name": "entries.%s.lictor.dev", "failurePolicy": %q}]}`
		Must(k.Kubectl("patch", "mutatingwebhookconfiguration", "lictor-mutation", "-p", fmt.Sprintf(patch, "mutate", policy)))
		Must(k.Kubectl("patch", "validatingwebhookconfiguration", "lictor-validation", "-p", fmt.Sprintf(patch, "validate", policy)))
	}

	DescribeTable("frees a hanging namespace, keeps objects, and allows a reinstall",
		func(install func()) {
			start(testbed.KubernetesOptions{NoCRDs: true, GarbageCollector: true})
			install()
			Must(k.Kubectl("create", "namespace", "shop"))
			Must(k.Kubectl("create", "secret", "generic", "lictor-token", "--from-literal=token=kept"))
			Must(k.Kubectl("label", "secret", "lictor-token", "app.kubernetes.io/name=lictor"))
			entryPolicy("Ignore")
			applySoon(k, held)
			entryPolicy("Fail")
			Must(k.Kubectl("delete", "namespace", "shop", "--wait=false"))

			before := parts()
			plan := admin.lictor("uninstall", "--dry-run").exits(0)
			Expect(plan).To(And(ContainSubstring("/lictor-operator (dry run)"), ContainSubstring("release ServiceDefaults shop/web (dry run)")))
			Expect(parts()).To(Equal(before))

			admin.lictor("uninstall").exits(0)
			Expect(strings.Count(parts(), "lictor")).To(Equal(1), parts())
			Expect(parts()).To(ContainSubstring("secret/lictor-token"))
			Expect(k.Kubectl("get", "servicedefaults", "db", "-o", "jsonpath={.metadata.finalizers} {.spec.name} {.spec.entry}")).
				To(Equal(`["example.com/theirs"] DB {"protocol":"grpc"}`))
			Expect(k.Kubectl("get", "crds", "-o", "jsonpath={..conversion.strategy}")).NotTo(ContainSubstring("Webhook"))
			Eventually(func() error {
				_, err := k.Kubectl("label", "servicedefaults.v1alpha1.lictor.dev", "db", "a=b", "--dry-run=server")
				return err
			}).Should(MatchError(ContainSubstring("conversion is off")))
			Eventually(k.Kubectl).WithArguments("get", "namespaces").ShouldNot(ContainSubstring("shop"))
			Expect(admin.lictor("uninstall").exits(0)).To(Equal("There is nothing to remove.\n"))

			install()
			Expect(k.Kubectl("get", "crd", "meshes.lictor.dev", "-o", "jsonpath={..conversion.strategy}")).To(Equal("Webhook"))
		},
		Entry("after Helm", func() {
			admin.run(Must(testbed.Tool("helm")), "install", "mesh", filepath.Join(testbed.Root(), "config", "chart"), "-n", "elsewhere", "--create-namespace").exits(0)
		}),
		Entry("after kustomize", func() {
			Must(k.Kubectl("apply", "--server-side", "-k", filepath.Join(testbed.Root(), "config", "base")))
		}),
	)

	It("keeps the spec of an object that is still stored as v1alpha1, and leaves Consul alone", func() {
		start(testbed.KubernetesOptions{Admission: true})
		consul := startConsul(testbed.ConsulOptions{})
		operator := Must(testbed.StartOperator(k, testbed.OperatorOptions{}))
		applySoon(k, clusterManifest("default", consul.Address))
		Must(k.Kubectl("apply", "-f", samples()))
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
		mesh := stored(consul)

		store := func(version, other string) {
			Must(k.Kubectl("patch", "crd", "serviceresolvers.lictor.dev", "--type=json", "-p",
				`[{"op": "replace", "path": "/spec/versions/`+version+`/storage", "value": true}, {"op": "replace", "path": "/spec/versions/`+other+`/storage", "value": false}]`))
		}
		store("0", "1")
		Expect(k.RestartAPIServer()).To(Succeed()) // nothing else tells that it has switched
		applySoon(k, object("ServiceResolver", "old", "name: Old, suspend: true, entry: {connectTimeout: 7s}"))
		operator.Kill()
		store("1", "0")

		Expect(admin.lictor("uninstall").exits(0)).To(ContainSubstring("release ServiceResolver default/old"))
		Expect(k.Kubectl("get", "serviceresolver", "old", "-o", "jsonpath={.metadata.finalizers}{.spec.name} {.spec.entry}")).To(Equal(`Old {"connectTimeout":"7s"}`))
		policies := Must(k.Kubectl("get", "validatingadmissionpolicies,validatingadmissionpolicybindings", "-o", "jsonpath={..metadata.name}"))
		Expect(strings.Fields(policies)).To(HaveEach(HavePrefix("lictor-conversion")))
		Must(k.Kubectl("delete", "lictor-all", "--all"))
		Expect(stored(consul)).To(Equal(mesh))
	})
})
