package release

import (
	"maps"
	"path"

	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/catalog"
)

// The folders to copy into OperatorHub.io's repository and into OpenShift's, as operators/lictor.
const (
	HubDir       = "dist/operatorhub/operators/" + names.Product
	OpenShiftDir = "dist/openshift/operators/" + names.Product
)

const templateName = "basic.yaml"

// openShiftCatalogs are where the first submission goes. The repository carries it on to later ones itself.
var openShiftCatalogs = []string{bundle.MinOpenShift, "v4.18", "v4.19", "v4.20", "v4.21"}

// ciConfig is a ci.yaml. OperatorHub.io follows each CSV's replaces, and OpenShift wants a file-based catalog.
type ciConfig struct {
	Reviewers   []string  `json:"reviewers"`
	UpdateGraph string    `json:"updateGraph,omitempty"`
	FBC         fbcConfig `json:"fbc,omitzero"`
}

type fbcConfig struct {
	Enabled bool             `json:"enabled"`
	Mapping []catalogMapping `json:"catalog_mapping"`
}

type catalogMapping struct {
	Template string   `json:"template_name"`
	Catalogs []string `json:"catalog_names"`
	Type     string   `json:"type"`
}

// catalogRelease has the repository add a bundle to the template, once it has built that bundle's image.
type catalogRelease struct {
	Template string   `json:"template_name"`
	Channels []string `json:"channels"`
	Replaces string   `json:"replaces,omitempty"`
}

// submissions returns both folders, for the bundle that follows these releases.
func (h History) submissions(next *bundle.Bundle, reviewers []string) (packaging.Files, error) {
	submitted := &bundle.Bundle{CSV: next.CSV.DeepCopy(), CRDs: next.CRDs}
	// Neither repository takes a bundle that replaces one which it lacks.
	first := len(h) == 0 || h[len(h)-1].Image == ""
	if first {
		submitted.CSV.Spec.Replaces = ""
	}
	rendered, err := submitted.Files()
	if err != nil {
		return nil, err
	}
	files := rendered.Under(path.Join(HubDir, next.Version()))
	maps.Copy(files, rendered.Under(path.Join(OpenShiftDir, next.Version())))

	// These types always encode.
	reviewers = append([]string{}, reviewers...)
	files[path.Join(HubDir, "ci.yaml")], _ = yaml.Marshal(ciConfig{Reviewers: reviewers, UpdateGraph: "replaces-mode"})
	files[path.Join(OpenShiftDir, next.Version(), "release-config.yaml")], _ = yaml.Marshal(map[string][]catalogRelease{
		"catalog_templates": {{templateName, []string{bundle.Channel}, submitted.CSV.Spec.Replaces}},
	})
	if first {
		// From then on the repository's own copies are the newer.
		files[path.Join(OpenShiftDir, "ci.yaml")], _ = yaml.Marshal(ciConfig{
			Reviewers: reviewers, FBC: fbcConfig{true, []catalogMapping{{templateName, openShiftCatalogs, catalog.TemplateSchema}}},
		})
		files[path.Join(OpenShiftDir, "catalog-templates", templateName)], err = catalog.Template(next.CSV)
	}
	return files, err
}
