// Package download makes the files of a release that users download: archives of the CLI, a krew manifest, an SBOM,
// the packaged chart and their checksums. The same input gives the same bytes.
package download

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
)

const (
	// Dir is the folder of the repository that gets the files.
	Dir = "dist"
	// ChecksumsFile lists every other file, so its signature vouches for them all.
	ChecksumsFile = "checksums.txt"
	SignatureFile = ChecksumsFile + ".sigstore.json"
	// KrewFile has the plugin's name, as krew requires.
	KrewFile = names.Product + ".yaml"
)

// Options say which files to make, and where users will find them.
type Options struct {
	Version   string
	Platforms []Platform
	// Homepage is the project's. BaseURL has a folder for each release, such as v1.2.3.
	Homepage, BaseURL string
}

// Validate refuses options that would give no archive, or links that krew cannot follow.
func (o Options) Validate() error {
	if len(o.Platforms) == 0 {
		return errors.New("platforms: name at least one, such as linux/amd64")
	}
	link, err := url.Parse(o.BaseURL)
	if err != nil || link.Host == "" || (link.Scheme != "https" && link.Scheme != "http") {
		return fmt.Errorf("download URL %q: must be an http or https URL", o.BaseURL)
	}
	return nil
}

// CLI returns the archives, the krew manifest and the SBOM. It reads the programs that scripts/cli.sh left in the folder
// programs. The SBOM also covers any further programs, which are given by their paths.
func CLI(root, programs string, o Options, further ...string) (packaging.Files, error) {
	license, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		return nil, err
	}
	files := packaging.Files{}
	var paths []string
	for _, platform := range o.Platforms {
		path := filepath.Join(programs, platform.OS+"_"+platform.Arch, platform.program())
		program, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		pack := tarGzip
		if platform.OS == windows {
			pack = zipArchive
		}
		contents := packaging.Files{"LICENSE": license, platform.program(): program}
		files[platform.archive(o.Version)], err = pack(contents, platform.program())
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	files[KrewFile], err = krewManifest(o, files)
	if err != nil {
		return nil, err
	}
	files[sbomFile(o.Version)], err = sbom(o.Version, append(paths, further...))
	return files, err
}

// Checksums lists the files in the format that 'sha256sum --check' reads.
func Checksums(files packaging.Files) []byte {
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = fmt.Appendf(list, "%s  %s\n", checksum(files[name]), name)
	}
	return list
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Write puts the files in Dir. It first removes those of any earlier run, which could otherwise be uploaded with them.
func Write(root string, files packaging.Files) error {
	dir := filepath.Join(root, Dir)
	archives := names.Product + "_*_*_*"
	for _, pattern := range []string{ChecksumsFile, SignatureFile, KrewFile, archives, sbomFile("*"), ChartFile("*")} {
		stale, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil {
			return err
		}
		for _, name := range stale {
			if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return files.Write(dir)
}
