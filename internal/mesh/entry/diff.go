package entry

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
)

// Value is one setting of an entry. Path is relative to spec.entry, and Text is JSON.
type Value struct{ Path, Text string }

func (v Value) compare(other Value) int {
	return cmp.Or(cmp.Compare(v.Path, other.Path), cmp.Compare(v.Text, other.Text))
}

// Values returns every setting of the entry, by path. Two entries mean the same if these are the same.
func (e *Entry) Values() []Value { return e.valuesBy(byPosition) }

// valuesBy is Values, with the elements of each list named by labels. The entry may be nil.
func (e *Entry) valuesBy(labels func(list reflect.Value) []string) []Value {
	if e == nil {
		return nil
	}
	f := flattener{labels: labels}
	f.set("name", strconv.Quote(e.Name))
	f.addFields("", reflect.ValueOf(e.Body).Elem())
	f.values = append(f.values, e.Unknown...)
	slices.SortFunc(f.values, Value.compare)
	return f.values
}

// byPosition names a list's elements by their index.
func byPosition(list reflect.Value) []string {
	labels := make([]string, list.Len())
	for i := range labels {
		labels[i] = strconv.Itoa(i)
		// The order of these means nothing.
		switch element := list.Index(i).Addr().Interface().(type) {
		case *v1beta1.IntentionSource:
			labels[i] = SourceID(element)
		case *v1beta1.RegisteredCheck:
			labels[i] = element.CheckID
		}
	}
	return labels
}

type flattener struct {
	labels func(list reflect.Value) []string
	values []Value
}

func (f *flattener) set(path, text string) { f.values = append(f.values, Value{path, text}) }

func (f *flattener) addFields(path string, v reflect.Value) {
	for _, field := range fieldsOf(v.Type()) {
		if value := v.FieldByIndex(field.index); !value.IsZero() {
			f.add(child(path, field.jsonName), value)
		}
	}
}

func (f *flattener) add(path string, v reflect.Value) {
	v = reflect.Indirect(v)
	switch {
	case v.Type() == freeFormType:
		raw := v.Interface().(runtime.RawExtension)
		f.addFreeForm(path, parseFreeForm(&raw))
	case v.Kind() == reflect.Struct && v.IsZero():
		f.set(path, "{}")
	case v.Kind() == reflect.Struct:
		f.addFields(path, v)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		for i, label := range f.labels(v) {
			f.add(path+"["+label+"]", v.Index(i))
		}
	case v.Kind() == reflect.Map:
		for key, value := range v.Seq2() {
			f.add(path+"["+key.String()+"]", value)
		}
	case v.Kind() == reflect.String:
		f.set(path, strconv.Quote(v.String()))
	default:
		f.set(path, render(v.Interface()))
	}
}

func (f *flattener) addFreeForm(path string, tree jsonTree) {
	switch value := unwrap(tree).(type) {
	case map[string]jsonTree:
		if len(value) == 0 {
			f.set(path, "{}")
		}
		for key, element := range value {
			f.addFreeForm(path+"["+key+"]", element)
		}
	case []jsonTree:
		if len(value) == 0 {
			f.set(path, "[]")
		}
		for i, element := range value {
			f.addFreeForm(path+"["+strconv.Itoa(i)+"]", element)
		}
	default:
		f.set(path, render(value))
	}
}

// SourceID returns what makes a source unique within an intentions entry.
func SourceID(source *v1beta1.IntentionSource) string {
	id := source.Name
	for _, part := range [...]struct{ label, value string }{
		{"namespace", source.Namespace}, {"partition", source.Partition},
		{"peer", source.Peer}, {"samenessGroup", source.SamenessGroup},
	} {
		if part.value != "" {
			id += " " + part.label + "=" + part.value
		}
	}
	return id
}

func render(tree jsonTree) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(tree); err != nil {
		return fmt.Sprint(tree)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// Difference is a setting that two entries disagree on. A side that lacks it is empty.
type Difference struct{ Path, Stored, Declared string }

func (d Difference) String() string {
	return fmt.Sprintf("%s is %s in Consul but %s here", d.Path, brief(d.Stored), brief(d.Declared))
}

// Made words a difference once declared has been written.
type Made Difference

func (m Made) String() string {
	if m.Stored == "" {
		return m.Path + " = " + brief(m.Declared)
	}
	return fmt.Sprintf("%s from %s to %s", m.Path, brief(m.Stored), brief(m.Declared))
}

func brief(text string) string {
	const limit = 80
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return cmp.Or(text, "unset")
}

// Diff lists, by path, what writing declared over stored would change. Either may be nil.
func Diff(stored, declared *Entry) []Difference {
	return differences(stored.valuesBy(byPosition), declared.valuesBy(byPosition))
}

func differences(stored, declared []Value) []Difference {
	byPath := map[string]Difference{}
	for _, value := range stored {
		byPath[value.Path] = Difference{Path: value.Path, Stored: value.Text}
	}
	for _, value := range declared {
		byPath[value.Path] = Difference{value.Path, byPath[value.Path].Stored, value.Text}
	}
	var differences []Difference
	for _, difference := range byPath {
		if difference.Stored != difference.Declared {
			differences = append(differences, difference)
		}
	}
	slices.SortFunc(differences, func(a, b Difference) int { return cmp.Compare(a.Path, b.Path) })
	return differences
}

// Summarize joins the first few items into one line, for a status or an Event.
func Summarize[T any](items []T) string {
	const shown = 5
	var parts []string
	for _, item := range items[:min(len(items), shown)] {
		parts = append(parts, fmt.Sprint(item))
	}
	if len(items) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-shown))
	}
	return strings.Join(parts, "; ")
}
