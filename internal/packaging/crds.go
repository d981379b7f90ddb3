package packaging

import (
	"fmt"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// CRDDir holds the generated CRDs, relative to the repository's root.
const CRDDir = "config/crd"

// LoadCRDs reads the CRD of every registered resource from a folder, in the registry's order.
// They have no conversion settings, which differ by packaging.
func LoadCRDs(dir string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, resource := range kinds.Resources() {
		file := filepath.Join(dir, v1beta1.GroupVersion.Group+"_"+resource.Plural+".yaml")
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("the CRD of %s is missing, run 'make generate': %w", resource.Name, err)
		}
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := yaml.UnmarshalStrict(data, crd); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		crds = append(crds, crd)
	}
	return crds, nil
}
