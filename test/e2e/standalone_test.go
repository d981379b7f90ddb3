package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/internal/packaging/kustomize"
	"lictor.dev/lictor/internal/packaging/standalone"
	"lictor.dev/lictor/test/e2e/harness"
	"lictor.dev/lictor/webhooks"
)

func ownCertificate(lictor *harness.Installation) func() string {
	return func() string {
		var secret corev1.Secret
		Expect(client.IgnoreNotFound(cluster.Client.Get(ctx, lictor.Key(standalone.CertSecretName), &secret))).To(Succeed())
		return string(secret.Data[corev1.TLSCertKey])
	}
}

// timeRestore removes a caBundle, and returns how long after that write the operator's next one was seen.
func timeRestore(object client.Object, list client.ObjectList, path string) time.Duration {
	GinkgoHelper()
	Expect(cluster.Client.Patch(ctx, object, client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op":"remove","path":%q}]`, path)))).To(Succeed())
	wiped := time.Now()
	changes, err := cluster.Client.Watch(ctx, list, client.MatchingFields{"metadata.name": object.GetName()},
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: object.GetResourceVersion()}})
	Expect(err).NotTo(HaveOccurred())
	defer changes.Stop()
	Eventually(changes.ResultChan()).WithPolling(time.Millisecond).Should(Receive(And(
		HaveField("Type", watch.Modified), HaveField("Object", Satisfy(hasEveryCA)))))
	return time.Since(wiped).Round(time.Millisecond)
}

func hasEveryCA(object client.Object) bool {
	text, err := packaging.YAML(object)
	return err == nil && strings.Count(string(text), " caBundle: ") == strings.Count(string(text), " clientConfig:")
}

var _ = Describe("The Helm chart", Ordered, Label("helm"), func() {
	const version, port, certDir = "0.0.1", 10250, "/etc/lictor/tls"
	var (
		lictor  *harness.Installation
		consul  *harness.Consul
		guarded *corev1.Pod
		mesh    string
	)
	deploy := func(values ...string) {
		GinkgoHelper()
		repository, digest, _ := strings.Cut(cluster.OperatorImage(version), "@")
		values = append([]string{
			"image.repository=" + repository, "image.digest=" + digest, "webhook.certDir=" + certDir, fmt.Sprint("webhook.port=", port),
			"webhookConfiguration.failurePolicy.pods=Fail", `podLabels.lictor\.dev/delete-protection=Always`,
		}, values...)
		cluster.Must("helm", "upgrade", "--install", "lictor", helm.Dir, "--namespace", lictor.Namespace, "--reset-values",
			"--wait", "--timeout", harness.Timeout.String(), "--set", strings.Join(values, ","))
		lictor.AwaitPods()
	}

	BeforeAll(func() {
		DeferCleanup(cluster.Reset)
		consul, lictor = cluster.StartConsul(), cluster.In(cluster.Namespace("lictor-e2e-helm"))
		cluster.Must("kubectl", "label", "namespace", lictor.Namespace, "pod-security.kubernetes.io/enforce=restricted")
		guarded = guardedPod("lictor-e2e-helm-mesh")
		mesh = guarded.Namespace
	})

	It("installs with its port and folder changed, and no cert-manager", func() {
		deploy()
		consul.Register()
		expectWorking(consul, mesh, "helm")
		applySamples(mesh)
		Eventually(tryDelete(guarded)).Should(beProtected)
		Expect(podSettings()).To(failWith(admissionv1.Fail))
	})

	It("gets no complaint from 'lictor doctor' but about Fail on pods", func() {
		Eventually(diagnosis).Should(And(
			ContainElement(ContainSubstring("changes to labelled pods are refused")), Not(ContainElement(MatchRegexp(`^(error|skip)`)))))
	})

	It("comes back from the loss of every pod, with Fail and its own pods labelled", func() {
		certificate := ownCertificate(lictor)()
		lictor.DeletePods()
		Eventually(tryDelete(guarded)).Should(beProtected)
		Expect(ownCertificate(lictor)()).To(Equal(certificate))
		expectMoved(lictor, port, certDir)
	})

	It("restores a wiped caBundle", func() {
		const hook, conversion = "/webhooks/0/clientConfig/caBundle", "/spec/conversion/webhook/clientConfig/caBundle"
		named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
		var report string
		for range 3 {
			report += fmt.Sprintf("validating %s, protection %s, mutating %s, CRD %s\n",
				timeRestore(&admissionv1.ValidatingWebhookConfiguration{ObjectMeta: named(webhooks.ValidatingConfiguration)}, &admissionv1.ValidatingWebhookConfigurationList{}, hook),
				timeRestore(&admissionv1.ValidatingWebhookConfiguration{ObjectMeta: named(webhooks.ProtectionConfiguration)}, &admissionv1.ValidatingWebhookConfigurationList{}, hook),
				timeRestore(&admissionv1.MutatingWebhookConfiguration{ObjectMeta: named(webhooks.MutatingConfiguration)}, &admissionv1.MutatingWebhookConfigurationList{}, hook),
				timeRestore(&apiextensionsv1.CustomResourceDefinition{ObjectMeta: named(kinds.ServiceDefaults.CRDName())}, &apiextensionsv1.CustomResourceDefinitionList{}, conversion))
		}
		AddReportEntry("caBundle restored after", report)
		Eventually(probeOnce).WithArguments(guarded).Should(Succeed())
	})

	It("upgrades to another port, keeping its certificate and writing nothing to Consul", func() {
		certificate, writes, probe := ownCertificate(lictor)(), consul.Writes(), startProbe(guarded)
		deploy("webhook.port=9444", "webhook.certificate.validity=2m")
		Expect(probe.stop("helm upgrade")).NotTo(ContainElement(MatchError(ContainSubstring("x509"))))
		expectMoved(lictor, 9444, certDir)
		Expect(ownCertificate(lictor)()).To(Equal(certificate))
		Expect(consul.Writes()).To(Equal(writes))
	})

	It("renews its certificate under traffic, with no failed request", func() {
		// The replacement lasts the two minutes that the upgrade has set.
		certificate := ownCertificate(lictor)()
		cluster.Must("kubectl", "delete", "secret", standalone.CertSecretName, "--namespace", lictor.Namespace)
		Eventually(ownCertificate(lictor)).ShouldNot(Or(BeEmpty(), Equal(certificate)))
		certificate = ownCertificate(lictor)()
		expiry := certs.ParseBundle([]byte(certificate))[0].NotAfter
		Eventually(probeOnce).WithArguments(guarded).MustPassRepeatedly(10).Should(Succeed())

		probe := startProbe(guarded)
		Eventually(ownCertificate(lictor)).ShouldNot(Equal(certificate))
		// Dropping the expired CA changes every registration, so the API server has to connect afresh.
		Eventually(time.Now).Should(BeTemporally(">", expiry.Add(5*time.Second)))
		Expect(probe.stop("a renewal")).To(BeEmpty())
	})

	It("takes failurePolicy.pods=Ignore to the live configuration", func() {
		deploy("webhookConfiguration.failurePolicy.pods=Ignore")
		Eventually(podSettings).Should(failWith(admissionv1.Ignore))
	})

	It("keeps the CRDs and the mesh at an uninstall, leaves no webhook, and can be installed again", func() {
		before, writes := declared(mesh), consul.Writes()
		uninstall := func() {
			cluster.Must("helm", "uninstall", "lictor", "--namespace", lictor.Namespace, "--timeout", harness.Timeout.String())
		}
		uninstall()
		Eventually(lictor.Pods).Should(BeEmpty())
		Eventually(cluster.WebhookConfigurations).Should(BeEmpty())
		Expect(entryCRDs()).To(HaveEach(HaveField("Spec.Conversion.Strategy", apiextensionsv1.NoneConverter)))
		Eventually(admissionPolicies).Should(ConsistOf(webhooks.ConversionGuard()))
		expectV1alpha1Refused(mesh)
		Expect(cluster.Must("kubectl", "get", "clusterroles,clusterrolebindings", "--output=name")).NotTo(ContainSubstring("lictor-release-crds"))
		Expect(declared(mesh)).To(Equal(before))

		deploy()
		Eventually(probeOnce).WithArguments(guarded).Should(Succeed())
		Consistently(consul.Writes, 5*time.Second).Should(Equal(writes))
		uninstall()
	})
})

var _ = It("The Helm chart connects Consul at its first install, without waiting, and enforces protection with no pod", Label("helm", "production"), func() {
	DeferCleanup(cluster.Reset)
	consul, lictor := cluster.StartConsul(), cluster.In(cluster.Namespace("lictor-e2e-production"))
	cluster.Must("kubectl", "label", "namespace", lictor.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	cluster.Must("kubectl", "create", "secret", "generic", "token", "--namespace", lictor.Namespace, "--from-literal=token=anonymous")
	repository, digest, _ := strings.Cut(cluster.OperatorImage("0.0.1"), "@")
	deploy := func(ring string) {
		GinkgoHelper()
		values := fmt.Sprintf(`{image: {repository: %q, digest: %q}, networkPolicy: {enabled: true},
			consulCluster: {enabled: true, labels: {ring: %s}, spec: {address: %q, allowedNamespaces: {}, tokenSecretRef: {name: token}, allowTokenOverHTTP: true}},
			extraEnv: [{name: LICTOR_OWNER_ID, value: production}], extraVolumes: [{name: ca, emptyDir: {}}], extraVolumeMounts: [{name: ca, mountPath: %q}],
			topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule}]}`,
			repository, digest, ring, consul.Address(), packaging.InjectedCADir)
		Expect(cluster.Run(values, "helm", "upgrade", "--install", "lictor", helm.Dir, "--namespace", lictor.Namespace, "--values=-")).Error().NotTo(HaveOccurred())
	}
	identity := func() string {
		return cluster.Must("kubectl", "get", "consulcluster", "default", "--output=jsonpath={.metadata.uid} {.metadata.labels.ring}")
	}
	deploy("canary")
	guarded := guardedPod("lictor-e2e-production-mesh")
	expectWorking(consul, guarded.Namespace, "production")
	Expect(consul.Dump()).To(HaveEach(ContainSubstring(`"production/`)))
	before := identity()
	deploy("main")
	Expect(identity()).To(Equal(strings.Replace(before, "canary", "main", 1)))

	lictor.Scale(0)
	Expect(tryDelete(guarded)()).To(beProtected)
	cluster.Must("helm", "uninstall", "lictor", "--namespace", lictor.Namespace)
	Eventually(tryDelete(guarded)).Should(Succeed())
	Expect(consul.Dump()).To(HaveLen(2))
})

var _ = Describe("The kustomize base", Label("kustomize"), func() {
	It("installs through an overlay, in another namespace", func() {
		DeferCleanup(cluster.Reset)
		consul, lictor := cluster.StartConsul(), cluster.In(cluster.Namespace("lictor-e2e-kustomize"))
		overlay := GinkgoT().TempDir()
		base, err := filepath.Rel(overlay, filepath.Join(cluster.Root, kustomize.Dir))
		Expect(err).NotTo(HaveOccurred())
		repository, digest, _ := strings.Cut(cluster.OperatorImage("0.0.1"), "@")
		Expect(packaging.Files{"kustomization.yaml": fmt.Appendf(nil,
			"{resources: [%q], namespace: %s, images: [{name: %s/%s, newName: %q, digest: %q}]}",
			base, lictor.Namespace, packaging.ExampleRegistry, names.Operator, repository, digest)}.Write(overlay)).To(Succeed())

		cluster.Must("kubectl", "apply", "--kustomize", overlay)
		lictor.AwaitPods()
		consul.Register()
		guarded := guardedPod("lictor-e2e-kustomize-mesh")
		expectWorking(consul, guarded.Namespace, "kustomize")

		By("applying it again")
		probe := startProbe(guarded)
		cluster.Must("kubectl", "apply", "--kustomize", overlay)
		Expect(probe.stop("a second kubectl apply")).To(BeEmpty())
	})
})
