package webhooks_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

func (in *installation) setPhase(object client.Object, phase string) {
	GinkgoHelper()
	Expect(in.Client.Status().Patch(ctx, object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status":{"phase":%q}}`, phase)))).To(Succeed())
}

// withoutRights takes the operator's cluster-wide rights away for a while.
func (in *installation) withoutRights(during func()) {
	GinkgoHelper()
	bindTo := func(user string) {
		binding := &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: "operator"}}
		Expect(in.patch(binding, `[{"op":"replace","path":"/subjects/0/name","value":%q}]`, user)).To(Succeed())
	}
	bindTo("nobody")
	defer bindTo("operator")
	during()
}

func (in *installation) protectionSpecs() {
	const always, cascading = webhooks.ProtectAlways, webhooks.ProtectCascading

	It("refuses with Always, until the command in the refusal has been run", func() {
		objects := []*unstructured.Unstructured{
			namespace("kept", always), foreignCRD("kept", always), pod("default", "kept", always),
			workload("Deployment", "kept", always), workload("ReplicaSet", "kept", always), workload("StatefulSet", "kept", always),
			serviceDefaults("default", "kept", always), webhookPolicy("{}"),
			object("lictor.dev/v1alpha1", "ServiceResolver", "default", "kept", always, `{connectTimeout: 5s}`),
			object("lictor.dev/v1beta1", "Fleet", "", "kept", always, `{}`),
			object("lictor.dev/v1beta1", "ConsulCluster", "", "kept", always, `{address: "http://127.0.0.1:1", allowedNamespaces: {}, suspend: true}`),
		}
		for _, kept := range objects {
			kept.SetLabels(map[string]string{webhooks.ProtectionLabel: always})
			in.create(kept)
			err := in.Client.Delete(ctx, kept)
			Expect(err).To(And(Satisfy(apierrors.IsForbidden),
				refusal(fmt.Sprintf("%s %q is protected from deletion by the label lictor.dev/delete-protection=Always", kept.GetKind(), kept.GetName()))))
			_, command, _ := strings.Cut(err.Error(), ": kubectl ")
			Must(in.Kubectl(strings.Fields(command)...))
			Expect(in.Client.Delete(ctx, kept)).To(Succeed())
		}
	})

	It("registers a hook for every Lictor kind", func() {
		for _, resource := range kinds.Resources() {
			Expect(Must(in.protection()).Webhooks).To(ContainElement(HaveField("Rules", ConsistOf(HaveField("Resources", ConsistOf(resource.Plural))))))
		}
	})

	It("refuses the deletion of a collection, by the object's name", func() {
		in.create(namespace("many", ""), pod("many", "one", always))
		Expect(in.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace("many"))).To(refusal(`Pod "one" is protected`))
	})

	It("lets a terminating pod and a mirror pod go", func() {
		leaving, mirror := pod("default", "leaving", ""), pod("default", "mirror", always)
		mirror.SetAnnotations(map[string]string{corev1.MirrorPodAnnotationKey: "hash"})
		for _, scheduled := range []*unstructured.Unstructured{leaving, mirror} {
			Expect(unstructured.SetNestedField(scheduled.Object, "node", "spec", "nodeName")).To(Succeed())
		}
		in.create(leaving, mirror)
		Expect(in.Client.Delete(ctx, leaving)).To(Succeed())
		Expect(in.label(leaving, always)).To(Succeed())
		Expect(in.Client.Delete(ctx, leaving, client.GracePeriodSeconds(0))).To(Succeed())
		Expect(in.Client.Delete(ctx, mirror, client.GracePeriodSeconds(0))).To(Succeed())
	})

	It("stays out of kube-system and the operator's namespace", func() {
		for _, exempt := range []string{"kube-system", testbed.Namespace} {
			labelled := pod(exempt, "free", always)
			in.create(labelled)
			Expect(in.Client.Delete(ctx, labelled)).To(Succeed())
		}
	})

	It("holds a Cascading workload while it has replicas", func() {
		for _, kind := range []string{"Deployment", "ReplicaSet", "StatefulSet"} {
			held := workload(kind, "held", cascading)
			in.create(held)
			Expect(in.Client.Delete(ctx, held)).To(refusal("while it has replicas (spec.replicas is 2)", "kubectl label"))
			Expect(in.patch(held, `{"spec":{"replicas":0}}`)).To(Succeed())
			Expect(in.Client.Delete(ctx, held)).To(Succeed())
		}
	})

	It("holds a Cascading namespace while it has active pods, bound claims or entries", func() {
		held, running, done := namespace("held", cascading), pod("held", "running", ""), pod("held", "done", "")
		claim := object("v1", "PersistentVolumeClaim", "held", "data", "", `{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`)
		entry := serviceDefaults("held", "held", "")
		in.create(held, done, claim)
		in.setPhase(done, "Succeeded")
		Expect(in.tryDelete(held)()).To(Succeed())

		in.create(running, entry)
		in.setPhase(claim, "Bound")
		Expect(in.tryDelete(held)()).To(refusal("active pods (running) and bound PersistentVolumeClaims (data) and ServiceDefaults objects (held)"))
		in.setPhase(running, "Failed")
		Expect(in.Client.Delete(ctx, claim)).To(Succeed())
		Expect(in.tryDelete(held)()).To(refusal("while it has ServiceDefaults objects (held)."))
		Expect(in.Client.Delete(ctx, entry)).To(Succeed())
		Expect(in.Client.Delete(ctx, held)).To(Succeed())
	})

	It("finds a dependent beyond the first page, and counts the refusal", func() {
		held := namespace("paged", cascading)
		in.create(held)
		var claim *unstructured.Unstructured
		for i := range 101 {
			claim = object("v1", "PersistentVolumeClaim", "paged", fmt.Sprintf("c%03d", i), "", `{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`)
			in.create(claim)
		}
		in.setPhase(claim, "Bound")
		const refusals = `lictor_admission_refusals_total{path="/protect-delete"}`
		before := sample(in.operator, refusals)
		Expect(in.tryDelete(held)()).To(refusal("bound PersistentVolumeClaims (c100)"))
		Expect(sample(in.operator, refusals)).To(BeNumerically(">", before))
	})

	It("holds a Cascading Lictor CRD while it has objects", func() {
		crd := Must(in.crd(kinds.ServiceSplitter.CRDName()))
		Expect(in.label(crd, cascading)).To(Succeed())
		Expect(in.tryDelete(crd)()).To(Succeed())
		splitter := object("lictor.dev/v1beta1", "ServiceSplitter", "default", "split", "", `{entry: {splits: [{weight: 100}]}}`)
		in.create(splitter)
		Expect(in.tryDelete(crd)()).To(refusal("ServiceSplitter objects (default/split)"))
		Expect(in.label(crd, "")).To(Succeed())
	})

	It("holds a Cascading entry while another depends on it", func() {
		defaults := serviceDefaults("default", "routed", cascading)
		in.create(defaults)
		Expect(in.tryDelete(defaults)()).To(Succeed())
		router := object("lictor.dev/v1beta1", "ServiceRouter", "default", "routed", "", `{entry: {routes: [{match: {http: {pathPrefix: /a}}}]}}`)
		in.create(router)
		Eventually(in.tryDelete(defaults)).Should(refusal("while it has dependent entries", "ServiceRouter"))
		Expect(in.Client.Delete(ctx, router)).To(Succeed())
		Eventually(in.tryDelete(defaults)).Should(Succeed())
	})

	It("treats Cascading as Always where it cannot tell", func() {
		for _, unknown := range []*unstructured.Unstructured{pod("default", "unknown", cascading), foreignCRD("unknown", cascading)} {
			in.create(unknown)
			Expect(in.tryDelete(unknown)()).To(refusal("acts as Always here because"))
		}

		By("losing the right to look")
		empty := namespace("empty", cascading)
		in.create(empty)
		Expect(in.tryDelete(empty)()).To(Succeed())
		in.withoutRights(func() {
			Eventually(in.tryDelete(empty)).Should(refusal("acts as Always here because", "cannot be listed"))
		})
		Eventually(in.tryDelete(empty)).Should(Succeed())
	})

	It("refuses a mistyped value on create and on update", func() {
		const want = `metadata.labels[lictor.dev/delete-protection]: Unsupported value: "always": supported values: "Always", "Cascading"`
		for _, typo := range []*unstructured.Unstructured{
			pod("default", "typo", "always"), namespace("typo", "always"), workload("Deployment", "typo", "always"),
			foreignCRD("typo", "always"), serviceDefaults("default", "typo", "always"),
		} {
			Expect(in.tryCreate(typo)()).To(And(Satisfy(apierrors.IsInvalid), refusal(want)))
			typo.SetLabels(nil)
			in.create(typo)
			Expect(in.label(typo, "always")).To(refusal(want))
		}
	})
}
