// Package release publishes versions of Lictor, and keeps the record of those that have been cut.
package release

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/catalog"
)

const (
	// VersionFile holds the version of the working bundle.
	VersionFile = "VERSION"
	// historyDir has a folder for each release: its bundle, its Surface, and imageFile with the bundle image's digest.
	// One whose images were never pushed has commitFile instead, with the commit that builds it.
	historyDir = "releases"
	imageFile  = "image"
	commitFile = "commit"
)

// Release is a bundle and the image that holds it. One that was never pushed has a Commit instead.
type Release struct {
	*bundle.Bundle
	Image, Commit string
	Surface       Surface
}

// History is the releases that have been cut, oldest first.
type History []Release

// LoadHistory reads the releases of the repository at root.
func LoadHistory(root string) (History, error) {
	folders, err := os.ReadDir(filepath.Join(root, historyDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var history History
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		release, err := loadRelease(filepath.Join(root, historyDir, folder.Name()))
		if err != nil {
			return nil, fmt.Errorf("%s/%s: %w", historyDir, folder.Name(), err)
		}
		history = append(history, release)
	}
	slices.SortFunc(history, func(a, b Release) int { return a.semver().Compare(b.semver()) })
	return history, nil
}

func loadRelease(dir string) (Release, error) {
	files, err := packaging.ReadFiles(dir)
	if err != nil {
		return Release{}, err
	}
	parsed, err := bundle.Parse(files)
	if err != nil {
		return Release{}, err
	}
	r := Release{Bundle: parsed, Image: strings.TrimSpace(string(files[imageFile])), Commit: strings.TrimSpace(string(files[commitFile]))}
	if !strings.Contains(r.Image, "@sha256:") && (r.Image != "" || r.Commit == "") {
		return Release{}, fmt.Errorf("the file %q must hold the bundle's image, by digest, or else %q the commit", imageFile, commitFile)
	}
	r.Surface, err = parseSurface(files)
	return r, err
}

func (r Release) semver() semver.Version { return r.CSV.Spec.Version.Version }

// Find returns the release of a version, if it has been cut.
func (h History) Find(version string) (Release, bool) {
	if i := slices.IndexFunc(h, func(r Release) bool { return r.Version() == version }); i >= 0 {
		return h[i], true
	}
	return Release{}, false
}

// Next builds a bundle that replaces the last release below its version. It also returns the releases up to that one.
func (h History) Next(root string, o bundle.Options) (*bundle.Bundle, History, error) {
	version, err := packaging.ParseVersion(o.Version)
	if err != nil {
		return nil, nil, err
	}
	earlier := slices.DeleteFunc(slices.Clone(h), func(r Release) bool { return r.semver().GE(version) })
	if len(earlier) > 0 {
		o.Replaces = earlier[len(earlier)-1].Version()
	}
	next, err := bundle.New(root, o)
	return next, earlier, err
}

// Catalog renders the catalog of these releases. A working bundle, which has no image, is named by its tag.
//
// The catalog begins after the last release that was never pushed, since one missing image stops a mirror of the whole.
// Its first bundle still replaces that release, so whoever built and runs that one can upgrade.
func (h History) Catalog(registry packaging.Registry) (packaging.Files, error) {
	var entries []catalog.Entry
	for _, release := range h {
		if release.Image == "" && release.Commit != "" {
			entries = nil
			continue
		}
		entries = append(entries, catalog.Entry{CSV: release.CSV, Image: cmp.Or(release.Image, registry.Bundle(release.Version()))})
	}
	return catalog.Files(entries)
}
