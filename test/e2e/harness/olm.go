package harness

import (
	"fmt"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// IndexImage returns the sealed cluster's stand-in for the upstream opm image: an empty catalog, with a shell.
func (c *Cluster) IndexImage() string { return c.Registry.Image("opm", "1") }

// installOLM installs OLM into the sealed cluster, from its own chart and with images made here.
func (c *Cluster) installOLM(chart string) {
	GinkgoHelper()
	installed := func() error { return c.succeeded(client.ObjectKey{Namespace: "olm", Name: "packageserver"}) }
	if installed() == nil {
		return
	}
	By("installing OLM")
	// containerd starts every pod with this image.
	c.BusyboxImage()
	// 'operator-sdk run bundle-upgrade' has this name built in, and needs only a shell from it.
	c.pushLayers("ubi9/ubi", "9.4", v1.Config{}, busybox)
	_, err := c.builder.PushCatalog(ctx, c.IndexImage(), nil, busybox())
	Expect(err).NotTo(HaveOccurred())
	image := c.pushLayers("olm", "1", v1.Config{}, busybox, func() v1.Layer {
		return programLayer(map[string]string{"catalog": "olm-catalog"}, "olm", "olm-catalog", "package-server", "cpb")
	})

	c.Must("kubectl", "apply", "--server-side", "--filename", filepath.Join(chart, "crds"))
	c.Must("kubectl", "wait", "--for=condition=Established", "--timeout=2m", "crd", "--all")
	manifests := c.Must("helm", "template", "olm", chart, "--set", strings.Join([]string{
		"namespace=olm", "catalog_namespace=olm", "package.replicaCount=1",
		// The default adds a public catalog, and one that cannot be reached stalls every subscription.
		"installType=local",
		"olm.image.ref=" + image, "catalog.image.ref=" + image, "package.image.ref=" + image,
		"catalog.opmImageArgs=--opmImage=" + c.IndexImage(),
	}, ","))
	Expect(c.Run(manifests, "kubectl", "apply", "--filename=-")).Error().NotTo(HaveOccurred())
	Eventually(installed).Should(Succeed())
}

func (c *Cluster) succeeded(key client.ObjectKey) error {
	var csv olm.ClusterServiceVersion
	if err := c.Client.Get(ctx, key, &csv); err != nil {
		return err
	}
	if csv.Status.Phase != olm.CSVPhaseSucceeded {
		return fmt.Errorf("%s is %s: %s", key, csv.Status.Phase, csv.Status.Message)
	}
	return nil
}
