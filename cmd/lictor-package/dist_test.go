package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cdx "github.com/CycloneDX/cyclonedx-go"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
)

func (p publisher) dist(args ...string) error {
	return p.run(append([]string{"dist", "--programs", filepath.Join(p.root, "programs")}, args...)...)
}

// downloads lists the files that are directly in dist/.
func (p publisher) downloads() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(p.files("dist"))), func(name string) bool { return strings.Contains(name, "/") })
}

// modules lists the libraries in a version's SBOM.
func (p publisher) modules(version string) []string {
	var bom cdx.BOM
	p.Expect(json.Unmarshal(p.files("dist")["lictor_"+version+".cdx.json"], &bom)).To(Succeed())
	var modules []string
	for _, component := range *bom.Components {
		if component.Type == cdx.ComponentTypeLibrary {
			modules = append(modules, component.Name)
		}
	}
	return modules
}

func TestDistWritesEveryPlatformAndPushesNothing(t *testing.T) {
	p := newPublisher(t)
	p.Expect(p.dist("--source-url=https://example.org/mesh/lictor/")).To(Succeed())
	p.Expect(p.requests.Load()).To(BeZero())
	p.Expect(p.downloads()).To(ConsistOf(
		"lictor_0.1.0_linux_amd64.tar.gz", "lictor_0.1.0_linux_arm64.tar.gz", "lictor_0.1.0_darwin_amd64.tar.gz", "lictor_0.1.0_darwin_arm64.tar.gz",
		"lictor_0.1.0_windows_amd64.zip", "lictor-0.1.0.tgz", "lictor_0.1.0.cdx.json", "lictor.yaml", "checksums.txt"))
	p.Expect(p.modules("0.1.0")).To(ConsistOf("example.com/lictor", "example.com/lictor.exe", "stdlib"))
	p.Expect(string(p.files("dist")["lictor.yaml"])).To(And(
		ContainSubstring("uri: https://example.org/mesh/lictor/releases/download/v0.1.0/lictor_0.1.0_windows_amd64.zip\n"),
		ContainSubstring("bin: lictor.exe\n")))

	packed := p.files("dist")["lictor_0.1.0_windows_amd64.zip"]
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(fs.ReadFile(archive, "lictor.exe")).To(Equal(p.files("programs")["windows_amd64/lictor.exe"]))
	p.Expect(fs.ReadFile(archive, "LICENSE")).To(BeEquivalentTo("the license\n"))
}

func TestDistReplacesOnlyItsOwnFiles(t *testing.T) {
	p := newPublisher(t)
	p.Expect(p.dist()).To(Succeed())
	p.Expect(packaging.Files{"dist/notes.txt": nil, "dist/checksums.txt.sigstore.json": nil}.Write(p.root)).To(Succeed())
	p.Expect(p.dist()).To(MatchError(ContainSubstring("holds the signed files of release 0.1.0")))

	p.Expect(p.dist("--version=0.2.0-rc.1", "--platforms=linux/arm64,linux/arm64", "--download-url=https://example.org/files")).To(Succeed())
	p.Expect(p.downloads()).To(ConsistOf(
		"lictor_0.2.0-rc.1_linux_arm64.tar.gz", "lictor-0.2.0-rc.1.tgz", "lictor_0.2.0-rc.1.cdx.json", "lictor.yaml", "checksums.txt", "notes.txt"))
	p.Expect(strings.Count(string(p.files("dist")["lictor.yaml"]), "uri: https://example.org/files/v0.2.0-rc.1/")).To(Equal(1))
}

func TestDistRefusesWrongSettings(t *testing.T) {
	p := newPublisher(t)
	for setting, want := range map[string]string{
		"--version=v1.0.0":           `version "v1.0.0": must be like 1.2.3`,
		"--platforms=macos/arm64":    `platform "macos/arm64": must be one of`,
		"--platforms=":               "platforms: name at least one",
		"--download-url=example.org": `download URL "example.org"`,
	} {
		p.Expect(p.dist("--dry-run", setting)).To(MatchError(ContainSubstring(want)))
	}
	p.Expect(p.dist("--dry-run")).To(Succeed())
	p.Expect(filepath.Join(p.root, "dist")).NotTo(BeADirectory())
}
