package e2e

import (
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/test/e2e/harness"
)

var _ = Describe("An upgrade from the last release", Label("released"), func() {
	var (
		old    harness.Released
		stored *estate
	)
	BeforeEach(func() {
		DeferCleanup(cluster.Reset)
		old, stored = cluster.LastRelease(), newEstate()
		if old.Version() == names.Version {
			Skip("VERSION is still that of the last release")
		}
	})
	operatorVersion := func() string { return cluster.Must("lictor", "version") }
	check := func(name, operatorNamespace string, upgrade func()) {
		GinkgoHelper()
		stored.store()
		// Release 0.1.0 has only config entries.
		var others *otherKinds
		if slices.ContainsFunc(old.CRDs, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == kinds.ACLToken.CRDName() }) {
			others = storeOtherKinds(operatorNamespace)
			stored.settle()
			others.remember()
		}
		Expect(operatorVersion()).To(ContainSubstring("operator: " + old.Version()))
		entries, specs, writes := stored.entries(), stored.specs(), stored.consuls[1].Writes()
		underTraffic(stored.consuls[0], name, func() {
			upgrade()
			Eventually(protection).Should(HaveField("Labels", HaveKeyWithValue(names.VersionLabel, names.Version)))
		})
		Expect(operatorVersion()).To(ContainSubstring("operator: " + names.Version))
		stored.settle()
		stored.expectEntries(entries)
		Expect(stored.consuls[1].Writes()).To(Equal(writes))
		Expect(stored.specs()).To(Equal(specs))
		if others != nil {
			others.expectUnchangedAndDelete()
		}

		By("following the doctor's advice on what was stored without a check of the admin right")
		Eventually(diagnosis).Should(ContainElement(ContainSubstring("is not known to be an admin")))
		cluster.Must("kubectl", "annotate", "lictor", "--all", "--all-namespaces", "--overwrite", "lictor.dev/admin-right=review")
		Eventually(diagnosis).Should(HaveEach(Or(ContainSubstring("Unsupported"), ContainSubstring("upgrade Consul"))))
		stored.editAndDelete()
	}

	It("by Subscription loses and writes nothing", func() {
		lictor := cluster.Subscribe("lictor-e2e-released", old.Bundle, cluster.Bundle(names.Version, old.Version()))
		check("from-release", lictor.Namespace, func() { lictor.UpgradeTo(names.Version) })
	})

	It("by Helm loses and writes nothing, with the old values", Label("helm"), func() {
		lictor := cluster.In(cluster.Namespace("lictor-e2e-released-helm"))
		deploy := func(root, image string, args ...string) {
			repository, digest, _ := strings.Cut(image, "@")
			cluster.Must("helm", append([]string{
				"upgrade", "--install", "lictor", filepath.Join(root, helm.Dir), "--namespace", lictor.Namespace, "--wait", "--timeout", harness.Timeout.String(),
				"--set", "image.repository=" + repository + ",image.digest=" + digest,
			}, args...)...)
			lictor.AwaitPods()
		}
		deploy(old.Root, old.Image)
		check("from-chart", lictor.Namespace, func() { deploy(cluster.Root, cluster.OperatorImage(names.Version), "--reuse-values") })
	})
})
