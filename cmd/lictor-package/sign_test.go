package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/sign"
)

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
