package importer

import (
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
)

func isAgentConfig(root *manifest.Node) bool { return folded(root, "configentries") != nil }

// addAgentConfig imports the entries in config_entries.bootstrap. The rest of the file is not looked at.
func (i *Import) addAgentConfig(document manifest.Document) error {
	var entries []*manifest.Node
	var problems []manifest.Problem
	for _, section := range inner(document.Root, "configentries", &problems) {
		for _, f := range section.Fields {
			if entry.Fold(f.Key) != "bootstrap" {
				problems = append(problems, manifest.Problem{Line: f.Line, Field: "config_entries." + f.Key, Message: "unknown field; the entries go in bootstrap"})
			}
		}
		entries = append(entries, inner(section, "bootstrap", &problems)...)
	}
	for _, problem := range problems {
		i.note(report.Error, report.Finding{File: document.File, Line: problem.Line, Field: problem.Field}, "%s", problem.Message)
	}
	if len(entries) == 0 {
		i.skip(document)
		return nil
	}
	i.advise(report.Finding{File: document.File, Line: entries[0].Line, Field: "config_entries.bootstrap"},
		"remove this once Lictor has the entries, or each new leader brings back those that were deleted")
	for _, root := range entries {
		if err := i.addWritten(root, agent, placeOf(document.File, root), root.Doubts()); err != nil {
			return err
		}
	}
	return nil
}

// inner returns the objects that parent has under a key, whether as blocks, as a list or alone.
func inner(parent *manifest.Node, key string, problems *[]manifest.Problem) (objects []*manifest.Node) {
	if parent.Doubt != nil { // it may be the key that is there twice
		*problems = append(*problems, *parent.Doubt)
	}
	for _, f := range parent.Fields {
		if entry.Fold(f.Key) != key || isZero(f.Value) {
			continue
		}
		items := f.Value.Items
		if items == nil {
			items = []*manifest.Node{f.Value}
		}
		for _, item := range items {
			if item.Type == manifest.Object {
				objects = append(objects, item)
			} else {
				*problems = append(*problems, manifest.Problem{Line: item.Line, Field: f.Key, Message: "must hold objects, not " + item.Type.String()})
			}
		}
	}
	return objects
}
