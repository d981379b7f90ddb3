package release

import (
	"context"
	"fmt"
	"strings"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/image"
	"lictor.dev/lictor/internal/packaging/sign"
)

// Request says what to publish, and where.
type Request struct {
	// Root is the repository; Programs is the folder that scripts/programs.sh filled.
	Root, Programs string
	Registry       packaging.Registry
	// Options' image and replaced version are worked out, not read.
	Options bundle.Options
	// Reviewers are the GitHub users who may approve a submission to the community repositories.
	Reviewers []string
	// Downloads and Signer are read only by Cut. With no Signer, the release is unsigned.
	Downloads download.Options
	Signer    *sign.Signer
}

// Published is what has been pushed. Its images are by digest.
type Published struct {
	Release
	OperatorImage, CatalogImage string
	// Chart is pushed only by Cut.
	Chart string
}

// Publish pushes the operator, its bundle, and a catalog of that bundle and the releases before it.
// It changes no file, and never moves the tags of a release that has been cut.
func Publish(ctx context.Context, r Request) (*Published, error) {
	history, err := LoadHistory(r.Root)
	if err != nil {
		return nil, err
	}
	return publish(ctx, r, history)
}

func publish(ctx context.Context, r Request, history History) (*Published, error) {
	o, version := r.Options, r.Options.Version
	if r.Registry == "" || r.Registry == packaging.ExampleRegistry {
		return nil, fmt.Errorf("registry %q: set REGISTRY to one that you can push to", r.Registry)
	}
	repository := strings.TrimSuffix(r.Registry.Bundle(version), ":v"+version)
	if cut, found := history.Find(version); found && strings.HasPrefix(cut.Image, repository+"@") {
		return nil, fmt.Errorf("%s is already released to %s: set VERSION to a later one", version, r.Registry)
	}
	// A first build, by tag, finds bad options before anything is pushed.
	o.Image = r.Registry.Operator(version)
	if _, _, err := history.Next(r.Root, o); err != nil {
		return nil, err
	}
	builder, err := image.NewBuilder(r.Programs, o.Architectures)
	if err != nil {
		return nil, err
	}

	if o.Image, err = builder.PushOperator(ctx, r.Registry.Operator(version), version); err != nil {
		return nil, err
	}
	next, earlier, err := history.Next(r.Root, o)
	if err != nil {
		return nil, err
	}
	published := &Published{Release: Release{Bundle: next}, OperatorImage: o.Image}
	if published.Image, err = builder.PushBundle(ctx, r.Registry.Bundle(version), next); err != nil {
		return nil, err
	}
	files, err := append(earlier, published.Release).Catalog(r.Registry)
	if err != nil {
		return nil, err
	}
	published.CatalogImage, err = builder.PushCatalog(ctx, r.Registry.Catalog(version), files)
	return published, err
}
