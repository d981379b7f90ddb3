package migration_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/migration"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

func TestMigration(t *testing.T) {
	SetDefaultEventuallyTimeout(2 * time.Minute)
	SetDefaultEventuallyPollingInterval(200 * time.Millisecond)
	RunSuite(t, "Migration")
}

// frozen refuses to update one object, which stalls a migration part of the way.
const frozen = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: frozen}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [lictor.dev], apiVersions: ["*"], resources: [servicedefaults], resourceNames: [s-7], operations: [UPDATE]}
  validations: [{expression: "false", message: this object is frozen}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: frozen}
spec: {policyName: frozen, validationActions: [Deny]}
`

var _ = Describe("Objects stored in v1alpha1", Ordered, func() {
	// More than one page.
	const objects = 120
	var (
		ctx      = context.Background()
		k        *testbed.Kubernetes
		operator *testbed.Operator
		crd      = &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: kinds.ServiceDefaults.CRDName()}}
	)
	object := func(i int) *v1beta1.ServiceDefaults {
		return &v1beta1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: fmt.Sprintf("s-%d", i)}}
	}
	patchCRD := func(operations string) {
		GinkgoHelper()
		Expect(k.Client.Patch(ctx, crd, client.RawPatch(types.JSONPatchType, []byte(operations)))).To(Succeed())
	}
	storedVersions := func() ([]string, error) {
		err := k.Client.Get(ctx, client.ObjectKeyFromObject(crd), crd)
		return crd.Status.StoredVersions, err
	}
	pending := func() []*apiextensionsv1.CustomResourceDefinition {
		GinkgoHelper()
		crds, err := migration.Pending(ctx, k.Client)
		Expect(err).NotTo(HaveOccurred())
		return crds
	}

	BeforeAll(func() {
		var err error
		k, err = testbed.StartKubernetes(testbed.KubernetesOptions{NoCRDs: true})
		DeferCleanup(k.Close)
		Expect(err).NotTo(HaveOccurred())
		crds, err := packaging.LoadCRDs(filepath.Join(testbed.Root(), packaging.CRDDir))
		Expect(err).NotTo(HaveOccurred())
		for _, old := range crds {
			if old.Name == crd.Name {
				old.Spec.Versions[0].Storage, old.Spec.Versions[1].Storage = true, false
				old.Spec.Conversion = k.Endpoint().Conversion()
				Expect(k.CreateCRDs([]*apiextensionsv1.CustomResourceDefinition{old})).To(Succeed())
			}
		}
		Expect(k.InstallCRDs()).To(Succeed())
		operator, err = testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true})
		Expect(err).NotTo(HaveOccurred())

		for i := range objects {
			entry := object(i)
			entry.Spec.Entry = &v1beta1.ServiceDefaultsEntry{Protocol: "http", MaxInboundConnections: int64(i + 1)}
			entry.Spec.DeletionPolicy = v1beta1.DeletionOrphan
			Eventually(func() error { return k.Client.Create(ctx, entry) }).Should(Succeed())
		}
		// Once its status is written, only the migration has a reason to store an object again.
		Eventually(func() ([]v1beta1.ServiceDefaults, error) {
			var list v1beta1.ServiceDefaultsList
			err := k.Client.List(ctx, &list)
			return list.Items, err
		}).Should(HaveEach(HaveField("Status.Conditions", Not(BeEmpty()))))
		Expect(k.Apply(frozen)).Error().NotTo(HaveOccurred())
	})

	It("are left alone while the CRD stores another version than ours", func() {
		Expect(storedVersions()).To(ConsistOf("v1alpha1"))
		Expect(pending()).To(BeEmpty())
	})

	It("are not rewritten while conversion is off", func() {
		operator.Stop()
		patchCRD(`[{"op":"replace","path":"/spec/versions/0/storage","value":false},{"op":"replace","path":"/spec/versions/1/storage","value":true}]`)
		crds := pending()
		Expect(crds).To(HaveLen(1))
		crds[0].Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
		Expect(migration.Migrate(ctx, k.Client, crds)).To(MatchError("servicedefaults.lictor.dev: its conversion webhook is off"))
	})

	It("keep their version listed while one cannot be rewritten, which is named", func() {
		Expect(operator.Start()).To(Succeed())
		Eventually(operator.Logs).Should(MatchRegexp(`1 objects cannot be rewritten, the first being default/s-7: .*frozen`))
		Expect(storedVersions()).To(ConsistOf("v1alpha1", "v1beta1"))
	})

	It("are migrated after a crash, and lose no concurrent edit", func() {
		operator.Kill()
		Expect(k.KubectlWithInput(frozen, "delete", "--filename=-")).Error().NotTo(HaveOccurred())
		Expect(operator.Start()).To(Succeed())

		// The other objects must be rewritten by the migration alone.
		const edited = 5
		edits := 0
		Eventually(func() ([]string, error) {
			edits++
			for i := range edited {
				patch := fmt.Appendf(nil, `{"spec":{"entry":{"localConnectTimeoutMs":%d}}}`, edits)
				if err := k.Client.Patch(ctx, object(i), client.RawPatch(types.MergePatchType, patch)); err != nil {
					return nil, err
				}
			}
			return storedVersions()
		}).Should(ConsistOf("v1beta1"))

		By("dropping v1alpha1, after which an object still stored in it could not be read")
		operator.Stop()
		patchCRD(`[{"op":"remove","path":"/spec/versions/0"},{"op":"replace","path":"/spec/conversion","value":{"strategy":"None"}}]`)
		Expect(k.RestartAPIServer()).To(Succeed())
		for i := range objects {
			entry := object(i)
			Eventually(func() error { return k.Client.Get(ctx, client.ObjectKeyFromObject(entry), entry) }).Should(Succeed())
			want := &v1beta1.ServiceDefaultsEntry{Protocol: "http", MaxInboundConnections: int64(i + 1)}
			if i < edited {
				want.LocalConnectTimeoutMs = int64(edits)
			}
			Expect(entry.Spec.Entry).To(Equal(want))
			Expect(entry.Spec.DeletionPolicy).To(Equal(v1beta1.DeletionOrphan))
		}
	})
})
