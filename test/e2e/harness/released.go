package harness

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/blang/semver/v4"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/image"
)

// Released is an earlier release, built from its own commit.
type Released struct {
	*bundle.Bundle
	// Root is its checkout, and Image its operator, by digest.
	Root, Image string
}

func releasesFolder() string { return filepath.Join(os.Getenv("E2E_PROGRAMS"), "releases") }

// ReleasedVersions returns the releases that scripts/e2e.sh has built, oldest first.
func ReleasedVersions() []string {
	// There is no such folder where the suite is skipped.
	folders, _ := os.ReadDir(releasesFolder())
	var versions []string
	for _, folder := range folders {
		if folder.Name() != names.Version {
			versions = append(versions, folder.Name())
		}
	}
	slices.SortFunc(versions, func(a, b string) int { return semver.MustParse(a).Compare(semver.MustParse(b)) })
	return versions
}

// Release pushes the operator of one of those releases. That release's own generator writes its bundle.
func (c *Cluster) Release(version string) Released {
	GinkgoHelper()
	root, err := filepath.EvalSymlinks(filepath.Join(releasesFolder(), version))
	Expect(err).NotTo(HaveOccurred())
	r := Released{Root: root}
	tag := c.Registry.Operator(version)
	r.Image = c.pushOnce(tag, func() (string, error) {
		program, err := image.ReadProgram(filepath.Join(root, "bin", names.Operator), runtime.GOARCH)
		if err != nil {
			return "", err
		}
		layer, err := image.Layer(image.Contents{Programs: packaging.Files{names.Operator: program}})
		if err != nil {
			return "", err
		}
		return image.Push(ctx, tag, v1.Config{User: "1001"}, map[string][]v1.Layer{runtime.GOARCH: {layer}})
	})
	out := GinkgoT().TempDir()
	c.Must(filepath.Join(root, "bin", "lictor-package"), "bundle", "--root", root, "--image", r.Image, "--out", out)
	files, err := packaging.ReadFiles(filepath.Join(out, "bundle"))
	Expect(err).NotTo(HaveOccurred())
	r.Bundle, err = bundle.Parse(files)
	Expect(err).NotTo(HaveOccurred())
	return r
}

// PackagedChart returns the chart's archive as 'make dist' writes it, in a folder outside the checkout.
func (c *Cluster) PackagedChart() string {
	GinkgoHelper()
	chart, err := download.PackChart(c.Root, packaging.DefaultOptions(names.Version))
	Expect(err).NotTo(HaveOccurred())
	out, name := GinkgoT().TempDir(), download.ChartFile(names.Version)
	Expect(packaging.Files{name: chart.Archive}.Write(out)).To(Succeed())
	return filepath.Join(out, name)
}
