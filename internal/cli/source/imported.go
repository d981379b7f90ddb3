package source

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Imported is an entry that was written in another form than a manifest's, and has been checked by itself.
type Imported struct {
	Object v1beta1.ConfigEntry
	// Scope is the Consul namespace and partition that it names.
	Scope entry.Scope
	Place report.Finding
	// At, unless nil, returns the line and field that a path in Object was made from.
	At      func(path string) report.Finding
	Invalid bool
}

// AddImported adds an entry for the checks across entries.
func (s *Set) AddImported(i Imported) {
	origin := &Origin{File: i.Place.File, Object: i.Place.Object, root: &manifest.Node{Line: i.Place.Line}, at: i.At}
	s.Entries = append(s.Entries, &Declaration{Origin: origin, Entry: i.Object, Paths: rules.PathsIn("v1beta1"), Invalid: i.Invalid, scope: i.Scope})
}

// suit gives a stand-in for a cluster the settings that `lictor import` would ask for.
func (d *Declaration) suit(standIn *v1beta1.ConsulCluster) {
	if d.scope.Namespace != "" {
		standIn.Spec.Namespaces = &v1beta1.NamespaceMapping{Mirror: true}
	}
	if d.scope.Partition != "" {
		standIn.Spec.Partition = d.scope.Partition
	}
}
