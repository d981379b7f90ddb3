package download

import (
	"maps"
	"path/filepath"

	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
)

// ChartFile is the name that Helm gives a packaged chart.
func ChartFile(version string) string { return names.Product + "-" + version + ".tgz" }

// ChartFiles returns the whole chart for these options: the generated files, and the templates of the repository at root.
func ChartFiles(root string, o packaging.Options) (packaging.Files, error) {
	files, err := helm.Files(filepath.Join(root, packaging.CRDDir), o)
	if err != nil {
		return nil, err
	}
	templates, err := packaging.ReadFiles(filepath.Join(root, helm.Dir, "templates"))
	if err != nil {
		return nil, err
	}
	maps.Copy(files, templates.Under("templates"))
	return files, nil
}

// Chart is a packaged chart.
type Chart struct {
	Archive []byte
	// Metadata is Chart.yaml as JSON, which a registry holds beside the archive.
	Metadata []byte
}

// PackChart packages the chart, with the options as its defaults.
// It does not run 'helm package', whose result depends on the dates of the files.
func PackChart(root string, o packaging.Options) (Chart, error) {
	files, err := ChartFiles(root, o)
	if err != nil {
		return Chart{}, err
	}
	metadata, err := yaml.YAMLToJSON(files["Chart.yaml"])
	if err != nil {
		return Chart{}, err
	}
	archive, err := tarGzip(files.Under(names.Product))
	return Chart{Archive: archive, Metadata: metadata}, err
}
