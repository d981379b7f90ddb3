package rules

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// Unknown faults the fields that an object was read with and that its type lacks, and says what each may have been meant for.
func Unknown[T any](object *T, unknown v1beta1.UnknownFields) field.ErrorList {
	var errs field.ErrorList
	for _, path := range unknown {
		errs = append(errs, unknownField(reflect.TypeOf(object), nil, path))
	}
	return errs
}

// UnknownIn is Unknown for an entry object, with the paths of the version that it was written in.
func UnknownIn(object v1beta1.ConfigEntry, paths Paths) field.ErrorList {
	var errs field.ErrorList
	for _, path := range object.GetUnknown() {
		errs = append(errs, unknownInEntry(object, paths, path))
	}
	return errs
}

func unknownInEntry(object v1beta1.ConfigEntry, paths Paths, path string) *field.Error {
	kind := kinds.Of(object)
	whole, body := reflect.TypeOf(object), reflect.TypeOf(kind.NewBody())
	spec := fieldsOf(whole)["spec"]
	isAlpha := paths.Options == AnnotationPath

	if inner, inEntry := strings.CutPrefix(path, "spec.entry."); inEntry {
		switch {
		case fieldsOf(spec)[inner] == nil:
			return unknownField(body, paths.Entry, inner)
		case isAlpha:
			return misplaced(paths.Entry.Child(inner), "only apiVersion "+v1beta1.GroupVersion.String()+" has spec."+inner)
		}
		return misplaced(paths.Entry.Child(inner), "it belongs at "+paths.Options.Child(inner).String())
	}
	inner, inSpec := strings.CutPrefix(path, "spec.")
	if !inSpec {
		return unknownField(whole, nil, path)
	}
	var advice []string
	if inner == "destination" {
		// That is what an Application calls its clusters.
		advice = append(advice, "to choose clusters, use "+paths.Options.Child("target").String())
	}
	if fieldsOf(body)[inner] != nil {
		advice = append(advice, "the entry's field belongs at "+paths.Entry.Child(inner).String())
		if kind.HasV1alpha1() && !isAlpha {
			resource := kind.Plural + "." + v1alpha1.GroupVersion.Version + "." + v1alpha1.GroupVersion.Group
			advice = append(advice, "to use consul-k8s's paths with kubectl, name the resource "+resource)
		}
	}
	if len(advice) > 0 {
		return misplaced(paths.Options.Child(inner), strings.Join(advice, "; "))
	}
	return unknownField(spec, paths.Options, inner)
}

func misplaced(at *field.Path, advice string) *field.Error {
	return field.Forbidden(at, "unknown field; "+advice)
}

// longestPathShown keeps a huge key out of the message.
const longestPathShown = 300

// unknownField faults the field at a path within a type, which itself is at root.
func unknownField(t reflect.Type, root *field.Path, path string) *field.Error {
	parents, key := walk(t, path)
	return misplaced(root.Child(fmt.Sprintf("%.*s", longestPathShown, path)), meantFor(parents, key))
}

// walk follows a path as far as the type has it. It returns the structs on the way, and the rest of the path.
func walk(t reflect.Type, path string) (structs []reflect.Type, rest string) {
	for {
		step, after, more := strings.Cut(path, ".")
		name, _, _ := strings.Cut(step, "[")
		var next reflect.Type
		switch t = elementOf(t); t.Kind() {
		case reflect.Map:
			next = t.Elem()
		case reflect.Struct:
			structs = append(structs, t)
			next = fieldsOf(t)[name]
		}
		if !more || next == nil {
			return structs, path
		}
		t, path = next, after
	}
}

// meantFor guesses what a key in the last of some nested structs stands for: a slip of the finger or of indentation.
func meantFor(structs []reflect.Type, key string) string {
	siblings := fieldsOf(structs[len(structs)-1])
	names := slices.Sorted(maps.Keys(siblings))
	if len(structs) > 1 && fieldsOf(structs[len(structs)-2])[key] != nil {
		return "it belongs one level up"
	}
	for _, name := range names {
		if fieldsOf(siblings[name])[key] != nil {
			return "indent it under " + name
		}
	}
	if nearest := spelling.Nearest(key, names); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "the fields here are " + strings.Join(names, ", ")
}

// fieldsOf returns the types of a struct's fields by their names in JSON. Any other type has none.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	t = elementOf(t)
	if t.Kind() != reflect.Struct {
		return nil
	}
	fields := map[string]reflect.Type{}
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "" && f.Anonymous:
			maps.Copy(fields, fieldsOf(f.Type))
		case name != "" && name != "-":
			fields[name] = f.Type
		}
	}
	return fields
}

// elementOf looks through pointers and lists.
func elementOf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t
}
