package download

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"slices"
	"time"

	"lictor.dev/lictor/internal/packaging"
)

// modified dates every file in an archive, to keep it reproducible. A zip file can hold no date before 1980.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func modeOf(name string, programs []string) fs.FileMode {
	if slices.Contains(programs, name) {
		return 0o755
	}
	return 0o644
}

// tarGzip packs the files, of which those named as programs are executable.
func tarGzip(files packaging.Files, programs ...string) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: name, Mode: int64(modeOf(name, programs)), Size: int64(len(files[name])), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(files[name]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// zipArchive is tarGzip for Windows.
func zipArchive(files packaging.Files, programs ...string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
		header.SetMode(modeOf(name, programs))
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}
