package harness

import (
	"os/exec"
	"runtime"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/image"
	"lictor.dev/lictor/internal/packaging/release"
)

// OperatorImage pushes the current code as the given version, and returns the image by digest.
// The tag c.Registry.Operator(version) then exists too.
func (c *Cluster) OperatorImage(version string) string {
	GinkgoHelper()
	tag := c.Registry.Operator(version)
	return c.pushOnce(tag, func() (string, error) { return c.builder.PushOperator(ctx, tag, version) })
}

// Bundle builds a release from the current code. Replaces may be empty. The caller may edit the result.
func (c *Cluster) Bundle(version, replaces string, edits ...func(*bundle.Options)) *bundle.Bundle {
	GinkgoHelper()
	options := bundle.DefaultOptions(version)
	options.Image, options.Replaces = c.OperatorImage(version), replaces
	for _, edit := range edits {
		edit(&options)
	}
	built, err := bundle.New(c.Root, options)
	Expect(err).NotTo(HaveOccurred())
	return built
}

// BundleImage pushes a bundle, and returns its image by digest.
func (c *Cluster) BundleImage(b *bundle.Bundle) string {
	GinkgoHelper()
	ref, err := c.builder.PushBundle(ctx, c.Registry.Bundle(b.Version()), b)
	Expect(err).NotTo(HaveOccurred())
	return ref
}

// CatalogImage pushes the bundles, given oldest first, and a catalog of them.
func (c *Cluster) CatalogImage(bundles ...*bundle.Bundle) string {
	GinkgoHelper()
	var history release.History
	for _, b := range bundles {
		history = append(history, release.Release{Bundle: b, Image: c.BundleImage(b)})
	}
	files, err := history.Catalog(c.Registry)
	Expect(err).NotTo(HaveOccurred())
	ref, err := c.builder.PushCatalog(ctx, c.Registry.Catalog(bundles[len(bundles)-1].Version()), files)
	Expect(err).NotTo(HaveOccurred())
	return ref
}

// BusyboxImage returns an image that sleeps as a non-root user, and has sh.
func (c *Cluster) BusyboxImage() string {
	GinkgoHelper()
	return c.pushLayers("pause", "1", v1.Config{Entrypoint: []string{"/bin/sleep", "2147483647"}}, busybox)
}

// ScorecardImage pushes operator-sdk's scorecard tests under the name that the bundle gives, with a tar to unpack it.
func (c *Cluster) ScorecardImage() string {
	GinkgoHelper()
	tests := func() v1.Layer { return programLayer(nil, "scorecard-test") }
	return c.pushLayers("operator-framework/scorecard-test", "v1.42.0", v1.Config{}, busybox, tests)
}

// pushLayers pushes an image of helper programs, and returns its tag.
func (c *Cluster) pushLayers(repository, version string, config v1.Config, layers ...func() v1.Layer) string {
	GinkgoHelper()
	tag := c.Registry.Image(repository, version)
	c.pushOnce(tag, func() (string, error) {
		config.User, config.Env = "1001", []string{"PATH=/bin"}
		var built []v1.Layer
		for _, layer := range layers {
			built = append(built, layer())
		}
		return image.Push(ctx, tag, config, map[string][]v1.Layer{runtime.GOARCH: built})
	})
	return tag
}

func (c *Cluster) pushOnce(tag string, push func() (string, error)) string {
	GinkgoHelper()
	if c.pushed[tag] == "" {
		ref, err := push()
		Expect(err).NotTo(HaveOccurred())
		c.pushed[tag] = ref
	}
	return c.pushed[tag]
}

// programLayer puts programs from PATH into /bin, with links to some of them.
func programLayer(links map[string]string, names ...string) v1.Layer {
	GinkgoHelper()
	contents := image.Contents{Programs: packaging.Files{}, Links: map[string]string{}, Folders: map[string]int64{"tmp": 0o1777}}
	for _, name := range names {
		file, err := exec.LookPath(name)
		Expect(err).NotTo(HaveOccurred())
		contents.Programs["bin/"+name], err = image.ReadProgram(file, runtime.GOARCH)
		Expect(err).NotTo(HaveOccurred())
	}
	for link, target := range links {
		contents.Links["bin/"+link] = target
	}
	layer, err := image.Layer(contents)
	Expect(err).NotTo(HaveOccurred())
	return layer
}

func busybox() v1.Layer {
	GinkgoHelper()
	links := map[string]string{}
	for _, applet := range []string{"sh", "cp", "cat", "gzip", "sleep", "tar"} {
		links[applet] = "busybox"
	}
	return programLayer(links, "busybox")
}
