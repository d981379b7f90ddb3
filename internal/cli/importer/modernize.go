package importer

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// modernize returns a v1alpha1 manifest with the spellings and types of older consul-k8s releases brought up to date.
func (i *Import) modernize(root *manifest.Node, place report.Finding) *manifest.Node {
	spec := root.Get("spec")
	if spec == nil || root.Get("apiVersion").String() != v1alpha1.GroupVersion.String() {
		return root
	}
	m := modernizer{Import: i, place: place, kind: kinds.ByName(root.Get("kind").String())}
	updated := *root
	updated.Fields = slices.Clone(root.Fields)
	for n, f := range updated.Fields {
		if f.Value == spec && f.Key == "spec" {
			updated.Fields[n].Value = m.value(spec, reflect.TypeOf(m.kind.NewBody()), field.NewPath("spec"))
		}
	}
	return &updated
}

// modernizer follows the body's type, so that it leaves free-form values alone.
type modernizer struct {
	*Import
	place report.Finding
	kind  *kinds.Kind
}

func (m modernizer) value(node *manifest.Node, t reflect.Type, at *field.Path) *manifest.Node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	updated := *node
	switch {
	case t == reflect.TypeFor[v1beta1.Duration]() && node.Type == manifest.Number && m.kind == kinds.JWTProvider:
		return m.duration(node, at)
	case t.Kind() == reflect.Slice && node.Type == manifest.List:
		updated.Items = slices.Clone(node.Items)
		for n, item := range node.Items {
			updated.Items[n] = m.value(item, t.Elem(), at.Index(n))
		}
	case t.Kind() == reflect.Struct && node.Type == manifest.Object:
		updated.Fields = slices.Clone(node.Fields)
		for _, declared := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
			n := slices.IndexFunc(node.Fields, func(f manifest.Field) bool { return f.Key == name })
			if n < 0 || declared.Anonymous {
				continue
			}
			updated.Fields[n].Value = m.value(node.Fields[n].Value, declared.Type, at.Child(name))
			// With both spellings, validation says whether they agree.
			if current := declared.Tag.Get("outdated"); current != "" && node.Get(current) == nil {
				updated.Fields[n].Key = current
			}
		}
	default:
		return node
	}
	return &updated
}

// duration converts nanoseconds, which is what consul-k8s 1.2 took for a JWTProvider's durations.
func (m modernizer) duration(node *manifest.Node, at *field.Path) *manifest.Node {
	// Tools that pass numbers through a float write 3e+11.
	nanoseconds, err := strconv.ParseFloat(node.Text, 64)
	duration := time.Duration(nanoseconds)
	if err != nil || float64(duration) != nanoseconds {
		return node
	}
	if duration != 0 && duration.Abs() < time.Millisecond {
		m.place.Line, m.place.Field = node.Line, at.String()
		m.note(report.Warning, m.place, "consul-k8s read %s as nanoseconds, so it becomes %q: change the unit if you meant another", node.Spelling, duration)
	}
	return &manifest.Node{Type: manifest.String, Line: node.Line, Text: duration.String()}
}
