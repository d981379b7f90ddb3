package main

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/release"
)

// publisher is a copy of the repository's inputs, and a registry on loopback.
type publisher struct {
	*WithT
	root, registry string
	requests       *atomic.Int64
}

func newPublisher(t *testing.T) publisher {
	p := publisher{WithT: NewWithT(t), requests: &atomic.Int64{}}
	handler := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.requests.Add(1)
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.registry = server.Listener.Addr().String() + "/team"
	return p.in(t.TempDir())
}

// in returns a publisher with a fresh checkout, and the same registry. An ELF header stands for each program.
func (p publisher) in(root string) publisher {
	p.root = root
	p.Expect(os.CopyFS(filepath.Join(root, "config"), os.DirFS("../../config"))).To(Succeed())
	files := packaging.Files{release.VersionFile: []byte("0.1.0\n")}
	for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		header, err := binary.Append(nil, binary.LittleEndian, elf.Header64{
			Ident: [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), 1}, Machine: uint16(machine), Version: 1,
		})
		p.Expect(err).NotTo(HaveOccurred())
		for _, name := range []string{"lictor-operator", "opm", "grpc-health-probe"} {
			files["programs/"+arch+"/"+name] = header
		}
	}
	p.Expect(files.Write(root)).To(Succeed())
	return p
}

func (p publisher) run(args ...string) error {
	command := newCommand()
	command.SetOut(io.Discard)
	command.SetArgs(append([]string{"--root", p.root, "--registry", p.registry}, args...))
	return command.Execute()
}

func (p publisher) push(subcommand, version string, args ...string) error {
	return p.run(append([]string{subcommand, "--version", version, "--programs", filepath.Join(p.root, "programs")}, args...)...)
}

func (p publisher) cut(version string, args ...string) error {
	return p.push("release", version, append(args, "--created-at=1700000000")...)
}

func (p publisher) files(dir string) packaging.Files {
	files, err := packaging.ReadFiles(filepath.Join(p.root, dir))
	p.Expect(err).NotTo(HaveOccurred())
	return files
}

// expectSame names the files that differ, where Equal would print them all.
func (p publisher) expectSame(got, want packaging.Files) {
	p.Expect(len(got) == len(want) && len(want) > 0).To(BeTrue(), "%d files, not %d", len(got), len(want))
	for name := range want {
		p.Expect(bytes.Equal(got[name], want[name])).To(BeTrue(), "%s differs", name)
	}
}

// pull returns an image's files for one architecture.
func (p publisher) pull(ref, arch string) packaging.Files {
	img, err := crane.Pull(ref, crane.WithPlatform(&v1.Platform{OS: "linux", Architecture: arch}))
	p.Expect(err).NotTo(HaveOccurred())
	var flattened bytes.Buffer
	p.Expect(crane.Export(img, &flattened)).To(Succeed())
	files := packaging.Files{}
	archive := tar.NewReader(&flattened)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if header.Typeflag == tar.TypeReg {
			files[header.Name], _ = io.ReadAll(archive)
		}
	}
	return files
}

func TestReleasesFormAChainPinnedByDigest(t *testing.T) {
	p := newPublisher(t)
	for _, version := range []string{"0.9.0", "0.10.0"} {
		p.Expect(p.cut(version)).To(Succeed())
	}
	history, err := release.LoadHistory(p.root)
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(history).To(HaveExactElements(HaveField("CSV.Spec.Replaces", ""), HaveField("CSV.Spec.Replaces", "lictor.v0.9.0")))

	last := history[1]
	operator := last.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.Containers[0].Image
	p.Expect(operator).To(HavePrefix(p.registry + "/lictor-operator@sha256:"))
	p.Expect(last.CSV.Spec.RelatedImages).To(ConsistOf(HaveField("Image", operator)))
	p.Expect(last.CSV.Annotations).To(And(HaveKeyWithValue("containerImage", operator), HaveKeyWithValue("createdAt", "2023-11-14T22:13:20Z")))

	catalog := p.files("catalog")
	text := string(catalog["lictor/catalog.yaml"])
	p.Expect(text).To(ContainSubstring("- name: lictor.v0.9.0\n- name: lictor.v0.10.0\n  replaces: lictor.v0.9.0\n"))
	p.Expect(text).To(And(ContainSubstring("\nimage: "+history[0].Image), ContainSubstring("\nimage: "+last.Image), ContainSubstring("- image: "+operator)))
	p.Expect(text).NotTo(ContainSubstring("lictor.v0.1.0"), "a version that was never cut")

	for _, arch := range []string{"amd64", "arm64"} {
		image := p.pull(operator, arch)
		p.Expect(image["lictor-operator"]).To(Equal(p.files("programs")[arch+"/lictor-operator"]))
		p.Expect(strings.Count(string(image["etc/ssl/certs/ca-certificates.crt"]), "BEGIN CERTIFICATE")).To(BeNumerically(">", 50))
		p.expectSame(p.pull(last.Image, arch), p.files(release.HubDir+"/0.10.0"))
		p.Expect(string(p.pull(p.registry+"/lictor-catalog:v0.10.0", arch)["configs/lictor/catalog.yaml"])).To(Equal(text))
	}
	p.Expect(p.files(release.HubDir)).To(HaveKey("ci.yaml"))

	// What a release writes is what 'make verify' will generate.
	after := p.files(".")
	p.Expect(string(after[release.VersionFile])).To(Equal("0.10.0\n"))
	for _, generator := range []string{"bundle", "catalog", "config"} {
		p.Expect(p.run(generator)).To(Succeed())
	}
	p.expectSame(p.files("."), after)
	working, err := bundle.Parse(p.files("bundle"))
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(working.CSV.Spec.Replaces).To(Equal("lictor.v0.9.0"))
}

func TestAReleaseIsReproducible(t *testing.T) {
	first := newPublisher(t)
	second := first.in(t.TempDir())
	first.Expect(first.cut("1.0.0")).To(Succeed())
	first.Expect(second.cut("1.0.0")).To(Succeed())
	// The files hold all three digests.
	first.expectSame(second.files("."), first.files("."))
}

func TestARefusalPushesAndWritesNothing(t *testing.T) {
	p := newPublisher(t)
	p.Expect(p.cut("1.0.0")).To(Succeed())
	const crd = "config/crd/lictor.dev_servicerouters.yaml"
	renamed := bytes.ReplaceAll(p.files(".")[crd], []byte(" pathPrefix:"), []byte(" prefix:"))
	p.Expect(packaging.Files{crd: renamed, "programs/arm64/opm": p.files("programs")["amd64/opm"]}.Write(p.root)).To(Succeed())
	before, requests := p.files("."), p.requests.Load()

	for want, err := range map[string]error{
		"v1beta1: .spec.entry.routes[*].match.http.pathPrefix is gone": p.cut("1.1.0"),
		"1.1.0 cannot replace 1.0.0":                                   p.run("check", "--version=1.1.0"),
		"version 1.0.0: must be above the last release":                p.cut("1.0.0"),
		"version 0.5.0: must be above the last release":                p.cut("0.5.0"),
		"1.0.0 is already released":                                    p.push("images", "1.0.0"),
		"opm is not a program for linux/arm64":                         p.push("images", "1.1.0"),
		`architecture "mips"`:                                          p.push("images", "1.1.0", "--architectures=mips"),
	} {
		p.Expect(err).To(MatchError(ContainSubstring(want)))
	}
	p.Expect(p.requests.Load()).To(Equal(requests))
	p.expectSame(p.files("."), before)
}

func TestTheCheckRefusesWhatUsersWriteAgainst(t *testing.T) {
	p := newPublisher(t)
	programs := func(command, flag, label string) packaging.Files {
		return packaging.Files{
			"cmd/tool/names.txt":   []byte("command tool " + command + "\ncommand tool run\nflag tool run --" + flag + "\n"),
			"cmd/server/names.txt": []byte("metric lictor_things\nmetric lictor_things's label " + label + "\n"),
		}
	}
	files := programs("stop", "fast", "kind")
	p.Expect(files.Write(p.root)).To(Succeed())
	p.Expect(p.cut("1.0.0")).To(Succeed())
	p.Expect(p.run("check", "--any-version")).To(Succeed())

	const schema = "config/chart/values.schema.json"
	files = programs("halt", "quick", "sort")
	files[schema] = bytes.ReplaceAll(p.files("config/chart")["values.schema.json"], []byte(`"certDir"`), []byte(`"dir"`))
	p.Expect(files.Write(p.root)).To(Succeed())
	p.Expect(p.run("check", "--any-version")).To(MatchError(And(
		ContainSubstring("flag tool run --fast is gone"), ContainSubstring("Helm value webhook.certDir is gone"),
		ContainSubstring("metric lictor_things's label kind is gone"), ContainSubstring("command tool stop is gone"))))

	const named = "`flag tool run --fast is gone`, `Helm value webhook.* is gone`, `metric lictor_things's label kind is gone`\n" +
		"`command tool stop is gone`\n"
	p.Expect(packaging.Files{"CHANGELOG.md": []byte("## 1.1.0\n" + named + "## 1.0.0\n" + named)}.Write(p.root)).To(Succeed())
	p.Expect(p.run("check", "--version=1.1.0")).To(Succeed())
	p.Expect(p.run("check", "--version=1.2.0")).To(MatchError(ContainSubstring("write `flag tool run --fast is gone`")))
	p.Expect(p.run("check", "--any-version")).To(MatchError(ContainSubstring("once VERSION is raised")))
}

func TestAReleaseThatWasNeverPushedIsReplacedOnlyInOurCatalog(t *testing.T) {
	p := newPublisher(t)
	p.Expect(p.cut("1.0.0")).To(Succeed())
	p.Expect(os.Remove(filepath.Join(p.root, "releases/1.0.0/image"))).To(Succeed())
	p.Expect(p.run("catalog")).To(MatchError(ContainSubstring("by digest")))
	p.Expect(packaging.Files{"releases/1.0.0/commit": []byte("abcdef\n")}.Write(p.root, "dist")).To(Succeed())

	p.Expect(p.cut("1.1.0", "--reviewers=one,two")).To(Succeed())
	p.Expect(string(p.files("catalog")["lictor/catalog.yaml"])).To(And(
		ContainSubstring("replaces: lictor.v1.0.0"), ContainSubstring("\nimage: "+p.registry+"/lictor-bundle:v1.0.0\n")))
	p.Expect(p.files(release.OpenShiftDir)).To(And(HaveKey("catalog-templates/basic.yaml"), HaveKey("1.1.0/tests/scorecard/config.yaml")))
	p.Expect(p.cut("1.2.0")).To(Succeed())
	for _, dir := range []string{release.HubDir, release.OpenShiftDir} {
		for version, replaces := range map[string]string{"1.1.0": "", "1.2.0": "lictor.v1.1.0"} {
			p.Expect(bundle.Parse(p.files(dir + "/" + version))).To(HaveField("CSV.Spec.Replaces", replaces))
		}
	}
	p.Expect(string(p.files(release.OpenShiftDir)["ci.yaml"])).To(ContainSubstring("reviewers:\n- one\n- two\n"))
	p.Expect(string(p.files(release.OpenShiftDir)["1.2.0/release-config.yaml"])).To(ContainSubstring("replaces: lictor.v1.1.0"))
}

func TestImagesLeavesTheCommittedFilesAlone(t *testing.T) {
	p := newPublisher(t)
	before := p.files(".")
	p.Expect(p.push("images", "0.1.0", "--architectures=amd64")).To(Succeed())
	p.Expect(string(p.files("dist/olm")["2-catalogsource.yaml"])).To(ContainSubstring("image: " + p.registry + "/lictor-catalog@sha256:"))
	p.Expect(os.RemoveAll(filepath.Join(p.root, "dist"))).To(Succeed())
	p.expectSame(p.files("."), before)
}
