package e2e

import (
	"os"
	"runtime"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/catalog"
	"lictor.dev/lictor/internal/packaging/release"
	"lictor.dev/lictor/test/e2e/harness"
	. "lictor.dev/lictor/test/suite"
)

var _ = It("A release installs by Subscription from a mirror, with its own registry stopped", Label("disconnected"), func() {
	if !cluster.Sealed {
		Skip("it configures the node's container runtime, so it needs the sealed cluster")
	}
	DeferCleanup(cluster.Reset)
	consul := cluster.StartConsul()
	stopUpstream := harness.StartUpstream()
	options := bundle.DefaultOptions(names.Version)
	options.Architectures = []string{runtime.GOARCH}
	published := Must(release.Publish(ctx, release.Request{
		Root: cluster.Root, Programs: os.Getenv("E2E_PROGRAMS"), Registry: harness.Upstream, Options: options,
	}))
	Expect(published.CSV.Annotations).To(HaveKeyWithValue("features.operators.openshift.io/disconnected", "true"))

	mirrored := cluster.Mirror(published.CatalogImage)
	stopUpstream()
	Expect(harness.ReachUpstream()).NotTo(Succeed())

	lictor := cluster.SubscribeTo(catalog.NewInstall("lictor-e2e-disconnected", mirrored), names.Version)
	Expect(lictor.Pods()).To(HaveEach(HaveField("Spec.Containers", HaveEach(HaveField("Image", published.OperatorImage)))))
	consul.Register()
	expectWorking(consul, cluster.Namespace("lictor-e2e-mirrored"), "mirrored")
})
