package importer

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terraform"
)

// Foreign reports whether a document is no manifest, but something that a check has to import first or to pass over.
func Foreign(document manifest.Document) bool {
	root := document.Root
	switch {
	case root == nil:
		return document.Format == manifest.HCL || document.Format == manifest.Terraform || isAnotherTools(document)
	case root.Get("apiVersion") != nil:
		return false
	case source.IsConsulEntry(root):
		return nearestKind(folded(root, "kind").String()) != "" && root.Get("spec") == nil
	}
	return terraform.IsConfiguration(document) || terraform.IsState(root) || isAgentConfig(root) || isLegacyIntention(root) || isPolicy(document)
}

// Declare adds a finished import to a set, as if the set had read its manifests.
func (i *Import) Declare(set *source.Set) {
	i.assignNames()
	set.Findings = append(set.Findings, i.Findings...)
	set.Objects += len(i.objects) + i.LeftOut
	set.Skipped += i.Skipped
	// Each partition is a ConsulCluster of its own.
	partitioned := slices.ContainsFunc(i.objects, func(item *imported) bool { return item.scope.Partition != i.objects[0].scope.Partition })
	for _, item := range slices.Concat(i.objects, i.absent) {
		if partitioned && item.scope.Partition != "" {
			item.object.GetOptions().Target = &v1beta1.Target{Cluster: item.scope.Partition}
		}
		set.AddImported(source.Imported{Object: item.object, Scope: item.scope, Place: item.place, At: item.at, Invalid: item.invalid})
	}
}
