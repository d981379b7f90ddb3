package main

import "lictor.dev/lictor/internal/packaging"

// writeConfig writes the generated parts of config/.
func writeConfig(_ *settings, out string) error {
	roles, err := packaging.YAML(packaging.ClusterRole(packaging.ClusterRules()), packaging.Role(packaging.NamespaceRules()))
	if err != nil {
		return err
	}
	return packaging.Files{"config/rbac/roles.yaml": roles}.Write(out, "config/rbac")
}
