// Package sign signs a release with the publisher's key, by running cosign.
package sign

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// KeyVariable holds the path of the private key, or a URI that cosign understands.
	KeyVariable = "COSIGN_KEY"
	// PasswordVariable is read by cosign itself.
	PasswordVariable = "COSIGN_PASSWORD"
)

// withoutSigstore keeps cosign from asking Sigstore for its services, and from writing to its transparency log.
// That log is public and permanent, so it must not learn of a private release by default.
var withoutSigstore = []string{"--use-signing-config=false", "--tlog-upload=false"}

// Signer signs with a key that is known to work.
type Signer struct {
	key string
}

// FromEnvironment returns a signer for the key in KeyVariable, or nil if none is given.
// It makes a trial signature, so that a bad key or password is found before anything is pushed.
func FromEnvironment(ctx context.Context) (*Signer, error) {
	key := os.Getenv(KeyVariable)
	switch {
	case key == "" && os.Getenv(PasswordVariable) != "":
		return nil, fmt.Errorf("%s is set but %s is not: name the key, or unset the password to release unsigned", PasswordVariable, KeyVariable)
	case key == "":
		return nil, nil
	case strings.Contains(key, "PRIVATE KEY"):
		// The errors of cosign would print the key.
		return nil, fmt.Errorf("%s holds the key itself: set it to the key's path, or to env://NAME for a key in the variable NAME", KeyVariable)
	}
	signer := &Signer{key: key}
	if _, err := signer.File(ctx, []byte("trial")); err != nil {
		return nil, fmt.Errorf("cannot sign with %s=%s and the password in %s: %w", KeyVariable, key, PasswordVariable, err)
	}
	return signer, nil
}

// File returns the signature of a file's contents, as a Sigstore bundle.
func (s *Signer) File(ctx context.Context, contents []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "lictor-sign-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "file")
	signature := filepath.Join(dir, "signature")
	if err := os.WriteFile(file, contents, 0o600); err != nil {
		return nil, err
	}
	if err := s.run(ctx, "sign-blob", "--bundle", signature, file); err != nil {
		return nil, err
	}
	return os.ReadFile(signature)
}

// Images signs images and charts, which are named by digest. Each signature goes to the registry, beside its image.
func (s *Signer) Images(ctx context.Context, references ...string) error {
	return s.run(ctx, "sign", references...)
}

func (s *Signer) run(ctx context.Context, subcommand string, args ...string) error {
	command := exec.CommandContext(ctx, "cosign", slices.Concat([]string{subcommand, "--key", s.key}, withoutSigstore, args)...)
	// With no password at all, cosign would try to ask for one.
	command.Env = append(os.Environ(), PasswordVariable+"="+os.Getenv(PasswordVariable))
	output, err := command.CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		// The lines before the reason are notices, and cosign prints the reason twice.
		_, reason, found := bytes.Cut(output, []byte("error during command execution: "))
		if !found {
			reason = output
		}
		return fmt.Errorf("cosign %s: %w: %s", subcommand, err, bytes.TrimSpace(reason))
	}
	return err
}
