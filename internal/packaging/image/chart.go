package image

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// The media types by which Helm knows a chart in a registry.
const (
	chartMetadataType = "application/vnd.cncf.helm.config.v1+json"
	chartArchiveType  = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

// PushChart uploads a packaged chart and its metadata, and returns the reference by digest.
// Unlike 'helm push' it adds no date, so the digest can be reproduced.
func PushChart(ctx context.Context, tag string, metadata, archive []byte) (string, error) {
	ref, err := name.NewTag(tag, name.StrictValidation)
	if err != nil {
		return "", fmt.Errorf("chart %q: %w", tag, err)
	}
	options := []remote.Option{remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)}
	var blobs []v1.Descriptor
	for _, blob := range []v1.Layer{static.NewLayer(metadata, chartMetadataType), static.NewLayer(archive, chartArchiveType)} {
		descriptor, err := partial.Descriptor(blob)
		if err != nil {
			return "", err
		}
		if err := remote.WriteLayer(ref.Context(), blob, options...); err != nil {
			return "", fmt.Errorf("pushing %s: %w", tag, err)
		}
		blobs = append(blobs, *descriptor)
	}

	data, err := json.Marshal(v1.Manifest{SchemaVersion: 2, MediaType: types.OCIManifestSchema1, Config: blobs[0], Layers: blobs[1:]})
	if err != nil {
		return "", err
	}
	digest, err := partial.Digest(ociManifest(data))
	if err != nil {
		return "", err
	}
	if err := remote.Put(ref, ociManifest(data), options...); err != nil {
		return "", fmt.Errorf("pushing %s: %w", tag, err)
	}
	return ref.Context().Digest(digest.String()).String(), nil
}

// ociManifest is an encoded manifest, in the form that remote.Put takes.
type ociManifest []byte

func (m ociManifest) RawManifest() ([]byte, error) { return m, nil }

func (ociManifest) MediaType() (types.MediaType, error) { return types.OCIManifestSchema1, nil }
