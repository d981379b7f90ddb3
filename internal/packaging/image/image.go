// Package image builds and pushes container images without a container engine.
// An image's digest depends on its contents alone: there is no base image and no timestamp.
package image

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"lictor.dev/lictor/internal/packaging"
)

// Contents is what one layer holds. Paths are relative to the root, and parent folders are implied.
type Contents struct {
	Files    packaging.Files
	Programs packaging.Files
	// Links maps a symbolic link to its target.
	Links map[string]string
	// Folders gives the mode of folders that must exist even when empty.
	Folders map[string]int64
}

// Layer packs the contents, owned by root and readable by all.
func Layer(c Contents) (v1.Layer, error) {
	headers := map[string]tar.Header{}
	add := func(name string, header tar.Header) {
		headers[name] = header
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			headers[dir+"/"] = tar.Header{Typeflag: tar.TypeDir, Mode: 0o755}
		}
	}
	data := packaging.Files{}
	for mode, files := range map[int64]packaging.Files{0o644: c.Files, 0o755: c.Programs} {
		for name, content := range files {
			add(name, tar.Header{Typeflag: tar.TypeReg, Mode: mode, Size: int64(len(content))})
			data[name] = content
		}
	}
	for name, target := range c.Links {
		add(name, tar.Header{Typeflag: tar.TypeSymlink, Mode: 0o777, Linkname: target})
	}
	for name, mode := range c.Folders {
		headers[name+"/"] = tar.Header{Typeflag: tar.TypeDir, Mode: mode}
	}

	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		header := headers[name]
		header.Name = name
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(data[name]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(packed.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer))
}

func newIndex(config v1.Config, layers map[string][]v1.Layer) (v1.ImageIndex, error) {
	index := mutate.IndexMediaType(empty.Index, types.OCIImageIndex)
	for _, arch := range slices.Sorted(maps.Keys(layers)) {
		base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
		img, err := mutate.ConfigFile(base, &v1.ConfigFile{OS: "linux", Architecture: arch, Config: config, RootFS: v1.RootFS{Type: "layers"}})
		if err != nil {
			return nil, err
		}
		if img, err = mutate.AppendLayers(img, layers[arch]...); err != nil {
			return nil, err
		}
		platform := &v1.Platform{OS: "linux", Architecture: arch}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: img, Descriptor: v1.Descriptor{Platform: platform}})
	}
	return index, nil
}

// Push uploads a Linux image for each architecture in layers, with the credentials of 'docker login'.
// It returns the reference, by digest, of their index.
func Push(ctx context.Context, tag string, config v1.Config, layers map[string][]v1.Layer) (string, error) {
	ref, err := name.NewTag(tag, name.StrictValidation)
	if err != nil {
		return "", fmt.Errorf("image %q: %w", tag, err)
	}
	index, err := newIndex(config, layers)
	if err != nil {
		return "", err
	}
	digest, err := index.Digest()
	if err != nil {
		return "", err
	}
	if err := remote.WriteIndex(ref, index, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return "", fmt.Errorf("pushing %s: %w", tag, err)
	}
	return ref.Context().Digest(digest.String()).String(), nil
}
