package cli_test

import (
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

// patient is an installation whose webhooks are behind a Service. There are no nodes, so the real operator runs as a
// process on the Service's address, which is a loopback one, and the test reports what a kubelet would.
type patient struct {
	*testbed.Kubernetes
	operator   *testbed.Operator
	consul     *testbed.Consul
	endpoint   webhooks.Endpoint
	service    *corev1.Service
	slice      *discoveryv1.EndpointSlice
	deployment *appsv1.Deployment
	secret     *corev1.Secret
	validating *admissionv1.ValidatingWebhookConfiguration
	crd        *apiextensionsv1.CustomResourceDefinition
}

const serviceIP = "127.96.0.10"

func newPatient() *patient {
	listener, err := net.Listen("tcp", net.JoinHostPort(serviceIP, "0"))
	if err != nil {
		Skip("this system has no loopback address " + serviceIP)
	}
	Expect(listener.Close()).To(Succeed())

	p := &patient{Kubernetes: startKubernetes(testbed.KubernetesOptions{NoCRDs: true}), consul: startConsul(testbed.ConsulOptions{})}
	named := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: testbed.Namespace, Name: name}
	}
	port := int32(p.WebhookPort)
	p.endpoint = webhooks.Endpoint{Namespace: testbed.Namespace, Service: "lictor-operator-service", Port: port, CABundle: p.Authority.PEM}
	p.service = &corev1.Service{ObjectMeta: named(p.endpoint.Service), Spec: corev1.ServiceSpec{
		ClusterIP: serviceIP, Selector: names.Labels(), Ports: []corev1.ServicePort{{Port: port, TargetPort: intstr.FromString("webhook")}},
	}}
	p.slice = &discoveryv1.EndpointSlice{
		ObjectMeta: named("pods"), AddressType: discoveryv1.AddressTypeIPv4,
		Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"192.0.2.1"}}}, // never dialled: the API server uses the Service's address
	}
	p.slice.Labels = map[string]string{discoveryv1.LabelServiceName: p.service.Name}
	p.secret = &corev1.Secret{ObjectMeta: named("lictor-operator-cert"), Data: p.certificate(p.Authority, testbed.Subject{})}
	options := packaging.DefaultOptions("1.0.0")
	options.WebhookPort = port
	p.deployment = packaging.Deployment(options, "--webhook-cert-secret="+p.secret.Name)
	p.deployment.Namespace = testbed.Namespace
	var mutating *admissionv1.MutatingWebhookConfiguration
	p.validating, mutating = webhooks.Configurations(p.endpoint, admissionv1.Fail)
	for _, part := range []client.Object{p.service, p.slice, p.secret, p.deployment, p.validating, mutating} {
		Expect(p.Client.Create(ctx, part)).To(Succeed())
	}
	p.deployment.Status = appsv1.DeploymentStatus{Replicas: 2, ReadyReplicas: 2}
	Expect(p.Client.Status().Update(ctx, p.deployment)).To(Succeed())

	crds := Must(testbed.ReadCRDs(testbed.Root() + "/config/crd"))
	for _, crd := range crds {
		if len(crd.Spec.Versions) > 1 {
			crd.Spec.Conversion = p.endpoint.Conversion()
		}
	}
	Expect(p.CreateCRDs(crds)).To(Succeed())
	p.crd = &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "servicerouters.lictor.dev"}}

	Expect(p.Authority.WriteServing(p.WebhookCertDir, testbed.Subject{DNSNames: []string{p.endpoint.Host()}})).To(Succeed())
	p.operator = Must(testbed.StartOperator(p.Kubernetes, testbed.OperatorOptions{Flags: []string{"--webhook-host=" + serviceIP}}))
	applySoon(p.Kubernetes, clusterManifest("default", p.consul.Address))
	return p
}

func (p *patient) certificate(authority *testbed.Authority, subject testbed.Subject) map[string][]byte {
	if subject.DNSNames == nil {
		subject.DNSNames = []string{p.endpoint.Host()}
	}
	pair := Must(authority.Issue(subject))
	return map[string][]byte{corev1.TLSCertKey: pair.Cert, corev1.TLSPrivateKeyKey: pair.Key}
}

// edit changes an object, or its status, until the end of the spec.
func edit[T client.Object](p *patient, object T, status bool, change func(T)) {
	GinkgoHelper()
	patch := func(to, from T) error {
		if status {
			return p.Client.Status().Patch(ctx, to, client.MergeFrom(from))
		}
		return p.Client.Patch(ctx, to, client.MergeFrom(from))
	}
	Expect(p.Client.Get(ctx, client.ObjectKeyFromObject(object), object)).To(Succeed())
	before, after := object.DeepCopyObject().(T), object.DeepCopyObject().(T)
	change(after)
	Expect(patch(after.DeepCopyObject().(T), before)).To(Succeed())
	DeferCleanup(func() error { return patch(before, after) })
}

// apply creates objects until the end of the spec.
func (p *patient) apply(manifests string) {
	GinkgoHelper()
	Must(p.Apply(manifests))
	DeferCleanup(func() { Must(p.KubectlWithInput(manifests, "delete", "-f", "-", "--ignore-not-found")) })
}

// hold creates an object with a finalizer, until the end of the spec.
func (p *patient) hold(name, finalizer string) {
	GinkgoHelper()
	p.apply(object("ServiceDefaults", name+", finalizers: ["+finalizer+"]", "entry: {}"))
	DeferCleanup(func() {
		Must(p.Kubectl("patch", "servicedefaults", name, "--type=json", "-p", `[{"op":"remove","path":"/metadata/finalizers/0"}]`))
	})
}

// stop takes the operator down until the end of the spec.
func (p *patient) stop() {
	p.operator.Kill()
	DeferCleanup(p.operator.Start)
}

// findings runs the doctor and returns a line for each.
func (p *patient) findings() (lines []string) {
	GinkgoHelper()
	result := shell{}.lictor("doctor", "--kubeconfig", p.Kubeconfig, "--stuck-after=0", "-o", "json")
	var report struct {
		Checks []struct {
			Check    string
			Findings []struct{ Severity, Message, Fix string }
		}
	}
	Expect(json.Unmarshal([]byte(result.Stdout), &report)).To(Succeed(), result.Stderr)
	for _, check := range report.Checks {
		for _, f := range check.Findings {
			lines = append(lines, fmt.Sprintf("%s %s: %s | %s", f.Severity, check.Check, f.Message, f.Fix))
		}
	}
	Expect(result.Code).To(Equal(min(len(lines), 1)))
	return lines
}

type (
	crd        = apiextensionsv1.CustomResourceDefinition
	validating = admissionv1.ValidatingWebhookConfiguration
)

var _ = Describe("doctor", Ordered, ContinueOnFailure, func() {
	var p *patient
	BeforeAll(func() { p = newPatient() })
	BeforeEach(func() { Eventually(p.findings).Should(BeEmpty()) })

	It("knows the operator's owner id from the ConfigMap of settings, whatever the marks in Consul say", func() {
		marks := map[string]int{"lost": 9}
		var system corev1.Namespace
		Expect(p.Client.Get(ctx, client.ObjectKey{Name: metav1.NamespaceSystem}, &system)).To(Succeed())
		Expect(installation.OwnerID(ctx, p.Client, marks, marks)).To(BeEquivalentTo(system.UID))

		p.apply("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: lictor-settings, namespace: lictor-system}\ndata: {LICTOR_OWNER_ID: east}")
		Expect(installation.OwnerID(ctx, p.Client, marks, marks)).To(Equal("east"))

		edit(p, p.deployment, false, func(d *appsv1.Deployment) {
			d.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "LICTOR_OWNER_ID", Value: "west"}}
		})
		Expect(installation.OwnerID(ctx, p.Client, marks, marks)).To(Equal("west"))
	})

	It("passes a sound installation, skipping no check", func() {
		Expect(shell{env: []string{"KUBECONFIG=" + p.Kubeconfig}}.lictor("doctor").exits(0)).To(MatchRegexp(`^(ok +[a-z-]+\n){17}$`))
	})

	DescribeTable("gives the cause and the fix of",
		func(pattern string, breakIt func()) {
			breakIt()
			Eventually(p.findings).Should(ContainElement(MatchRegexp(pattern)))
		},
		Entry("conversion that names a Service which does not exist",
			`error service: Service placeholder/lictor-operator-service does not exist.*conversion of servicerouters.* \| the operator is in namespace lictor-system`, func() {
				edit(p, p.crd, false, func(c *crd) { c.Spec.Conversion.Webhook.ClientConfig.Service.Namespace = "placeholder" })
			}),
		Entry("conversion that is off", `error definitions: conversion is off for servicerouters.lictor.dev.* \| install Lictor again`, func() {
			edit(p, p.crd, false, func(c *crd) {
				c.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
			})
		}),
		Entry("a CA that does not match", `error certificate: the CA does not match.*caBundle of ValidatingWebhookConfiguration lictor-validation \| delete the certificate's Secret`, func() {
			edit(p, p.validating, false, func(v *validating) { v.Webhooks[0].ClientConfig.CABundle = Must(testbed.NewAuthority()).PEM })
		}),
		Entry("a wiped caBundle", `error certificate: the caBundle is empty.*lictor-validation \| `, func() {
			edit(p, p.validating, false, func(v *validating) { v.Webhooks[0].ClientConfig.CABundle = nil })
		}),
		Entry("a certificate for another name", `error certificate: .* is not for lictor-operator-service.lictor-system.svc, but for localhost, other`, func() {
			edit(p, p.secret, false, func(s *corev1.Secret) {
				s.Data = p.certificate(p.Authority, testbed.Subject{DNSNames: []string{"other"}})
			})
		}),
		Entry("an expired certificate", `error expiry: the certificate in Secret lictor-system/lictor-operator-cert expired at .* \| delete`, func() {
			edit(p, p.secret, false, func(s *corev1.Secret) {
				s.Data = p.certificate(p.Authority, testbed.Subject{NotAfter: time.Now().Add(-time.Hour)})
			})
		}),
		Entry("a certificate about to expire", `warning expiry: .* has not been renewed`, func() {
			edit(p, p.secret, false, func(s *corev1.Secret) {
				s.Data = p.certificate(p.Authority, testbed.Subject{NotAfter: time.Now().Add(time.Hour)})
			})
		}),
		Entry("a port flag that the Service does not follow", `error ports: .* sends to port \d+, but the operator listens on 9999 .* \| make`, func() {
			edit(p, p.deployment, false, func(d *appsv1.Deployment) {
				operator := &d.Spec.Template.Spec.Containers[0]
				operator.Args = append(operator.Args, "--webhook-port", "9999")
			})
		}),
		Entry("a registration on a port that the Service lacks", `error ports: .* has no port 8, .*conversion of servicerouters`, func() {
			edit(p, p.crd, false, func(c *crd) { c.Spec.Conversion.Webhook.ClientConfig.Service.Port = new(int32(8)) })
		}),
		Entry("no ready endpoints", `error endpoints: Service lictor-system/lictor-operator-service has no ready endpoints \| `, func() {
			edit(p, p.slice, false, func(s *discoveryv1.EndpointSlice) { s.Endpoints[0].Conditions.Ready = new(false) })
		}),
		Entry("a selector that misses the pods", `error endpoints: .*selector app=x does not match.* \| set the Service's selector to app.kubernetes.io`, func() {
			edit(p, p.slice, false, func(s *discoveryv1.EndpointSlice) { s.Endpoints = nil })
			edit(p, p.service, false, func(s *corev1.Service) { s.Spec.Selector = map[string]string{"app": "x"} })
		}),
		Entry("no ready pods", `error operator: .* has 0 of 2 pods ready \| kubectl`, func() {
			edit(p, p.deployment, true, func(d *appsv1.Deployment) { d.Status.ReadyReplicas = 0 })
		}),
		Entry("a server that only the API server can see is dead", `error round-trip: the API server cannot call the operator.*connection refused`, func() { p.stop() }),
		Entry("a WebhookPolicy that fails closed", `warning policy: unsafe policy: .* labelled pods are refused .* \| .*failurePolicy: Ignore for pods`, func() {
			p.apply(object("WebhookPolicy", "default", "resources: {pods: {failurePolicy: Fail}}"))
		}),
		Entry("a hook that could lock the operator out", `error policy: unsafe policy: .* reaches all pods in kube-system, lictor-system`, func() {
			edit(p, p.validating, false, func(v *validating) {
				v.Webhooks[0].Rules[0].Rule = admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}}
			})
		}),
		Entry("protection that ends with the operator", `warning enforcement: no admission policy protects labelled pods, .* \| .*enforcement: Webhook`, func() {
			p.apply(object("WebhookPolicy", "default", "resources: {pods: {enforcement: Webhook}}"))
		}),
		Entry("a missing policy for ACLs", `warning enforcement: .*lictor-acl-deletion is not in force.* \| the leading operator`, func() {
			p.stop()
			Must(p.Kubectl("delete", "validatingadmissionpolicy", webhooks.ACLDeletionPolicy))
		}),
		Entry("a gateway that this policy will guard", `warning enforcement: .*aclRole takes the right to ACLs: default/egress \| .*consulclusters/acl`, func() {
			p.apply(object("TerminatingGateway", "egress", "target: {cluster: none}, aclRole: egress, entry: {}"))
			p.stop()
			Must(p.Kubectl("delete", "validatingadmissionpolicybinding", webhooks.ACLDeletionPolicy))
		}),
		Entry("a missing guard of conversion", `warning enforcement: .*lictor-conversion is not in force for meshes, .* \| the leading operator`, func() {
			p.stop()
			Must(p.Kubectl("delete", "validatingadmissionpolicybinding", "lictor-conversion-meshes"))
		}),
		Entry("old stored versions", `warning stored-versions: .*servicerouters.lictor.dev \(v1alpha1\) \| `, func() {
			p.stop() // or it would migrate them
			edit(p, p.crd, true, func(c *crd) { c.Status.StoredVersions = []string{"v1alpha1", "v1beta1"} })
		}),
		Entry("an unreachable cluster", `error clusters: ConsulCluster dead at http://127.0.0.1:\d+ is unreachable.*connection refused \| `, func() {
			p.apply(clusterManifest("dead", fmt.Sprint("http://127.0.0.1:", Must(testbed.FreePort()))))
		}),
		Entry("an entry that waits", `error entries: stuck: ServiceRouter default/lonely: WaitingForDependency: .*HTTP.* \| apply what`, func() {
			p.apply(object("ServiceRouter", "lonely", "entry: {}"))
		}),
		Entry("a forgotten suspension", `warning entries: perhaps forgotten: ServiceDefaults default/paused: .*until .lictor resume.: an outage \| .*lictor resume`, func() {
			p.apply(object("ServiceDefaults", "paused", "entry: {}"))
			shell{}.lictor("suspend", "service-defaults/paused", "--reason", "an outage", "--kubeconfig", p.Kubeconfig).exits(0)
			DeferCleanup(func() { Must(p.Kubectl("annotate", "servicedefaults", "paused", "lictor.dev/suspended-")) })
		}),
		Entry("a namespace that is shared", `warning operator: namespace lictor-system is shared with Deployment other: .* \| .*a namespace of its own`, func() {
			other := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: "other"}, Spec: p.deployment.Spec}
			Expect(p.Client.Create(ctx, other)).To(Succeed())
			DeferCleanup(func() error { return p.Client.Delete(ctx, other) })
		}),
		Entry("an entry of a former installation", `error entries: stuck: ServiceDefaults default/old: NotOwned: installation lost .* \| .*create configmap lictor-settings --from-literal=LICTOR_OWNER_ID=lost `, func() {
			mark := map[string]string{"lictor.dev/owner": "lost/default/old"}
			_, _, err := p.consul.Client.ConfigEntries().Set(&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: "old", Meta: mark}, nil)
			Expect(err).NotTo(HaveOccurred())
			p.apply(object("ServiceDefaults", "old", "entry: {}"))
		}),
		Entry("consul-k8s's finalizer", `warning entries: .*ServiceDefaults default/dumped: deletion will hang on .*finalizers.consul.hashicorp.com.* \| take it out`, func() {
			p.hold("dumped", "finalizers.consul.hashicorp.com")
		}),
		Entry("an object that hangs on a foreign finalizer", `error entries: stuck: ServiceDefaults default/held: deleted, .*not Lictor's: example.com/hold \| .*kubectl edit`, func() {
			p.hold("held", "example.com/hold")
			Must(p.Kubectl("delete", "servicedefaults", "held", "--wait=false"))
		}),
		Entry("the limits of a deleted Fleet", `warning rights: ConsulCluster default is still under the limits of the deleted Fleet default \| create`, func() {
			Must(p.Apply(object("Fleet", "default", "unlistedServices: PerKind")))
			Must(p.Kubectl("wait", "consulcluster/default", "--for=jsonpath={.status.fleet.name}=default"))
			Must(p.Kubectl("delete", "fleet", "default"))
			DeferCleanup(func() {
				Must(p.Apply(object("Fleet", "default", "")))
				Eventually(p.Kubectl).WithArguments("get", "consulcluster/default", "-o", "jsonpath={.status.fleet}").Should(BeEmpty())
				Must(p.Kubectl("delete", "fleet", "default"))
			})
		}),
		Entry("an entry that is someone else's", `error entries: stuck: ServiceDefaults default/theirs: NotOwned: .* \| .*spec.adopt`, func() {
			_, _, err := p.consul.Client.ConfigEntries().Set(&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: "theirs"}, nil)
			Expect(err).NotTo(HaveOccurred())
			p.apply(object("ServiceDefaults", "theirs", "entry: {protocol: http}"))
		}),
	)

	It("finds what an earlier release admitted and today's defaults treat otherwise, until an admin answers for it", func() {
		const granted = `{name: shop, permissions: [{action: allow, http: {pathPrefix: /v1/}}]}`
		Must(p.Kubectl("create", "namespace", "shop"))
		earlier := strings.Join([]string{
			object("Mesh", "mesh", "entry: {}"),
			object("ServiceDefaults", "api", "entry: {protocol: http}"),
			object("ServiceDefaults", "web", "adopt: IfEqual, entry: {}"),
			object("ServiceResolver", "api, namespace: shop", "entry: {}"),
			object("ServiceIntentions", "api", `entry: {destination: {name: api}, sources: [{name: "*", action: deny}]},
  shareWith: {grants: [{namespaceSelector: {}, sources: [shop], permissions: [{action: allow, http: {pathPrefix: /v1/}}]}]}`),
			object("ServiceIntentions", "guest, namespace: shop",
				"contributeTo: {namespace: default, name: api}, deletionPolicy: Orphan, entry: {destination: {name: api}, sources: ["+granted+"]}"),
		}, "")
		Must(p.Kubectl("patch", "consulcluster", "default", "--type=merge", "-p", "spec: {unlistedServices: PerKind}"))
		// With no hook on entries, nothing notes the user's right.
		hooks := []string{"mutatingwebhookconfiguration/" + webhooks.MutatingConfiguration, "validatingwebhookconfiguration/" + p.validating.Name}
		selectEntries := func(selector string) {
			for _, hook := range hooks {
				Must(p.Kubectl("patch", hook, "--type=json", "-p", `[{"op": "replace", "path": "/webhooks/0/objectSelector", "value": `+selector+`}]`))
			}
		}
		selectEntries(`{"matchLabels": {"none": "none"}}`)
		Eventually(p.Apply).WithArguments(object("ServiceDefaults", "probe", "entry: {protocol: htpp}"), "--dry-run=server", "-o", "yaml").
			ShouldNot(ContainSubstring(v1beta1.AdminRightAnnotation))
		p.apply(earlier)
		Must(p.KubectlWithInput(earlier, "wait", "-f", "-", "--for=condition=Ready"))
		selectEntries("{}")
		Must(p.Kubectl("patch", "consulcluster", "default", "--type=merge", "-p", "spec: {unlistedServices: null}"))

		orphaned := MatchRegexp(`warning rights: ServiceIntentions shop/guest: would be refused today: spec.deletionPolicy`)
		Eventually(p.findings).Should(ConsistOf(
			MatchRegexp(`warning rights: Mesh default/mesh: is mesh-wide .* \| .*admin-right=review.*lictor-mesh-admin`),
			MatchRegexp(`warning rights: ServiceDefaults default/web: asks to adopt`),
			MatchRegexp(`warning rights: ServiceResolver shop/api: keeps its entry, .*claimed it first.* \| list the service`),
			MatchRegexp(`warning rights: ServiceIntentions shop/guest: has its sources denied every request`),
			orphaned))
		Eventually(func() []string {
			Must(p.KubectlWithInput(earlier, "annotate", "--overwrite", "-f", "-", v1beta1.AdminRightAnnotation+"=review"))
			return p.findings()
		}).Should(ConsistOf(orphaned))
	})

	It("has a version beside it, which is the running operator's rather than its packaging's", func() {
		client := "client:   " + names.Version + "\n"
		Expect(shell{}.lictor("version", "--kubeconfig", p.Kubeconfig).exits(0)).To(
			HavePrefix(client + "operator: " + names.Version + "\nimage:    " + p.deployment.Spec.Template.Spec.Containers[0].Image))
		Expect(shell{}.lictor("version", "--client", "--kubeconfig", "/nonexistent").exits(0)).To(Equal(client))
		Expect(shell{}.lictor("version").exits(0)).To(HavePrefix(client + "operator: no cluster is configured"))
		Expect(shell{}.lictor("version", "--kubeconfig", Must(p.NewUser("guest")).Kubeconfig).exits(0)).To(HavePrefix(client + "operator: not known, since you may not"))
	})

	It("says what it may not read, and exits 2 if that is everything", func() {
		guest := Must(p.NewUser("guest"))
		Expect(shell{}.lictor("doctor", "--kubeconfig", guest.Kubeconfig)).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("forbidden"))))
	})
})
