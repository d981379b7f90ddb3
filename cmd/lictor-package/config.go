package main

import (
	"maps"
	"path"
	"path/filepath"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/internal/packaging/kustomize"
)

// writeConfig writes the generated parts of config/.
func writeConfig(s *settings, out string) error {
	roles, err := packaging.YAML(packaging.ClusterRole(packaging.ClusterRules()), packaging.Role(packaging.NamespaceRules()))
	if err != nil {
		return err
	}
	crds := filepath.Join(s.root, packaging.CRDDir)
	base, err := kustomize.Files(crds, s.options.Options)
	if err != nil {
		return err
	}
	chart, err := helm.Files(crds, s.options.Options)
	if err != nil {
		return err
	}
	// Copied along, so that the chart is whole wherever it is written.
	templates, err := packaging.ReadFiles(filepath.Join(s.root, helm.Dir, "templates"))
	if err != nil {
		return err
	}
	maps.Copy(chart, templates.Under("templates"))

	files := packaging.Files{"config/rbac/roles.yaml": roles}
	maps.Copy(files, base.Under(kustomize.Dir))
	maps.Copy(files, chart.Under(helm.Dir))
	return files.Write(out, "config/rbac", kustomize.Dir, path.Join(helm.Dir, helm.DataDir))
}
