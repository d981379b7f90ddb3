package e2e

import (
	"encoding/json"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/test/e2e/harness"
)

var _ = Describe("A subscription", Ordered, ContinueOnFailure, Label("subscription"), func() {
	const version = "0.0.1"
	var (
		lictor *harness.Installation
		consul *harness.Consul
	)

	BeforeAll(func() {
		DeferCleanup(cluster.Reset)
		consul = cluster.StartConsul()
		lictor = cluster.Subscribe(names.SuggestedNamespace, cluster.Bundle(version, ""))
		consul.Register()
	})

	Context("once installed", Label("smoke"), func() {
		It("has Succeeded, with two ready pods under restricted Pod Security", func() {
			var subscription olm.Subscription
			Eventually(func() (olm.SubscriptionStatus, error) {
				err := cluster.Client.Get(ctx, lictor.Key(names.Product), &subscription)
				return subscription.Status, err
			}).Should(And(HaveField("InstalledCSV", bundle.CSVName(version)), HaveField("State", BeEquivalentTo(olm.SubscriptionStateAtLatest))))
			Expect(lictor.Pods()).To(HaveLen(2))
			Expect(cluster.Must("kubectl", "get", "namespace", lictor.Namespace, "--show-labels")).To(ContainSubstring("enforce=restricted"))
		})

		It("converts through OLM's Service and CA, with no cert-manager", Label("scenario-12"), func() {
			expectOLMConversion(lictor)
			for _, crd := range cluster.CRDs() {
				Expect(crd.Annotations).NotTo(HaveKey(ContainSubstring("cert-manager")))
			}
		})

		It("syncs entries written in either version, and refuses bad ones", func() {
			expectWorking(consul, cluster.Namespace("lictor-e2e-smoke"), "smoke")
		})

		It("may read Secrets in its own namespace only", func() {
			allowed := func(verb, namespace string) bool {
				review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
					User:               "system:serviceaccount:" + lictor.Namespace + ":" + names.Operator,
					ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Resource: "secrets", Namespace: namespace},
				}}
				Expect(cluster.Client.Create(ctx, review)).To(Succeed())
				return review.Status.Allowed
			}
			for _, verb := range []string{"get", "list", "watch"} {
				Expect(allowed(verb, lictor.Namespace)).To(BeTrue(), verb)
				Expect(allowed(verb, "default")).To(BeFalse(), verb)
			}
		})

		It("is listed among the packages", func() {
			Eventually(func() (string, error) {
				return cluster.Run("", "kubectl", "get", "packagemanifests", names.Product, "--namespace", lictor.Namespace,
					"--output=jsonpath={.status.defaultChannel} {.status.channels[0].currentCSV} {.status.channels[0].currentCSVDesc.displayName}")
			}).Should(Equal("stable " + bundle.CSVName(version) + " Lictor"))
		})
	})

	It("passes every check of 'lictor doctor'", Label("doctor"), func() {
		Eventually(diagnosis).Should(BeEmpty())
	})

	It("accepts each of its own examples", Label("examples"), func() {
		namespace := cluster.Namespace("lictor-e2e-examples")
		var examples []*unstructured.Unstructured
		Expect(json.Unmarshal([]byte(lictor.CSVs()[0].Annotations["alm-examples"]), &examples)).To(Succeed())
		Expect(examples).To(HaveLen(len(lictor.CSVs()[0].Spec.CustomResourceDefinitions.Owned)))
		strict := client.WithFieldValidation(client.NewNamespacedClient(cluster.Client, namespace), metav1.FieldValidationStrict)
		for _, example := range examples {
			what := example.GetAPIVersion() + " " + example.GetKind()
			// The example's Consul does not exist, and must not replace the real one.
			if example.GetKind() == kinds.ConsulCluster.Name {
				manifest, err := example.MarshalJSON()
				Expect(err).NotTo(HaveOccurred())
				Expect(cluster.Apply(namespace, string(manifest), "--dry-run=server")).Error().NotTo(HaveOccurred(), what)
				continue
			}
			// The operator's index may for a moment still hold the last example's claim on the same name.
			Eventually(func() error { return strict.Create(ctx, example) }, time.Minute).Should(Succeed(), what)
			Expect(cluster.Client.Delete(ctx, example)).To(Succeed(), what)
			cluster.AwaitGone(example)
		}
	})

	Context("when removed", Label("removal"), func() {
		const namespace = "lictor-e2e-mesh"
		var writes int
		web := client.ObjectKey{Namespace: namespace, Name: "lictor-sample-web"}

		BeforeAll(func() {
			applySamples(cluster.Namespace(namespace))
			writes = consul.Writes()
			Expect(writes).To(BeNumerically(">=", len(declared(namespace))), "the count of writes must work")
		})

		It("leaves objects and Consul intact, refuses v1alpha1, and is reinstalled with no write", Label("scenario-6"), func() {
			before := declared(namespace)
			lictor.Uninstall()
			Eventually(entryCRDs).Should(HaveEach(HaveField("Spec.Conversion.Strategy", apiextensionsv1.NoneConverter)))
			Eventually(cluster.WebhookConfigurations).Should(BeEmpty())
			Expect(declared(namespace)).To(Equal(before))

			By("writing v1alpha1 with conversion off")
			expectV1alpha1Refused(namespace)
			output, err := cluster.Apply(namespace, serviceDefaults("v1alpha1", web.Name, "grpc"))
			Expect(err).To(HaveOccurred())
			Expect(output).To(ContainSubstring("conversion is off"))
			Expect(declared(namespace)).To(Equal(before))

			lictor.Install(version)
			expectOLMConversion(lictor)
			Consistently(consul.Writes, 15*time.Second).Should(Equal(writes))
			Expect(consul.Entries(kinds.ServiceDefaults)).To(HaveKeyWithValue(web.Name, HaveField("Protocol", "http")))

			By("applying the objects again")
			applySamples(namespace)
			Expect(declared(namespace)).To(Equal(before))
			Expect(consul.Writes()).To(Equal(writes))
		})

		It("is only described by 'lictor uninstall --dry-run'", func() {
			hooks := len(cluster.WebhookConfigurations())
			Expect(cluster.Must("lictor", "uninstall", "--dry-run")).To(ContainSubstring(bundle.CSVName(version)))
			Expect(lictor.CSVs()).To(ConsistOf(HaveField("DeletionTimestamp", BeNil())))
			Expect(cluster.WebhookConfigurations()).To(HaveLen(hooks))
			var entry v1beta1.ServiceDefaults
			Expect(cluster.Client.Get(ctx, web, &entry)).To(Succeed())
			Expect(entry.Finalizers).To(ContainElement(v1beta1.Finalizer))
		})

		It("lets a namespace go after 'lictor uninstall' with the operator down, and keeps the mesh", func() {
			lictor.Scale(0)
			mesh := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}
			Expect(cluster.Client.Delete(ctx, mesh)).To(Succeed())
			GinkgoWriter.Println(cluster.Must("lictor", "uninstall"))
			cluster.AwaitGone(mesh)
			Expect(lictor.CSVs()).To(BeEmpty())
			Expect(cluster.WebhookConfigurations()).To(BeEmpty())
			expectV1alpha1Refused(metav1.NamespaceDefault)
			Expect(cluster.Must("kubectl", "get", "clusterroles", "--selector=app.kubernetes.io/name="+names.Product, "--output=name")).To(BeEmpty())
			Expect(consul.Writes()).To(Equal(writes))
			Expect(consul.Entries(kinds.ServiceDefaults)).To(HaveKey(web.Name))
		})
	})
})
