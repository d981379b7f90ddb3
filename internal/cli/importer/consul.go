package importer

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// provenance is where an entry in Consul's form came from.
type provenance struct {
	place report.Finding
	// at places a path within the entry.
	at func(path string) report.Finding
	// written is the entry before it was put in canonical form, with Consul's names for its fields. It may be nil.
	written *manifest.Node
	// objectName, unless empty, is a better name for the object than the entry's, which is an ID.
	objectName string
}

func provenanceAt(place report.Finding, lineOf func(path string) int) provenance {
	return provenance{place: place, at: func(path string) report.Finding {
		found := place
		found.Line, found.Field = lineOf(path), path
		return found
	}}
}

// addConsulDocument imports an entry as `consul config write` takes it, or as Consul's API gives it.
func (i *Import) addConsulDocument(document manifest.Document) error {
	d := configWrite
	if document.Root.Get("ModifyIndex") != nil {
		d = dump
	}
	return i.addWritten(document.Root, d, placeOf(document.File, document.Root), document.Problems)
}

func placeOf(file string, root *manifest.Node) report.Finding {
	return report.Finding{File: file, Line: root.Line, Object: strings.TrimSpace(folded(root, "kind").String() + " " + folded(root, "name").String())}
}

// addWritten imports an entry in Consul's form, or leaves it out if problems were found on the way.
func (i *Import) addWritten(root *manifest.Node, d dialect, place report.Finding, problems []manifest.Problem) error {
	kind := kinds.ByConsulKind(folded(root, "kind").String())
	if kind == nil {
		if len(problems) == 0 {
			problems = append(problems, unknownKind(folded(root, "kind")))
		}
		i.leaveOut(place, problems...)
		return nil
	}
	from := provenanceAt(place, func(string) int { return place.Line })
	if from.written = root; len(problems) == 0 && kind.API == kinds.ConfigAPI {
		from, problems = i.shape(root, kind, d, place)
	}
	if len(problems) > 0 {
		i.leaveOut(place, problems...)
		i.remember(kind, folded(root, "name").String(), folded(root, "namespace").String(), place)
		return nil
	}
	return i.addShaped(from)
}

func (i *Import) addShaped(from provenance) error {
	e, err := entry.Decode(from.written.JSON())
	if err != nil {
		return fmt.Errorf("%s:%d: %w", from.place.File, from.place.Line, err)
	}
	i.addEntry(e, from)
	return nil
}

func (i *Import) shape(root *manifest.Node, kind *kinds.Kind, d dialect, place report.Finding) (provenance, []manifest.Problem) {
	model, err := api.MakeConfigEntry(kind.ConsulKind, "")
	if err != nil {
		return provenance{}, []manifest.Problem{{Message: err.Error()}}
	}
	s := newShaper(d, root)
	from := provenanceAt(place, s.lineOf)
	from.written = s.shape(root, reflect.TypeOf(model), "")
	for _, warning := range s.warnings {
		i.note(report.Warning, from.at(entry.FieldPath(kind.NewBody(), warning.Field)), "%s", warning.Message)
	}
	for n, problem := range s.problems {
		s.problems[n].Field = entry.FieldPath(kind.NewBody(), problem.Field)
	}
	return from, s.problems
}

func unknownKind(kind *manifest.Node) manifest.Problem {
	if kind == nil {
		return manifest.Problem{Field: "Kind", Message: "Required value"}
	}
	message := fmt.Sprintf("%s is %v", kind.JSON(), entry.ErrUnknownKind)
	if nearest := nearestKind(kind.String()); nearest != "" {
		message += "; did you mean " + nearest + "?"
	}
	return manifest.Problem{Message: message}
}

// nearestKind returns the kind of ours, by its name in Consul, that a word is or is a slip for.
func nearestKind(word string) string {
	byPlain := map[string]string{}
	for _, kind := range kinds.ConfigEntries() {
		byPlain[strings.ReplaceAll(kind.ConsulKind, "-", "")] = kind.ConsulKind
	}
	return byPlain[spelling.Nearest(word, slices.Sorted(maps.Keys(byPlain)))]
}

func (i *Import) addEntry(e *entry.Entry, from provenance) {
	var lost []manifest.Problem
	for _, value := range e.Unknown {
		lost = append(lost, manifest.Problem{Line: from.at(value.Path).Line, Field: value.Path,
			Message: fmt.Sprintf("Lictor has no such field, or the field cannot hold %.80s", value.Text)})
	}
	if e.Name == "" {
		lost = append(lost, manifest.Problem{Field: "Name", Message: "Required value"})
	}
	if len(lost) > 0 {
		i.leaveOut(from.place, lost...)
		i.remember(e.Key.Kind, e.Name, e.Scope.Namespace, from.place)
		return
	}
	if meta := entry.Unmark(e.Meta); len(meta) > 0 {
		i.advise(from.at("Meta"), "a manifest has no Meta. Adoption keeps the keys that Consul has, and the object's status records them: %s",
			strings.Join(slices.Sorted(maps.Keys(meta)), ", "))
	}
	i.adviseOfLegacy(e, from)

	object := e.Key.Kind.New()
	object.SetName(e.Name)
	if from.objectName != "" || e.Key.Anonymous() {
		object.SetName(cmp.Or(from.objectName, e.Name))
		object.GetOptions().Name = e.Name
	}
	object.SetBody(e.Spec())
	i.addSecret(object, e, from)
	item := &imported{object: object, place: from.place, scope: e.Scope}
	i.keepScope(item, from)

	paths := rules.PathsIn("v1beta1")
	namePath := paths.Name(object).String()
	item.at = func(path string) report.Finding {
		if path == namePath || path == paths.Name(object).String() { // the object may yet be renamed
			return from.at("Name")
		} else if within, found := strings.CutPrefix(path, paths.Entry.String()); found {
			return from.at(strings.TrimPrefix(within, "."))
		}
		return from.at("")
	}
	found := rules.Entry(object, paths)
	for _, err := range found.Errors {
		message := err.ErrorBody()
		if !i.options.Checking {
			message = "imported, but admission will refuse it: " + message
		}
		i.note(report.Error, item.at(err.Field), "%s", message)
	}
	for _, warning := range found.Warnings {
		i.note(report.Warning, item.at(warning.Field), "%s", warning.Message)
	}
	item.invalid = len(found.Errors) > 0
	i.keep(item, e.Scope)
}

// remember notes an entry that is left out, so that a check blames no other for its absence.
func (i *Import) remember(kind *kinds.Kind, name, namespace string, place report.Finding) {
	if name = cmp.Or(kind.FixedName, name); i.options.Checking && name != "" && kind != kinds.ServiceIntentions {
		object := kind.New()
		object.SetName(name)
		object.SetNamespace(cmp.Or(namespace, i.options.Namespace))
		object.SetBody(kind.NewBody())
		i.absent = append(i.absent, &imported{object: object, place: place, invalid: true})
	}
}
