package packaging

import (
	"fmt"
	"strings"

	"github.com/blang/semver/v4"
	"github.com/google/go-containerregistry/pkg/name"

	"lictor.dev/lictor/internal/kube/names"
)

// Registry is a registry host with an optional path, under which Lictor's three images live.
type Registry string

// Operator returns the operator image's tag for a version.
func (r Registry) Operator(version string) string { return r.Image(names.Operator, "v"+version) }

// Bundle returns the bundle image's tag for a version.
func (r Registry) Bundle(version string) string { return r.Image(names.Product+"-bundle", "v"+version) }

// Catalog returns the catalog image's tag for a version.
func (r Registry) Catalog(version string) string {
	return r.Image(names.Product+"-catalog", "v"+version)
}

// Image returns the reference of any image in the registry.
func (r Registry) Image(repository, tag string) string {
	return strings.TrimSuffix(string(r), "/") + "/" + repository + ":" + tag
}

// ParseVersion accepts the semantic versions that can also be part of an image tag and of an object's name.
func ParseVersion(version string) (semver.Version, error) {
	parsed, err := semver.Parse(version)
	if err != nil || len(parsed.Build) > 0 || version != strings.ToLower(version) {
		return parsed, fmt.Errorf("version %q: must be like 1.2.3 or 1.2.3-rc.1, in lower case, with no leading v and no +build", version)
	}
	return parsed, nil
}

// checkImage is strict, so that a reference with no host does not silently mean a public registry.
func checkImage(image string) error {
	if _, err := name.ParseReference(image, name.StrictValidation); err != nil {
		return fmt.Errorf("image %q: must name a registry host, a repository, and a tag or a digest", image)
	}
	return nil
}
