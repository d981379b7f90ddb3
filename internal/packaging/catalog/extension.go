package catalog

import (
	"bytes"
	"embed"
	"strings"
	"text/template"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
)

// The objects of OLM v1 are templates, so that the files can warn their readers in comments.
//
//go:embed olmv1/*.tmpl
var extensionTemplates embed.FS

// ExtensionFiles renders the same installation for OLM v1, named so that 'kubectl apply -f' takes the files in order.
func (i Install) ExtensionFiles() (packaging.Files, error) {
	namespace, err := packaging.YAML(i.Namespace)
	if err != nil {
		return nil, err
	}
	templates, err := template.ParseFS(extensionTemplates, "olmv1/*.tmpl")
	if err != nil {
		return nil, err
	}
	values := struct{ Name, Namespace, Image, Channel string }{names.Product, i.Namespace.Name, i.Source.Spec.Image, bundle.Channel}
	files := packaging.Files{"1-namespace.yaml": namespace}
	for _, file := range templates.Templates() {
		var text bytes.Buffer
		if err := file.Execute(&text, values); err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(file.Name(), ".tmpl")] = text.Bytes()
	}
	return files, nil
}
