package harness

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/image"
	"lictor.dev/lictor/internal/packaging/release"
)

// Released is the release that an upgrade starts from, built from its own commit.
type Released struct {
	*bundle.Bundle
	// Root is its checkout, and Image its operator, by digest.
	Root, Image string
}

// LastRelease pushes the operator of the release that scripts/e2e.sh has built: the last, unless FROM names another.
// That release's own generator writes its bundle.
func (c *Cluster) LastRelease() Released {
	GinkgoHelper()
	r := Released{Root: filepath.Join(os.Getenv("E2E_PROGRAMS"), "released")}
	text, err := os.ReadFile(filepath.Join(r.Root, release.VersionFile))
	Expect(err).NotTo(HaveOccurred())
	version, programs := strings.TrimSpace(string(text)), filepath.Join(r.Root, "bin")
	tag := c.Registry.Operator(version)
	r.Image = c.pushOnce(tag, func() (string, error) {
		builder, err := image.NewBuilder(programs, []string{runtime.GOARCH})
		if err != nil {
			return "", err
		}
		return builder.PushOperator(ctx, tag, version)
	})
	out := GinkgoT().TempDir()
	c.Must(filepath.Join(programs, "lictor-package"), "bundle", "--root", r.Root, "--image", r.Image, "--out", out)
	files, err := packaging.ReadFiles(filepath.Join(out, "bundle"))
	Expect(err).NotTo(HaveOccurred())
	r.Bundle, err = bundle.Parse(files)
	Expect(err).NotTo(HaveOccurred())
	return r
}
