package sync_test

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"net/http/httptest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// deleteCRDs deletes CRDs, and puts them back after the spec. It returns a function that waits until they have gone.
func deleteCRDs(names ...string) (await func()) {
	for _, name := range names {
		Expect(kube.Client.Delete(ctx, &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: name}})).To(Succeed())
	}
	DeferCleanup(reinstall)
	return func() {
		GinkgoHelper()
		for _, name := range names {
			Eventually(func() error {
				return kube.Client.Get(ctx, client.ObjectKey{Name: name}, &apiextensionsv1.CustomResourceDefinition{})
			}).Should(MatchError(apierrors.IsNotFound, "IsNotFound"), name)
		}
	}
}

func reinstall() {
	Expect(kube.InstallCRDs()).To(Succeed())
	restartOperator()
}

var _ = Describe("Deletion", func() {
	const web = "service-defaults/web"

	It("with Orphan completes while Consul is down, and without it waits", func() {
		orphan := defaults("web", "protocol: http", "deletionPolicy: Orphan").create().synced()
		ordinary := defaults("api", "protocol: http").create().synced()
		mesh.Freeze()
		deleteNamespace(ns)
		orphan.gone()
		Expect(ordinary.state()).NotTo(Equal("gone"))
		mesh.Thaw()
		ordinary.gone()
		Expect(mesh.all()).To(ConsistOf(web))
	})

	It("that is already under way when the finalizer is added still removes the entry", func() {
		// This webhook holds the delete after the API server has found no finalizer, until the entry is written.
		slow := httptest.NewTLSServer(&admission.Webhook{Handler: admission.HandlerFunc(func(_ context.Context, request admission.Request) admission.Response {
			defer GinkgoRecover()
			if *request.DryRun {
				return admission.Denied("registered")
			}
			operator.Thaw()
			Eventually(mesh.entry(web)).ShouldNot(BeNil())
			return admission.Allowed("")
		})})
		DeferCleanup(slow.Close)
		ca := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: slow.Certificate().Raw}))
		Expect(kube.Apply(`---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: slow},
  webhooks: [{name: slow.example.com, sideEffects: None, admissionReviewVersions: [v1], timeoutSeconds: 30,
    clientConfig: {url: "` + slow.URL + `", caBundle: "` + ca + `"},
    rules: [{operations: [DELETE], apiGroups: [lictor.dev], apiVersions: [v1beta1], resources: [servicedefaults]}]}]}`)).Error().NotTo(HaveOccurred())
		DeferCleanup(func() {
			Expect(kube.Kubectl("delete", "validatingwebhookconfiguration", "slow")).Error().NotTo(HaveOccurred())
		})

		o := defaults("web", "protocol: http")
		withoutAdmission(func() {
			operator.Freeze()
			defer operator.Thaw()
			o.create()
			Eventually(func() error { return kube.Client.Delete(ctx, o.DeepCopy(), client.DryRunAll) }).Should(MatchError(ContainSubstring("registered")))
			o.delete()
		})
		o.gone()
		Eventually(mesh.all).Should(BeEmpty())
		Eventually(mesh.proxy.Writes).Should(HaveLen(2))
	})

	It("of a ConsulCluster removes only the entries of the objects that are deleted with it", func() {
		kept, doomed := defaults("web", "protocol: http").create().synced(), defaults("api", "protocol: http").create().synced()
		// The operator then learns of both deletions together, in either order.
		operator.Freeze()
		defaultCluster().delete()
		doomed.delete()
		operator.Thaw()
		doomed.gone()
		kept.reaches(v1beta1.ReasonClusterUnavailable, "does not exist")
		Expect(mesh.all()).To(ConsistOf(web))

		By("nor does a cluster of another name on the same Consul remove them")
		join("renamed", mesh, nil)
		kept.patch("spec: {target: {cluster: renamed}}").synced()
		Expect(mesh.proxy.Writes()).To(HaveLen(3))
	})

	It("of every CRD leaves Consul as it is, and a reinstall picks the entries up without a write", func() {
		team := newNamespace(nil)
		create := func() {
			objects := []object{
				defaults("web", "protocol: http"), router("web", ""),
				intentions("web", "web", []string{"a"}, "shareWith: {namespaceSelector: {}}"),
				intentions("guest", "web", []string{"b"}, "contributeTo: {namespace: "+ns+", name: web}").in(team),
				manifest("Application", "shop", "syncPolicies: [{name: all, entries: [{kind: ServiceDefaults, name: shop, entry: {}}]}]"),
			}
			for _, o := range objects {
				o.create()
			}
			join("default", mesh, nil)
			for _, o := range objects {
				o.synced()
			}
		}
		defaultCluster().delete().gone()
		create()
		written := len(mesh.proxy.Writes())

		By("the Application CRD alone, whose objects are then collected")
		deleteCRDs(kinds.Application.CRDName())()
		Eventually(func() (string, error) { return kube.Kubectl("get", "servicedefaults", "-n", ns, "-o", "name") }).ShouldNot(ContainSubstring("shop"))

		By("the entry CRDs, while the operator is down")
		operator.Kill()
		await := deleteCRDs(kinds.ServiceDefaults.CRDName(), kinds.ServiceRouter.CRDName())
		Expect(kube.InstallCRDs()).To(Succeed())
		Expect(operator.Start()).To(Succeed())
		await()

		By("and while it is up")
		deleteCRDs(kinds.ServiceIntentions.CRDName())()
		last := declare("ServiceResolver", "last", "{}").create().synced()
		written++
		deleteCRDs(kinds.ConsulCluster.CRDName(), kinds.Fleet.CRDName())()
		last.delete().gone()
		Expect(mesh.proxy.Writes()).To(HaveLen(written))

		reinstall()
		create()
		Expect(mesh.proxy.Writes()).To(HaveLen(written))
	})

	// withoutConversion runs a step with the operator down, and the conversion of ServiceDefaults off and unguarded.
	withoutConversion := func(step func()) {
		GinkgoHelper()
		crd := &apiextensionsv1.CustomResourceDefinition{}
		Expect(kube.Client.Get(ctx, client.ObjectKey{Name: kinds.ServiceDefaults.CRDName()}, crd)).To(Succeed())
		convert := func(conversion *apiextensionsv1.CustomResourceConversion) {
			before := crd.DeepCopy()
			crd.Spec.Conversion = conversion
			Expect(kube.Client.Patch(ctx, crd, client.MergeFrom(before))).To(Succeed())
		}
		webhook := crd.Spec.Conversion
		Expect(kube.UnregisterAdmission()).To(Succeed())
		operator.Kill()
		unguardConversion()
		convert(&apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter})
		step()
		convert(webhook)
		Expect(operator.Start()).To(Succeed())
		withoutAdmission(func() {})
	}

	It("in v1alpha1 while conversion is off keeps the object whole, and so its deletion policy", func() {
		o := defaults("web", "protocol: http", "deletionPolicy: Orphan").create().synced()
		withoutConversion(func() {
			Eventually(func() error { return kube.Client.Delete(ctx, o.alpha().DeepCopy()) }).Should(Succeed())
			Expect(o.live("v1beta1").spec()).To(And(HaveKey("entry"), HaveKeyWithValue("deletionPolicy", "Orphan")))
		})
		o.gone()
		Expect(mesh.all()).To(ConsistOf("service-defaults/web"))
	})

	It("of an object without spec.entry neither writes nor deletes", func() {
		o := defaults("web", "protocol: http").create().synced()
		withoutConversion(func() {
			Eventually(o.alpha().tryPatch).WithArguments("spec: {entry: null, protocol: grpc}").Should(Succeed())
		})

		o.reaches(v1beta1.ReasonRejected, "spec.entry")
		By("not even after a trip through v1alpha1")
		Eventually(func() map[string]string { return o.live("v1alpha1").GetAnnotations() }).Should(HaveKey(v1beta1.FieldsAnnotation))
		o.alpha().patch("metadata: {labels: {a: b}}")
		Expect(o.live("v1beta1").spec()).NotTo(HaveKey("entry"))
		o.delete().gone()
		Expect(mesh.proxy.Writes()).To(HaveLen(1))
	})
})
