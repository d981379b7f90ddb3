package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/test/e2e/harness"
)

// firstRelease has only config entries, and its Applications have neither health checks nor a history.
const firstRelease = "0.1.0"

var _ = Describe("An upgrade", Label("released"), func() {
	versions := harness.ReleasedVersions()
	for i, from := range versions {
		if from != cmp.Or(os.Getenv("FROM"), from) {
			continue
		}

		It("from "+from+" by Subscription, through each release, loses and writes nothing", func() {
			DeferCleanup(cluster.Reset)
			stored := newEstate()
			var bundles []*bundle.Bundle
			for _, version := range versions[i:] {
				bundles = append(bundles, cluster.Release(version).Bundle)
			}
			bundles = append(bundles, cluster.Bundle(names.Version, versions[len(versions)-1]))
			lictor := cluster.Subscribe("lictor-e2e-released", bundles[0])
			checkUpgrade(stored, from, lictor.Namespace, func() {
				for _, next := range bundles[1:] {
					lictor.MoveToCatalogOf(next)
				}
			})
		})

		It("from "+from+" to the packaged chart, with the old values, loses and writes nothing", Label("helm", "smoke"), func() {
			DeferCleanup(cluster.Reset)
			stored, old := newEstate(), cluster.Release(from)
			lictor := cluster.In(cluster.Namespace("lictor-e2e-released-helm"))
			deploy := func(chart, image string, args ...string) {
				repository, digest, _ := strings.Cut(image, "@")
				cluster.Must("helm", append([]string{
					"upgrade", "--install", "lictor", chart, "--namespace", lictor.Namespace, "--wait", "--timeout", harness.Timeout.String(),
					"--set", "image.repository=" + repository + ",image.digest=" + digest,
				}, args...)...)
				lictor.AwaitPods()
			}
			deploy(filepath.Join(old.Root, helm.Dir), old.Image)
			chart, image := cluster.PackagedChart(), cluster.OperatorImage(names.Version)
			checkUpgrade(stored, from, lictor.Namespace, func() { deploy(chart, image, "--reuse-values") })
		})
	}
})

// checkUpgrade stores every kind that the running release has, starts rollouts, and upgrades under traffic.
func checkUpgrade(stored *estate, from, operatorNamespace string, upgrade func()) {
	GinkgoHelper()
	operatorVersion := func() string { return cluster.Must("lictor", "version") }
	stored.store()
	entries := stored.entries()
	cluster.Namespace(rolloutNamespace)
	timed := stored.startRollout("timed", false)
	var gated *rollout
	var others *otherKinds
	if from != firstRelease {
		gated = stored.startRollout("gated", true)
		others = storeOtherKinds(operatorNamespace)
		stored.settle()
		others.remember()
	}
	Expect(operatorVersion()).To(ContainSubstring("operator: " + from))
	specs, writes := stored.specs(), stored.consuls[1].Writes()

	underTraffic(stored.consuls[0], "from-release", func() {
		upgrade()
		Eventually(protection).Should(HaveField("Labels", HaveKeyWithValue(names.VersionLabel, names.Version)))
	})
	Expect(operatorVersion()).To(ContainSubstring("operator: " + names.Version))
	stored.settle()
	stored.expectEntries(entries)
	Expect(stored.consuls[1].Writes()).To(Equal(writes))
	Expect(stored.specs()).To(Equal(specs))
	timed.finish("promote", v1beta1.ReasonSynced, "grpc")
	if from != firstRelease {
		gated.finish("abort", v1beta1.ReasonRolledBack, "http")
		others.expectUnchangedAndDelete()
	}

	By("following the doctor's advice on what was stored without a check of the admin right")
	Eventually(diagnosis).Should(ContainElement(ContainSubstring("is not known to be an admin")))
	cluster.Must("kubectl", "annotate", "lictor", "--all", "--all-namespaces", "--overwrite", "lictor.dev/admin-right=review")
	Eventually(diagnosis).Should(HaveEach(Or(ContainSubstring("Unsupported"), ContainSubstring("upgrade Consul"))))
	stored.editAndDelete()
}
