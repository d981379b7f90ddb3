package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/sign"
	"lictor.dev/lictor/test/testbed"
)

// useTool puts a real program on PATH. A proxy on loopback catches, and fails the test on, any call that the program
// makes beyond loopback.
func useTool(t *testing.T, name string) {
	path, err := testbed.Tool(name)
	if err != nil {
		t.Skipf("SKIPPED, since %s is missing: %v", name, err)
	}
	t.Setenv("PATH", filepath.Dir(path)+string(os.PathListSeparator)+os.Getenv("PATH"))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("%s tried to reach %s", name, r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	t.Setenv("HTTP_PROXY", proxy.URL)
	t.Setenv("HTTPS_PROXY", proxy.URL)
	t.Setenv("NO_PROXY", "127.0.0.1")
}

// execute returns what a program printed. So does its error.
func execute(name string, args ...string) (string, error) {
	output, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", name, err, output)
	}
	return string(output), nil
}

// newKey makes a pair of keys with the password in the environment, and returns their paths.
func newKey(t *testing.T) (private, public string) {
	prefix := filepath.Join(t.TempDir(), "a key")
	NewWithT(t).Expect(execute("cosign", "generate-key-pair", "--output-key-prefix", prefix)).Error().NotTo(HaveOccurred())
	return prefix + ".key", prefix + ".pub"
}

func TestASignedReleaseVerifiesOnlyWithItsKey(t *testing.T) {
	p := newPublisher(t)
	useTool(t, "cosign")
	t.Setenv(sign.PasswordVariable, "a password")
	private, public := newKey(t)
	_, another := newKey(t)
	t.Setenv(sign.KeyVariable, private)
	p.Expect(p.cut("1.0.0")).To(Succeed())
	p.Expect(p.output.String()).To(ContainSubstring("Signed the images"))

	verifyImage := func(key, image string) (string, error) {
		return execute("cosign", "verify", "--key", key, "--insecure-ignore-tlog", p.registry+"/"+image)
	}
	for _, image := range []string{"lictor-operator:v1.0.0", "lictor-bundle:v1.0.0", "lictor-catalog:v1.0.0", "lictor:1.0.0"} {
		p.Expect(verifyImage(public, image)).To(ContainSubstring("verified against the specified public key"))
		p.Expect(verifyImage(another, image)).Error().To(MatchError(ContainSubstring("no matching attestations")))
	}
	p.Expect(crane.Copy(p.registry+"/lictor-bundle:v1.0.0", p.registry+"/lictor-operator:v1.0.0")).To(Succeed())
	p.Expect(verifyImage(public, "lictor-operator:v1.0.0")).Error().To(MatchError(ContainSubstring("no signatures found")))

	checksums := filepath.Join(p.root, "dist", "checksums.txt")
	verifyChecksums := func(key string) (string, error) {
		return execute("cosign", "verify-blob", "--key", key, "--insecure-ignore-tlog", "--bundle", checksums+".sigstore.json", checksums)
	}
	p.Expect(verifyChecksums(public)).To(ContainSubstring("Verified OK"))
	p.Expect(verifyChecksums(another)).Error().To(MatchError(ContainSubstring("failed to verify signature")))
	p.Expect(packaging.Files{"dist/checksums.txt": p.files("dist")["checksums.txt"][1:]}.Write(p.root)).To(Succeed())
	p.Expect(verifyChecksums(public)).Error().To(MatchError(ContainSubstring("failed to verify signature")))
}

func TestAKeyThatCannotSignStopsTheRelease(t *testing.T) {
	p := newPublisher(t)
	useTool(t, "cosign")
	t.Setenv(sign.PasswordVariable, "right")
	private, public := newKey(t)
	contents, err := os.ReadFile(private)
	p.Expect(err).NotTo(HaveOccurred())
	before := p.files(".")

	for _, c := range []struct{ key, password, want string }{
		{private, "wrong", "decryption failed"},
		{private, "", "decryption failed"},
		{private + ".missing", "right", "no such file"},
		{public, "right", "unsupported pem type"},
		{"", "right", "COSIGN_PASSWORD is set but COSIGN_KEY is not"},
		{string(contents), "right", "COSIGN_KEY holds the key itself"},
	} {
		t.Setenv(sign.KeyVariable, c.key)
		t.Setenv(sign.PasswordVariable, c.password)
		p.Expect(p.cut("1.0.0")).To(MatchError(And(ContainSubstring(c.want), Not(ContainSubstring("BEGIN")))))
	}
	p.Expect(p.requests.Load()).To(BeZero())
	p.expectSame(p.files("."), before)
}

func TestHelmPullsAChartThatNamesTheReleasedImage(t *testing.T) {
	p := newPublisher(t)
	useTool(t, "helm")
	p.Expect(p.cut("1.0.0")).To(Succeed())

	pulled := filepath.Join(t.TempDir(), "lictor-1.0.0.tgz")
	_, err := execute("helm", "pull", "oci://"+p.registry+"/lictor", "--version=1.0.0", "--plain-http", "--destination", filepath.Dir(pulled))
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(os.ReadFile(pulled)).To(Equal(p.files("dist")["lictor-1.0.0.tgz"]))

	digest, err := crane.Digest(p.registry + "/lictor-operator:v1.0.0")
	p.Expect(err).NotTo(HaveOccurred())
	p.Expect(execute("helm", "template", "lictor", pulled, "--show-only=templates/operator.yaml")).
		To(ContainSubstring("image: " + p.registry + "/lictor-operator@" + digest))
}
