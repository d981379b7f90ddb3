// Package dist tests the files of 'make dist' as a user meets them: outside the checkout, with ordinary tools.
package dist

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/test/testbed"
)

// version is not the checkout's, to show that it is stamped on everything.
const version = "9.8.7"

const manifest = `apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata: {name: web, namespace: shop}
spec:
  entry: {protocol: %s}
`

// user runs programs in a folder.
type user struct {
	*WithT
	dir string
	env []string
}

// try returns what a program printed, and its exit code.
func (u user) try(program string, args ...string) (string, int) {
	command := exec.Command(program, args...)
	command.Dir = u.dir
	command.Env = append(os.Environ(), u.env...)
	output, err := command.CombinedOutput()
	u.Expect(command.ProcessState).NotTo(BeNil(), "%s: %v", program, err)
	return string(output), command.ProcessState.ExitCode()
}

func (u user) run(program string, args ...string) string {
	output, code := u.try(program, args...)
	u.Expect(code).To(BeZero(), "%s %v: %s", program, args, output)
	return output
}

func (u user) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	u.Expect(err).NotTo(HaveOccurred())
	return data
}

func (u user) tool(name string) string {
	path, err := testbed.Tool(name)
	u.Expect(err).NotTo(HaveOccurred())
	return path
}

// makeDist runs the steps of 'make dist' for this machine's platform, and returns the folder with the files.
// It leaves out -trimpath, which would compile every package again, and it writes nothing to the checkout.
func makeDist(t *testing.T) string {
	publisher := user{WithT: NewWithT(t), dir: t.TempDir(), env: []string{"VERSION=" + version}}
	for _, name := range []string{"config", "LICENSE"} {
		publisher.Expect(os.Symlink(filepath.Join(testbed.Root(), name), filepath.Join(publisher.dir, name))).To(Succeed())
	}
	packager, err := testbed.Build("lictor-package")
	publisher.Expect(err).NotTo(HaveOccurred())
	platform := runtime.GOOS + "/" + runtime.GOARCH
	publisher.run(filepath.Join(testbed.Root(), "scripts", "cli.sh"), "dist/programs", platform)
	publisher.run(packager, "dist", "--version", version, "--platforms", platform)
	return filepath.Join(publisher.dir, "dist")
}

func TestDownloads(t *testing.T) {
	downloads := makeDist(t)
	archive := fmt.Sprintf("lictor_%s_%s_%s.tar.gz", version, runtime.GOOS, runtime.GOARCH)
	chart := "lictor-" + version + ".tgz"
	sbom := "lictor_" + version + ".cdx.json"

	t.Run("the checksums cover every file", func(t *testing.T) {
		u := user{WithT: NewWithT(t), dir: downloads}
		checked := strings.Split(strings.TrimSpace(u.run("sha256sum", "--check", "checksums.txt")), "\n")
		u.Expect(checked).To(ConsistOf(archive+": OK", chart+": OK", sbom+": OK", "lictor.yaml: OK"))
	})

	t.Run("the archive's CLI validates", func(t *testing.T) {
		u := user{WithT: NewWithT(t), dir: t.TempDir(), env: []string{"KUBECONFIG=" + os.DevNull}}
		u.run("tar", "-xzf", filepath.Join(downloads, archive))
		u.Expect(string(u.read("LICENSE"))).To(ContainSubstring("Apache License"))
		u.Expect(u.run("./lictor", "version", "--client")).To(Equal("client:   " + version + "\n"))

		files := packaging.Files{"good.yaml": fmt.Appendf(nil, manifest, "http"), "bad.yaml": fmt.Appendf(nil, manifest, "htp")}
		u.Expect(files.Write(u.dir)).To(Succeed())
		u.run("./lictor", "validate", "-f", "good.yaml")
		output, code := u.try("./lictor", "validate", "-f", "bad.yaml")
		u.Expect(output).To(ContainSubstring("spec.entry.protocol"))
		u.Expect(code).To(Equal(1))

		u.Expect(string(user{WithT: u.WithT, dir: downloads}.read(sbom))).To(And(
			ContainSubstring("%x", sha256.Sum256(u.read("lictor"))), ContainSubstring("pkg:golang/github.com/hashicorp/consul/api@v1.")))
	})

	t.Run("the krew manifest leads to a kubectl plugin", func(t *testing.T) {
		u := user{WithT: NewWithT(t), dir: downloads}
		var plugin struct {
			Metadata struct{ Name string }
			Spec     struct {
				Version   string
				Platforms []struct {
					Selector         struct{ MatchLabels map[string]string }
					URI, SHA256, Bin string
				}
			}
		}
		u.Expect(yaml.Unmarshal(u.read("lictor.yaml"), &plugin)).To(Succeed())
		u.Expect(plugin.Spec.Version).To(Equal("v" + version))
		u.Expect(plugin.Spec.Platforms).To(HaveLen(1))
		platform := plugin.Spec.Platforms[0]
		u.Expect(platform.Selector.MatchLabels).To(Equal(map[string]string{"os": runtime.GOOS, "arch": runtime.GOARCH}))
		u.Expect(platform.URI).To(HaveSuffix("/v" + version + "/" + archive))
		u.Expect(platform.SHA256).To(Equal(fmt.Sprintf("%x", sha256.Sum256(u.read(archive)))))

		// These steps stand in for krew's.
		u.dir = t.TempDir()
		u.run("tar", "-xzf", filepath.Join(downloads, archive))
		u.Expect(os.Symlink(platform.Bin, filepath.Join(u.dir, "kubectl-"+plugin.Metadata.Name))).To(Succeed())
		u.env = []string{"PATH=" + u.dir}
		kubectl := u.tool("kubectl")
		u.Expect(u.run(kubectl, "lictor", "version", "--client")).To(ContainSubstring(version))
		u.Expect(u.run(kubectl, "lictor", "--help")).To(ContainSubstring("kubectl lictor [command]"))
	})

	t.Run("the chart is the folder's", func(t *testing.T) {
		u := user{WithT: NewWithT(t), dir: downloads}
		helm := u.tool("helm")
		u.run(helm, "lint", "--strict", chart)
		render := func(chart string) []string {
			return strings.Split(u.run(helm, "template", "lictor", chart, "--namespace=lictor-system", "--set=prometheusRule.enabled=true"), "\n")
		}
		packaged := render(chart)
		folder := render(filepath.Join(testbed.Root(), "config", "chart"))
		u.Expect(packaged).To(ContainElement(HaveSuffix("/lictor-operator:v" + version)))
		u.Expect(packaged).To(HaveLen(len(folder)))
		for i, line := range packaged {
			if line != folder[i] {
				u.Expect(strings.ReplaceAll(line, version, names.Version)).To(Equal(folder[i]), "line %d", i+1)
			}
		}
	})
}
