package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// addConsulDocument imports an entry as `consul config write` takes it.
func (i *Import) addConsulDocument(document manifest.Document) error {
	root := document.Root
	consulKind, name := folded(root, "kind").String(), folded(root, "name").String()
	place := manifest.Finding{File: document.File, Line: root.Line, Object: strings.TrimSpace(consulKind + " " + name)}
	kind := kinds.ByConsulKind(consulKind)
	if kind == nil && len(document.Problems) == 0 {
		i.leaveOut(place, manifest.Problem{Message: fmt.Sprintf("%s is %v", folded(root, "kind").JSON(), entry.ErrUnknownKind)})
		return nil
	}
	s := &shaper{lines: map[string]int{"": root.Line}, problems: document.Problems}
	var shaped *manifest.Node
	if len(s.problems) == 0 {
		shaped = s.entry(root, kind)
	}
	if len(s.problems) > 0 {
		i.leaveOut(place, s.problems...)
		return nil
	}
	e, err := entry.Decode(shaped.JSON())
	if err != nil {
		return fmt.Errorf("%s:%d: %w", place.File, place.Line, err)
	}
	i.addEntry(e, place, s.lineOf)
	return nil
}

func (i *Import) addEntry(e *entry.Entry, place manifest.Finding, lineOf func(path string) int) {
	at := func(path string) manifest.Finding {
		found := place
		found.Line, found.Field = lineOf(path), path
		return found
	}
	var lost []manifest.Problem
	for _, value := range e.Unknown {
		lost = append(lost, manifest.Problem{Line: lineOf(value.Path), Field: value.Path,
			Message: fmt.Sprintf("Lictor has no such field, or the field cannot hold %.80s", value.Text)})
	}
	if e.Name == "" {
		lost = append(lost, manifest.Problem{Field: "Name", Message: "Required value"})
	}
	if len(lost) > 0 {
		i.leaveOut(place, lost...)
		return
	}
	if meta := entry.Unmark(e.Meta); len(meta) > 0 {
		i.note(manifest.Warning, at("Meta"), "an object holds no Meta, so the manifest lacks these keys; adoption keeps those that Consul has: %s",
			strings.Join(slices.Sorted(maps.Keys(meta)), ", "))
	}

	object := e.Key.Kind.New()
	object.SetName(e.Name)
	object.SetBody(e.Spec())
	if namespace := e.Scope.Namespace; namespace != "" && e.Key.Kind != kinds.ServiceIntentions {
		object.SetNamespace(namespace)
		i.note(manifest.Warning, at("Namespace"), "goes to the Kubernetes namespace %s, so its ConsulCluster needs namespaces.mirror", namespace)
	}
	if partition := e.Scope.Partition; partition != "" {
		i.note(manifest.Warning, at("Partition"), "an object has no partition, so its ConsulCluster needs partition: %s", partition)
	}

	paths := rules.PathsIn("v1beta1")
	within := func(path string) manifest.Finding {
		if path == paths.Name(object).String() {
			return at("Name")
		}
		return at(strings.TrimPrefix(strings.TrimPrefix(path, paths.Entry.String()), "."))
	}
	found := rules.Entry(object, paths)
	for _, err := range found.Errors {
		i.note(manifest.Error, within(err.Field), "imported, but admission will refuse it: %s", err.ErrorBody())
	}
	for _, warning := range found.Warnings {
		i.note(manifest.Warning, within(warning.Field), "%s", warning.Message)
	}
	i.keep(&imported{object: object, place: place}, e.Scope)
}
