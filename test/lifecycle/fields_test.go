package lifecycle_test

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

// The steps of a field's path that stand for any element of a list, and for any value of a map.
const (
	anyElement = "[]"
	anyValue   = "{}"
)

// field is a leaf of a kind's spec: a scalar, a list or map of scalars, or free-form JSON.
type field struct {
	kind   *kinds.Kind
	steps  []string
	goType reflect.Type
}

// path is like entry.routes[].match.http.pathPrefix.
func (f field) path() string {
	path := strings.Join(f.steps, ".")
	return strings.NewReplacer("."+anyElement, anyElement, "."+anyValue, anyValue).Replace(path)
}

func (f field) String() string { return f.kind.Name + " " + f.path() }

// fieldsOf finds the fields by reflection, so that nobody has to remember a new one.
func fieldsOf(kind *kinds.Kind) []field {
	spec, _ := reflect.TypeOf(kind.New()).Elem().FieldByName("Spec")
	return leavesOf(field{kind: kind, goType: spec.Type})
}

func leavesOf(f field) []field {
	if f.goType.Kind() == reflect.Pointer {
		f.goType = f.goType.Elem()
	}
	below := func(step string, goType reflect.Type) []field {
		return leavesOf(field{f.kind, append(slices.Clone(f.steps), step), goType})
	}
	switch {
	case f.goType.Kind() == reflect.Slice && hasFields(f.goType.Elem()):
		return below(anyElement, f.goType.Elem())
	case f.goType.Kind() == reflect.Map && hasFields(f.goType.Elem()):
		return below(anyValue, f.goType.Elem())
	case !hasFields(f.goType):
		return []field{f}
	}
	var leaves []field
	for _, member := range reflect.VisibleFields(f.goType) {
		if !member.Anonymous {
			leaves = append(leaves, below(jsonName(member), member.Type)...)
		}
	}
	return leaves
}

// hasFields is true for Lictor's own structs. Those of Kubernetes, such as a label selector, count as one value.
func hasFields(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[v1beta1.Target]().PkgPath()
}

func jsonName(member reflect.StructField) string {
	name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
	return name
}

// embeddable reports whether an Application's entry has the field too.
func (f field) embeddable() bool {
	members := reflect.VisibleFields(reflect.TypeFor[v1beta1.EmbeddedEntry]())
	return slices.ContainsFunc(members, func(member reflect.StructField) bool { return jsonName(member) == f.steps[0] })
}

// positions returns every place in a spec where the field is, or could be put.
func (f field) positions(spec tree) []position {
	found := []position{nil}
	for _, step := range f.steps {
		var longer []position
		for _, at := range found {
			for _, next := range choices(step, get(spec, at)) {
				longer = append(longer, append(slices.Clone(at), next))
			}
		}
		found = longer
	}
	return found
}

func choices(step string, container any) []any {
	var found []any
	switch step {
	case anyElement:
		elements, _ := container.([]any)
		for i := range max(len(elements), 1) {
			found = append(found, i)
		}
	case anyValue:
		values, _ := container.(tree)
		for _, key := range sortedKeys(values) {
			found = append(found, key)
		}
		if len(found) == 0 {
			found = append(found, "*")
		}
	default:
		found = append(found, step)
	}
	return found
}

func (f field) setIn(spec tree) bool {
	return slices.ContainsFunc(f.positions(spec), func(at position) bool { return get(spec, at) != nil })
}

// change returns a valid spec that differs in this field alone, or nil. It removes the field only if no value will do.
func (f field) change(s *seed, spec tree) tree {
	var changed, added, removed []tree
	for _, at := range f.positions(spec) {
		old := get(spec, at)
		for _, value := range f.values(old) {
			next := put(spec, at, value).(tree)
			if old == nil {
				added = append(added, next)
			} else {
				changed = append(changed, next)
			}
		}
		if !saysNothing(old) {
			removed = append(removed, put(spec, at, nil).(tree))
		}
	}
	// A value that only spells out a default is the last resort.
	var respelled tree
	for _, next := range slices.Concat(changed, added, removed) {
		if !s.allows(next) {
			continue
		}
		if f.kind.API != kinds.ConfigAPI || f.steps[0] != "entry" || !s.with(next).canonical().Equal(s.with(spec).canonical()) {
			return next
		}
		if respelled == nil {
			respelled = next
		}
	}
	return respelled
}

// values returns what to try in place of a value, which may be absent. Not all of it is valid.
func (f field) values(old any) []any {
	values := slices.Clone(lookUp(suggestions, f))
	holder := examples.Example{Entry: tree{"value": old}}
	for _, node := range holder.Nodes() {
		for _, other := range node.Alternatives() {
			values = append(values, get(holder.With(node, other).Entry, position{"value"}))
		}
	}
	values = append(values, exampleValues()[f.steps[len(f.steps)-1]]...)
	values = append(values, plainValues(f.goType)...)
	return slices.DeleteFunc(values, func(value any) bool {
		return strings.EqualFold(asJSON(value), asJSON(old)) || old == nil && saysNothing(value)
	})
}

// saysNothing is true for a value that means the same as leaving the field out.
func saysNothing(value any) bool {
	return slices.Contains([]string{`null`, `false`, `0`, `""`, `[]`, `"0s"`, `"default"`}, asJSON(value))
}

// exampleValues has, by the name of a field, the values that the examples give to fields of that name.
var exampleValues = sync.OnceValue(func() map[string][]any {
	values := map[string][]any{}
	for _, example := range slices.Concat(examples.Portable(), examples.Newer()) {
		for _, node := range example.Nodes() {
			name := node.Path[strings.LastIndex(node.Path, ".")+1:]
			values[name] = append(values[name], node.Value)
		}
	}
	return values
})

func plainValues(t reflect.Type) []any {
	var values []any
	switch {
	case t == reflect.TypeFor[runtime.RawExtension]():
		values = append(values, tree{"word": "word"})
	case t.Kind() == reflect.Bool:
		values = append(values, true)
	case t.Kind() == reflect.String:
		values = append(values, "word", "90s", "/word")
	case t.Kind() == reflect.Slice:
		for _, element := range plainValues(t.Elem()) {
			values = append(values, []any{element})
		}
	case t.Kind() == reflect.Map:
		for _, element := range plainValues(t.Elem()) {
			values = append(values, tree{"word": element})
		}
	case t.ConvertibleTo(reflect.TypeFor[float64]()):
		values = append(values, 7.0)
	}
	return values
}
