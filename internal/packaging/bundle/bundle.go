// Package bundle builds Lictor's OLM bundle from the kind registry and the webhook table, and reads bundles back.
package bundle

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
)

// Channel is the only channel of the package.
const Channel = "stable"

const (
	manifestsDir = "manifests"
	metadataDir  = "metadata"
	scorecardDir = "tests/scorecard"
	csvSuffix    = ".clusterserviceversion.yaml"
)

//go:embed scorecard.yaml
var scorecard []byte

// Options are the choices for one bundle.
type Options struct {
	packaging.Options
	Listing Listing
	// Replaces is the version that this one upgrades, if any.
	Replaces string
	// Architectures are those that the operator's image is built for.
	Architectures []string
	// CreatedAt is left out of the bundle when zero.
	CreatedAt time.Time
}

// DefaultOptions returns the options of the committed bundle.
func DefaultOptions(version string) Options {
	return Options{Options: packaging.DefaultOptions(version), Listing: ExampleListing, Architectures: []string{"amd64", "arm64"}}
}

// Bundle is one version of Lictor as OLM installs it.
type Bundle struct {
	CSV  *olm.ClusterServiceVersion
	CRDs []*apiextensionsv1.CustomResourceDefinition
	// parsed is set on a bundle that was read back, whose other objects may differ from today's.
	parsed packaging.Files
}

// New builds a bundle from the CRDs and samples of the repository at root.
func New(root string, o Options) (*Bundle, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if err := o.Listing.validate(); err != nil {
		return nil, err
	}
	crds, err := packaging.LoadCRDs(filepath.Join(root, packaging.CRDDir))
	if err != nil {
		return nil, err
	}
	for _, crd := range crds {
		if len(crd.Spec.Versions) > 1 {
			crd.Spec.Conversion = shippedConversion()
		}
	}
	examples, err := loadExamples(filepath.Join(root, "config", "samples"))
	if err != nil {
		return nil, err
	}
	csv, err := newCSV(o, crds, examples)
	if err != nil {
		return nil, err
	}
	return &Bundle{CSV: csv, CRDs: crds}, nil
}

// Parse reads the CSV and the CRDs back from a bundle's files.
func Parse(files packaging.Files) (*Bundle, error) {
	b := &Bundle{parsed: packaging.Files{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !slices.Contains([]string{manifestsDir, metadataDir, scorecardDir}, path.Dir(name)) {
			continue
		}
		b.parsed[name] = files[name]
		var err error
		switch {
		case strings.HasSuffix(name, csvSuffix):
			err = yaml.Unmarshal(files[name], &b.CSV)
		case strings.HasSuffix(name, ".crd.yaml"):
			crd := &apiextensionsv1.CustomResourceDefinition{}
			err = yaml.Unmarshal(files[name], crd)
			b.CRDs = append(b.CRDs, crd)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if b.CSV == nil || len(b.CRDs) == 0 {
		return nil, fmt.Errorf("not a bundle: %s/ must hold a *%s and CRDs", manifestsDir, csvSuffix)
	}
	return b, nil
}

// Version returns the bundle's semantic version.
func (b *Bundle) Version() string { return b.CSV.Spec.Version.String() }

// CSVName returns the name of a version's ClusterServiceVersion.
func CSVName(version string) string { return names.Product + ".v" + version }

// Files renders the bundle, or returns the files that it was parsed from. It fails if OLM could not unpack the result.
func (b *Bundle) Files() (packaging.Files, error) {
	if b.parsed != nil {
		return b.parsed, nil
	}
	// OLM v1 makes no roles for users. OLM v0 leaves these behind, where the chart's names would stop a later helm install.
	view, edit := packaging.UserRoles()
	view.Name, edit.Name = view.Name+"-olm", edit.Name+"-olm"
	// OLM turns a CSV's namespaced permissions into cluster-wide ones, so the Role is an object of its own.
	objects := map[string]runtime.Object{
		names.Product + csvSuffix:                            b.CSV,
		names.Operator + ".role.yaml":                        packaging.Role(namespaceRules()),
		names.Operator + ".rolebinding.yaml":                 packaging.RoleBinding(),
		names.Operator + ".pdb.yaml":                         packaging.DisruptionBudget(),
		v1beta1.DefaultLoginAccount + ".serviceaccount.yaml": packaging.LoginAccount(),
		view.Name + ".clusterrole.yaml":                      view,
		edit.Name + ".clusterrole.yaml":                      edit,
		v1beta1.AdminRole + ".clusterrole.yaml":              packaging.AdminRole(),
	}
	for _, crd := range b.CRDs {
		objects[crd.Name+".crd.yaml"] = crd
	}
	files := packaging.Files{path.Join(scorecardDir, "config.yaml"): scorecard}
	for name, object := range objects {
		data, err := packaging.YAML(object)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[path.Join(manifestsDir, name)] = data
	}
	annotations, err := yaml.Marshal(map[string]map[string]string{"annotations": Annotations()})
	if err != nil {
		return nil, err
	}
	files[path.Join(metadataDir, "annotations.yaml")] = annotations
	if size := Size(files); size > SizeLimit {
		return nil, fmt.Errorf("the bundle takes %d bytes when packed, and OLM can unpack %d", size, SizeLimit)
	}
	return files, nil
}

// Annotations returns the bundle's metadata, which its image repeats as labels.
func Annotations() map[string]string {
	const prefix = "operators.operatorframework.io.bundle."
	return map[string]string{
		prefix + "mediatype.v1":       "registry+v1",
		prefix + "manifests.v1":       manifestsDir + "/",
		prefix + "metadata.v1":        metadataDir + "/",
		prefix + "package.v1":         names.Product,
		prefix + "channels.v1":        Channel,
		prefix + "channel.default.v1": Channel,

		"com.redhat.openshift.versions":                    MinOpenShift,
		"operators.operatorframework.io.test.mediatype.v1": "scorecard+v1",
		"operators.operatorframework.io.test.config.v1":    scorecardDir + "/",
	}
}

// Dockerfile returns the recipe of the bundle's image, for those who build with a container engine.
func Dockerfile() []byte {
	file := []byte("# Generated by 'make bundle'.\nFROM scratch\n")
	annotations := Annotations()
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		file = fmt.Appendf(file, "LABEL %s=%s\n", key, annotations[key])
	}
	for _, dir := range []string{manifestsDir, metadataDir, scorecardDir} {
		file = fmt.Appendf(file, "COPY bundle/%[1]s /%[1]s/\n", dir)
	}
	return file
}
