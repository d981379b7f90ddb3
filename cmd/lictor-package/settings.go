package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/release"
)

// settings are the flags that every subcommand shares.
type settings struct {
	root      string
	registry  packaging.Registry
	options   bundle.Options
	reviewers []string
	platforms []string
	downloads download.Options
}

func (s *settings) bind(flags *pflag.FlagSet) {
	s.options = bundle.DefaultOptions("")
	o := &s.options
	flags.StringVar(&s.root, "root", ".", "the repository")
	flags.StringVar((*string)(&s.registry), "registry", packaging.ExampleRegistry, "registry host and path of the images")
	flags.StringVar(&o.Version, "version", "", "version to package (default: the one in the file VERSION)")
	flags.StringVar(&o.Image, "image", "", "operator image in generated files (default: the version's tag in the registry)")
	flags.StringSliceVar(&o.Architectures, "architectures", o.Architectures, "architectures of the images")
	flags.Int32Var(&o.WebhookPort, "webhook-port", o.WebhookPort, "port of the webhook server in the pod")
	flags.StringVar(&o.CertDir, "webhook-cert-dir", o.CertDir, "folder of the webhook server's certificate in the pod")
	flags.StringVar((*string)(&o.FailurePolicy), "failure-policy", string(o.FailurePolicy), "Fail or Ignore, for the webhooks on Lictor's own kinds")
	flags.StringVar(&o.Listing.Maintainer, "maintainer", o.Listing.Maintainer, "publisher's name in the listing")
	flags.StringVar(&o.Listing.Email, "maintainer-email", o.Listing.Email, "publisher's address in the listing")
	flags.StringVar(&o.Listing.Repository, "source-url", o.Listing.Repository, "link to the source in the listing")
	flags.StringVar(&o.Listing.Docs, "docs-url", o.Listing.Docs, "link to the manual in the listing")
	flags.StringVar(&s.downloads.BaseURL, "download-url", "", "address of the folders vVERSION that users download from (default: the source's /releases/download)")
	flags.StringSliceVar(&s.platforms, "platforms", download.Platforms, "platforms of the CLI's archives")
	flags.StringSliceVar(&s.reviewers, "reviewers", nil, "GitHub users who may approve a submission to the community repositories")
}

// complete fills in the defaults that depend on other flags.
func (s *settings) complete() error {
	if s.options.Version == "" {
		data, err := os.ReadFile(filepath.Join(s.root, release.VersionFile))
		if err != nil {
			return fmt.Errorf("run from the repository's root, or pass --root: %w", err)
		}
		s.options.Version = strings.TrimSpace(string(data))
	}
	if _, err := packaging.ParseVersion(s.options.Version); err != nil {
		return err
	}
	if s.options.Image == "" {
		s.options.Image = s.registry.Operator(s.options.Version)
	}
	if err := s.options.Validate(); err != nil {
		return err
	}

	platforms, err := download.ParsePlatforms(s.platforms)
	if err != nil {
		return err
	}
	source := s.options.Listing.Repository
	s.downloads = download.Options{
		Version:   s.options.Version,
		Platforms: platforms,
		Homepage:  source,
		BaseURL:   cmp.Or(s.downloads.BaseURL, strings.TrimSuffix(source, "/")+"/releases/download"),
	}
	return s.downloads.Validate()
}
