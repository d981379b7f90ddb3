package harness

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"lictor.dev/lictor/internal/packaging"
)

// Upstream is a second registry in the sealed cluster's network. It stands for one that a disconnected cluster cannot reach.
const Upstream packaging.Registry = "127.0.0.1:5001"

// StartUpstream starts that registry, and returns a function that stops it.
func StartUpstream() (stop func()) {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	config := fmt.Appendf(nil, "{version: 0.1, storage: {filesystem: {rootdirectory: %q}}, http: {addr: %q}}", folder, Upstream)
	Expect(packaging.Files{"config.yaml": config}.Write(folder)).To(Succeed())
	registry := exec.Command("docker-registry", "serve", filepath.Join(folder, "config.yaml"))
	Expect(registry.Start()).To(Succeed())
	stop = func() {
		// Both fail only if it has ended already.
		_ = registry.Process.Kill()
		_ = registry.Wait()
	}
	DeferCleanup(stop)
	Eventually(ReachUpstream).Should(Succeed())
	return stop
}

// ReachUpstream fails unless that registry answers.
func ReachUpstream() error {
	registry, err := name.NewRegistry(string(Upstream))
	if err == nil {
		_, err = remote.Catalog(ctx, registry)
	}
	return err
}

// Mirror copies a catalog from Upstream to the cluster's registry, with the images that it lists and no others,
// as oc-mirror does. It has the node pull Upstream's digests from there, and returns the catalog's copy.
func (c *Cluster) Mirror(catalog string) string {
	GinkgoHelper()
	const folder = "mirror"
	copyImage := func(image string) string {
		By("mirroring " + image)
		from, err := name.NewDigest(image)
		Expect(err).NotTo(HaveOccurred(), "a mirror serves only digests")
		to, err := name.NewDigest(fmt.Sprintf("%s/%s/%s@%s", c.Registry, folder, from.RepositoryStr(), from.DigestStr()))
		Expect(err).NotTo(HaveOccurred())
		found, err := remote.Get(from)
		Expect(err).NotTo(HaveOccurred())
		Expect(remote.Push(to, found)).To(Succeed())
		return to.String()
	}
	for _, image := range relatedImages(catalog) {
		copyImage(image)
	}

	// Without the capability "resolve", the mirror is asked for no tag. That is what an ImageDigestMirrorSet sets up.
	state := os.Getenv("LICTOR_CLUSTER")
	hosts := fmt.Appendf(nil, "[host.\"https://%s/v2/%s\"]\ncapabilities = [\"pull\"]\noverride_path = true\nca = %q\n",
		c.Registry, folder, filepath.Join(state, "ca.crt"))
	Expect(packaging.Files{"hosts.toml": hosts}.Write(filepath.Join(state, "hosts", string(Upstream)))).To(Succeed())
	return copyImage(catalog)
}

// relatedImages returns the images that the bundles of a catalog image list.
func relatedImages(catalog string) (images []string) {
	GinkgoHelper()
	reference, err := name.ParseReference(catalog)
	Expect(err).NotTo(HaveOccurred())
	image, err := remote.Image(reference, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: runtime.GOARCH}))
	Expect(err).NotTo(HaveOccurred())
	contents := mutate.Extract(image)
	defer func() { _ = contents.Close() }()
	files := tar.NewReader(contents)
	for {
		header, err := files.Next()
		Expect(err).NotTo(HaveOccurred(), "the image has no catalog.yaml")
		if strings.HasSuffix(header.Name, "/catalog.yaml") {
			break
		}
	}
	decoder := yaml.NewYAMLToJSONDecoder(files)
	for {
		var document struct{ RelatedImages []olm.RelatedImage }
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return images
		}
		Expect(err).NotTo(HaveOccurred())
		for _, related := range document.RelatedImages {
			images = append(images, related.Image)
		}
	}
}
