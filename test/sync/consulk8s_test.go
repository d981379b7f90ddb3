package sync_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
)

// consulK8sDump is what kubectl get -o yaml prints of consul-k8s's objects, with the group changed.
const consulK8sDump = `
apiVersion: v1
kind: List
metadata: {resourceVersion: ""}
items:
- apiVersion: lictor.dev/v1alpha1
  kind: ServiceDefaults
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"consul.hashicorp.com/v1alpha1","kind":"ServiceDefaults","metadata":{"name":"cart"},"spec":{"protocol":"http"}}
    creationTimestamp: "2024-01-02T03:04:05Z"
    finalizers: [finalizers.consul.hashicorp.com]
    generation: 7
    name: cart
    resourceVersion: "123456"
    uid: 0c1f2f3e-0000-4000-8000-000000000001
  spec: {expose: {}, meshGateway: {}, protocol: http}
  status:
    conditions: [{lastTransitionTime: "2024-01-02T03:04:06Z", status: "True", type: Synced}]
    lastSyncedTime: "2024-01-02T03:04:06Z"
- apiVersion: lictor.dev/v1alpha1
  kind: TerminatingGateway
  metadata:
    name: exit
    resourceVersion: "123457"
    uid: 0c1f2f3e-0000-4000-8000-000000000002
    managedFields:
    - {apiVersion: consul.hashicorp.com/v1alpha1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}, manager: helm, operation: Update}
  spec: {deployment: {resources: {}, serviceAccount: {}}, services: [{name: outside, secretRef: {}}]}
  status:
    conditions:
    - {lastTransitionTime: null, message: no leader, reason: ConsulAgentError, status: Unknown, type: Synced}
    - {lastTransitionTime: "2024-01-02T03:04:06Z", status: "True", type: ConsulACLsSynced}
`

var _ = Describe("What comes from consul-k8s", Label("consul-k8s"), func() {
	kubectl := func(args ...string) (string, error) { return kube.Kubectl(append(args, "-n", ns)...) }

	It("is taken in each release's spelling, stays as typed in both versions, and means what the usual one does", func() {
		for _, example := range examples.Respelled() {
			o := fromExample(example).alpha()
			output := Must(o.apply())
			if example.At == "" {
				Expect(output).NotTo(ContainSubstring("Warning: spec"), "%s", example)
			} else {
				Expect(output).To(ContainSubstring("Warning: spec." + example.At + ": is outdated"))
			}
			Expect(json.Marshal(o.live("v1alpha1").spec())).To(MatchJSON(example.JSON()))
			Expect(json.Marshal(o.live("v1beta1").spec()["entry"])).To(MatchJSON(example.JSON()))
			if example.Lacks != "" {
				o.reaches(v1beta1.ReasonUnsupported, example.Lacks)
				continue
			}
			o.synced()
			writes := len(mesh.proxy.Writes())
			Expect(fromExample(example.Usual()).alpha().apply()).NotTo(ContainSubstring("outdated"))
			Expect(o.synced().live("v1beta1").GetGeneration()).To(BeEquivalentTo(2))
			Expect(mesh.proxy.Writes()).To(HaveLen(writes), "%s", example)
		}
		Expect(mesh.get("service-defaults/snake")["UpstreamConfig"]).To(
			HaveKeyWithValue("Defaults", HaveKeyWithValue("PassiveHealthCheck", HaveKeyWithValue("EnforcingConsecutive5xx", 0.0))))
	})

	It("is adopted despite the ejection time that consul-k8s filled in", func() {
		for name, time := range map[string]string{"web": "30s", "api": "45s"} {
			mesh.put(fmt.Sprintf(`{Kind: service-defaults, Name: %s, Meta: {consul.hashicorp.com/source-datacenter: dc1},
				UpstreamConfig: {Defaults: {PassiveHealthCheck: {MaxFailures: 3, BaseEjectionTime: %s}}}}`, name, time))
		}
		adopt := func(name string) object {
			return defaults(name, "upstreamConfig: {defaults: {passiveHealthCheck: {maxFailures: 3}}}").alpha().annotated(v1beta1.MigrateAnnotation, "true").create()
		}
		adopt("web").synced()
		Expect(mesh.owner("service-defaults/web")).To(HaveSuffix(ns + "/web"))
		differing := adopt("api").reaches(v1beta1.ReasonNotOwned, "baseEjectionTime")
		Expect(differing.state()).NotTo(ContainSubstring("45s"), "the namespace is no admin's")
	})

	It("applies as a dump, whose finalizer draws a warning and is named while it holds the object", func() {
		Expect(kube.Apply(consulK8sDump, "-n", ns)).To(containing("Warning: metadata.finalizers: "+v1beta1.ConsulK8sFinalizer, "cart created", "exit created"))
		cart, exit := defaults("cart", "{}").synced(), declare("TerminatingGateway", "exit", "{}").synced()
		Expect(statusOf[v1beta1.EntryStatus](exit.live("v1alpha1")).Conditions).To(ConsistOf(HaveField("Type", "Synced"), HaveField("Type", "Ready")))
		Expect(mesh.all()).To(ConsistOf("service-defaults/cart", "terminating-gateway/exit"))
		Expect(kubectl("label", "servicedefaults", "cart", "a=b")).NotTo(ContainSubstring("Warning"))

		cart.delete().reaches(v1beta1.ReasonTerminating, v1beta1.ConsulK8sFinalizer)
		Expect(cart.rows()).To(HaveEach(v1beta1.ReasonTerminating))
		Expect(mesh.all()).To(ConsistOf("terminating-gateway/exit"))
		cart.patch("metadata: {finalizers: null}").gone()
	})

	It("applies as a dump again, and server-side, once it lacks the old objects' identities", func() {
		anonymous := regexp.MustCompile(`(?m)^ +(uid|resourceVersion|managedFields|- \{apiVersion):.*\n`).ReplaceAllString(consulK8sDump, "")
		DeferCleanup(func() { defaults("cart", "{}").patch("metadata: {finalizers: null}") })
		// The second conflicts over the status, which it then does not change.
		for _, flags := range [][]string{{"--server-side"}, {"--server-side", "--force-conflicts"}, {}, {}} {
			Must(kube.Apply(anonymous, append(flags, "-n", ns)...))
			defaults("cart", "{}").synced()
			declare("TerminatingGateway", "exit", "{}").synced()
		}
		Expect(kube.Apply(strings.Replace(anonymous, "protocol: http}", "protcol: http}", 1), "-n", ns)).Error().To(MatchError(ContainSubstring("protcol")))

		By("taking the finalizer out of the manifest leaves Lictor's")
		Must(kube.Apply(strings.Replace(anonymous, v1beta1.ConsulK8sFinalizer, "", 1), "-n", ns))
		Eventually(func() []string { return defaults("cart", "{}").live("v1beta1").GetFinalizers() }).Should(ConsistOf(v1beta1.Finalizer))
	})

	It("goes on syncing after a dump's status is restored too", func() {
		o := defaults("web", "{}").alpha().create().synced()
		Expect(kube.Client.Status().Patch(ctx, o.DeepCopy(), merge(
			"status: {clusters: null, conditions: [{type: Synced, status: 'True'}, {type: ConsulACLsSynced, status: 'True'}]}"))).To(Succeed())
		o.patch("spec: {protocol: http}").synced()
		Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("Protocol", "http"))
	})

	It("answers to the short names", func() {
		createAll(examples.Portable())
		for _, kind := range kinds.ConfigEntries() {
			if kind == kinds.Mesh || kind == kinds.JWTProvider || kind == kinds.ControlPlaneRequestLimit || kind == kinds.RateLimit {
				continue // consul-k8s gives these none
			}
			Expect(kubectl("get", kind.ConsulKind, "-o", "name")).To(Equal(Must(kubectl("get", kind.Plural, "-o", "name"))))
		}
	})

	It("can be waited for as Synced or Ready, in either version", func() {
		waiting := router("web", "service: web").create().reaches(v1beta1.ReasonWaitingForDependency)
		waitFor := func(value string) {
			GinkgoHelper()
			for _, resource := range []string{"servicerouter", "service-router", "servicerouters.v1alpha1.lictor.dev"} {
				for _, condition := range []string{"Synced", "synced", "Ready"} {
					Must(kubectl("wait", "--for=condition="+condition+"="+value, resource+"/web", "--timeout=20s"))
				}
			}
		}
		waitFor("False")
		defaults("web", "protocol: http").create()
		waiting.synced()
		waitFor("True")
	})

	It("refuses a patch by the old paths, and names the resource that takes it", func() {
		const resource = "servicedefaults.v1alpha1.lictor.dev"
		o := defaults("web", "protocol: http").alpha().create().synced()
		for format, patch := range map[string]string{
			"merge": `{"spec":{"externalSNI":"merge"}}`,
			"json":  `[{"op":"add","path":"/spec/externalSNI","value":"json"}]`,
		} {
			Expect(kubectl("patch", "servicedefaults", "web", "--type", format, "-p", patch)).Error().To(
				MatchError(containing("spec.externalSNI", "belongs at spec.entry.externalSNI", resource)))
			Must(kubectl("patch", resource, "web", "--type", format, "-p", patch))
			o.synced()
			Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("ExternalSNI", format))
		}
		for _, value := range []string{"0", "false", "''", "[]", "{}"} {
			Expect(faults(defaults("web", "{}").tryPatch("spec: {maxInboundConnections: " + value + "}"))).To(ConsistOf("spec.maxInboundConnections"))
		}

		By("taking a field out, and reading one, need that resource too")
		Must(kubectl("patch", resource, "web", "--type", "merge", "-p", `{"spec":{"externalSNI":null}}`))
		o.synced()
		Expect(mesh.get("service-defaults/web")).NotTo(HaveKey("ExternalSNI"))
		Expect(kubectl("get", resource, "web", "-o", "jsonpath={.spec.protocol}")).To(Equal("http"))

		By("the status says so if admission was off")
		withoutAdmission(func() { defaults("web", "{}").patch("spec: {protocol: grpc}") })
		o.reaches(v1beta1.ReasonRejected, "belongs at spec.entry.protocol")
		Expect(o.live("v1alpha1").spec()).To(Equal(fromYAML("protocol: http")))
		defaults("web", "{}").patch("spec: {protocol: null}").synced()
	})

	It("is repaired by applying it again, in either version, after an unguarded write while conversion was off", func() {
		const crd = "servicedefaults.lictor.dev"
		working := Must(kubectl("get", "crd", crd, "-o", "jsonpath={.spec.conversion}"))
		convert := func(settings string) {
			Must(kubectl("patch", "crd", crd, "--type=json", "-p", `[{"op": "replace", "path": "/spec/conversion", "value": `+settings+`}]`))
		}
		DeferCleanup(convert, working)
		alpha, beta := defaults("alpha", "protocol: http"), defaults("beta", "protocol: http")
		withoutAdmission(func() {
			operator.Kill()
			unguardConversion()
			convert(`{"strategy": "None"}`)
			for _, o := range []object{alpha, beta} {
				Eventually(o.alpha().try).Should(Succeed())
			}
			convert(working)
			Expect(operator.Start()).To(Succeed())
		})
		alpha.reaches(v1beta1.ReasonRejected, "spec.entry")
		Eventually(func() error { _, err := alpha.alpha().apply(); return err }).Should(Succeed())
		Must(beta.apply("--server-side", "--force-conflicts"))
		for _, o := range []object{alpha, beta} {
			o.synced()
			Expect(mesh.get("service-defaults/" + o.GetName())).To(HaveKeyWithValue("Protocol", "http"))
		}
	})

	It("names a terminating gateway by its deployment, but moves none that has the object's name", func() {
		gateway := func(name, deployment string) object {
			return declare("TerminatingGateway", name, "{services: [{name: "+name+"-db}], deployment: {"+deployment+"}}").alpha()
		}
		o := gateway("object", "gatewayName: exit").create().synced()
		Expect(mesh.all()).To(ConsistOf("terminating-gateway/exit"))
		Expect(faults(gateway("rival", "gatewayName: exit").try())).To(ConsistOf("spec.deployment.gatewayName"))
		o.patch("spec: {deployment: {gatewayName: door}}").synced()
		Eventually(mesh.all).Should(ConsistOf("terminating-gateway/door"))

		old := gateway("old", "").create().synced()
		Expect(gateway("old", "gatewayName: new").apply()).To(ContainSubstring(`already named "old"`))
		old.synced()
		restartOperator()
		defaults("marker", "{}").create().synced()
		Expect(mesh.all()).To(ConsistOf("terminating-gateway/door", "terminating-gateway/old", "service-defaults/marker"))
		old.live("v1beta1").patch("spec: {name: new}").synced()
		Eventually(mesh.all).Should(ConsistOf("terminating-gateway/door", "terminating-gateway/new", "service-defaults/marker"))
	})
})
