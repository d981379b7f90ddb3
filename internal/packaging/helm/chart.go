// Package helm generates the Helm chart's metadata, values, schema and data.
// The templates are written by hand; they take every rule, name and default from that data.
package helm

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/google/go-containerregistry/pkg/name"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/standalone"
	"lictor.dev/lictor/webhooks"
)

const (
	// Dir is the chart's place in the repository.
	Dir = "config/chart"
	// DataDir, inside the chart, holds only generated files.
	DataDir = "generated"
)

//go:embed *.tmpl
var templates embed.FS

// Files returns the generated files of the chart, given the folder of the CRDs.
func Files(crdDir string, o packaging.Options) (packaging.Files, error) {
	crds, err := standalone.CRDs(crdDir)
	if err != nil {
		return nil, err
	}
	// The policy is a value. Starting from Fail lets the templates tell the hooks that are always Ignore.
	strict := o
	strict.FailurePolicy = admissionv1.Fail
	validating, mutating := standalone.Configurations(strict.FailurePolicy)
	view, edit := packaging.UserRoles()
	objects := map[string]runtime.Object{
		"deployment": standalone.Deployment(strict), "service": standalone.Service(), "secret": standalone.CertSecret(),
		"budget": packaging.DisruptionBudget(), "validating": validating, "mutating": mutating,
		"serviceaccount": standalone.ServiceAccount(), "loginaccount": packaging.LoginAccount(), "view": view, "edit": edit, "admin": packaging.AdminRole(),
		"clusterrole": packaging.ClusterRole(packaging.ClusterRules()), "clusterrolebinding": standalone.ClusterRoleBinding(),
		"role": packaging.Role(packaging.NamespaceRules()), "rolebinding": packaging.RoleBinding(),
	}
	for _, crd := range crds {
		objects[path.Join("crds", crd.Name)] = crd
	}
	files := packaging.Files{}
	for file, object := range objects {
		if files[path.Join(DataDir, file+".yaml")], err = standalone.Manifest(object); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	data, err := yaml.Marshal(newTable())
	if err != nil {
		return nil, err
	}
	files[path.Join(DataDir, "table.yaml")] = append([]byte(standalone.Header), data...)

	// The monitoring folder is beside that of the CRDs.
	alerts, err := os.ReadFile(filepath.Join(crdDir, "..", "monitoring", "alerts.yaml"))
	if err != nil {
		return nil, err
	}
	files[path.Join(DataDir, "alerts.yaml")] = append([]byte(standalone.Header), alerts...)

	schema, err := json.MarshalIndent(valuesSchema(crds), "", "  ")
	if err != nil {
		return nil, err
	}
	files["values.schema.json"] = append(schema, '\n')
	for _, file := range []string{"Chart.yaml", "values.yaml"} {
		if files[file], err = render(file, o); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func render(file string, o packaging.Options) ([]byte, error) {
	reference, err := name.ParseReference(o.Image)
	if err != nil {
		return nil, err
	}
	source, err := template.New(file+".tmpl").Funcs(template.FuncMap{"join": strings.Join}).ParseFS(templates, file+".tmpl")
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString(standalone.Header)
	err = source.Execute(text, struct {
		packaging.Options
		Name, MinKubeVersion, Repository string
		TimeoutSeconds                   int
		ReviewVersions                   []string
		Protected                        []webhooks.Protected
		Deployment                       *appsv1.Deployment
	}{
		o, names.Product, packaging.MinKubeVersion, reference.Context().Name(),
		webhooks.TimeoutSeconds, webhooks.ReviewVersions(), webhooks.ProtectedResources(), standalone.Deployment(o),
	})
	return text.Bytes(), err
}
