package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/e2e/harness"
)

var _ = Describe("operator-sdk", Ordered, ContinueOnFailure, Label("sdk"), func() {
	const first, second = "0.0.1", "0.0.2"
	var (
		lictor *harness.Installation
		consul *harness.Consul
	)
	run := func(command, version, replaces string, flags ...string) {
		GinkgoHelper()
		image := cluster.BundleImage(cluster.Bundle(version, replaces))
		cluster.Must("operator-sdk", append([]string{
			"run", command, image, "--namespace", lictor.Namespace, "--timeout", harness.Timeout.String(),
		}, flags...)...)
		lictor.AwaitVersion(version)
	}

	BeforeAll(func() {
		DeferCleanup(cluster.Reset)
		consul = cluster.StartConsul()
		lictor = cluster.In(cluster.Namespace("lictor-e2e-anywhere"))
		var flags []string
		if cluster.Sealed {
			flags = []string{"--index-image", cluster.IndexImage()}
		}
		run("bundle", first, "", flags...)
		consul.Register()
	})

	It("runs the bundle in any namespace", Label("scenario-11"), func() {
		expectOLMConversion(lictor)
		expectWorking(consul, cluster.Namespace("lictor-e2e-sdk"), "sdk")
	})

	It("upgrades it under traffic", Label("scenario-2"), func() {
		ca := lictor.CA()
		underTraffic(consul, "sdk-upgrade", func() { run("bundle-upgrade", second, first) })
		Expect(lictor.CA()).To(Equal(ca))
		expectOLMConversion(lictor)
	})

	It("cleans up, CRDs and all, and leaves the mesh in Consul", Label("cleanup"), func() {
		applySamples(cluster.Namespace("lictor-e2e-mesh"))
		writes := consul.Writes()
		cluster.Must("operator-sdk", "cleanup", "lictor", "--namespace", lictor.Namespace, "--timeout", harness.Timeout.String())
		Eventually(cluster.CRDs).Should(BeEmpty())
		Expect(consul.Entries(kinds.ServiceDefaults)).To(HaveKey("lictor-sample-web"))
		Expect(consul.Writes()).To(Equal(writes))
	})
})
