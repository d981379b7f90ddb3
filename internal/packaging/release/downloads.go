package release

import (
	"context"
	"path/filepath"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/image"
)

// packCLI returns the downloads that do not depend on what is pushed. Their SBOM covers the images' programs too.
func packCLI(r Request) (packaging.Files, error) {
	var inImages []string
	for _, arch := range r.Options.Architectures {
		for _, name := range image.Programs {
			inImages = append(inImages, filepath.Join(r.Programs, arch, name))
		}
	}
	return download.CLI(r.Root, r.Programs, r.Downloads, inImages...)
}

// pushChartAndSign pushes a chart that names the published operator, and signs the release if there is a key.
// It adds the chart, the checksums and their signature to the downloads.
func pushChartAndSign(ctx context.Context, r Request, published *Published, downloads packaging.Files) error {
	o := r.Options.Options
	o.Image = published.OperatorImage
	chart, err := download.PackChart(r.Root, o)
	if err != nil {
		return err
	}
	// Helm takes a chart's version as its tag, with no leading v.
	published.Chart, err = image.PushChart(ctx, r.Registry.Image(names.Product, o.Version), chart.Metadata, chart.Archive)
	if err != nil {
		return err
	}
	downloads[download.ChartFile(o.Version)] = chart.Archive
	downloads[download.ChecksumsFile] = download.Checksums(downloads)
	if r.Signer == nil {
		return nil
	}

	err = r.Signer.Images(ctx, published.OperatorImage, published.Image, published.CatalogImage, published.Chart)
	if err != nil {
		return err
	}
	downloads[download.SignatureFile], err = r.Signer.File(ctx, downloads[download.ChecksumsFile])
	return err
}
