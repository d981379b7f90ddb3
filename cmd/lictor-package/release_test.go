package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/release"
)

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
	p.Expect(p.output.String()).To(ContainSubstring("this release is not signed"))
	p.Expect(p.downloads()).NotTo(Or(ContainElement(ContainSubstring("0.9.0")), ContainElement(ContainSubstring("sigstore"))))
	p.Expect(p.modules("0.10.0")).To(ContainElements("example.com/lictor", "example.com/lictor-operator", "example.com/opm"))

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

	useTool(t, "helm")
	chart := filepath.Join(t.TempDir(), "lictor-0.10.0.tgz")
	_, err = execute("helm", "pull", "oci://"+p.registry+"/lictor", "--version=0.10.0", "--plain-http", "--destination", filepath.Dir(chart))
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(os.ReadFile(chart)).To(Equal(p.files("dist")["lictor-0.10.0.tgz"]))
	p.Expect(execute("helm", "template", "lictor", chart, "--show-only=templates/operator.yaml")).To(ContainSubstring("image: " + operator))
}

func TestAReleaseIsReproducibleEvenAfterAFailure(t *testing.T) {
	first := newPublisher(t)
	second := first.in(t.TempDir())
	first.Expect(first.cut("1.0.0")).To(Succeed())

	// The chart is pushed last.
	before := second.files(".")
	second.refused.Store(new("/team/lictor/"))
	second.Expect(second.cut("1.0.0")).To(MatchError(ContainSubstring("1.0.0 is not released")))
	second.expectSame(second.files("."), before)
	second.refused.Store(nil)
	second.Expect(second.cut("1.0.0")).To(Succeed())
	// The files hold the three images' digests, and every download.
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
	p.Expect(p.run("check", "--version=1.2.0")).To(MatchError(And(
		ContainSubstring("write `flag tool run --fast is gone`"), HaveSuffix("no section for 1.2.0. Is that the version that you mean?"))))
	p.Expect(p.run("check", "--any-version")).To(MatchError(ContainSubstring("once VERSION is raised")))
}

func TestAReleaseThatWasNeverPushedIsReplacedButNotListed(t *testing.T) {
	p := newPublisher(t)
	p.Expect(p.cut("1.0.0")).To(Succeed())
	p.Expect(os.Remove(filepath.Join(p.root, "releases/1.0.0/image"))).To(Succeed())
	p.Expect(p.run("catalog")).To(MatchError(ContainSubstring("by digest")))
	p.Expect(packaging.Files{"releases/1.0.0/commit": []byte("abcdef\n")}.Write(p.root, "dist")).To(Succeed())

	p.Expect(p.cut("1.1.0", "--reviewers=one,two")).To(Succeed())
	catalog := string(p.pull(p.registry+"/lictor-catalog:v1.1.0", "amd64")["configs/lictor/catalog.yaml"])
	p.Expect(catalog).To(ContainSubstring("entries:\n- name: lictor.v1.1.0\n  replaces: lictor.v1.0.0\n"))
	// A mirror copies every image that the catalog names, and redirects only those that are named by digest.
	images := regexp.MustCompile(`(?m)^(?:- )?image: (.*)`).FindAllStringSubmatch(catalog, -1)
	p.Expect(images).To(HaveLen(3))
	for _, image := range images {
		p.Expect(image[1]).To(ContainSubstring("@sha256:"))
		p.Expect(crane.Head(image[1])).NotTo(BeNil())
	}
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
	p.Expect(string(p.files("dist/olm-v1")["3-clustercatalog.yaml"])).To(ContainSubstring("ref: " + p.registry + "/lictor-catalog@sha256:"))
	p.Expect(os.RemoveAll(filepath.Join(p.root, "dist"))).To(Succeed())
	p.expectSame(p.files("."), before)
}
