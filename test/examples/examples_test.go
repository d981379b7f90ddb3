package examples_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

// The tests that claim to cover every field rest on this one.
func TestExamplesSetEveryField(t *testing.T) {
	set := map[string]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v = reflect.Indirect(v); v.Kind() {
		case reflect.Slice, reflect.Map:
			for _, element := range v.Seq2() {
				walk(element)
			}
		case reflect.Struct:
			if !strings.HasSuffix(v.Type().PkgPath(), "v1beta1") {
				return
			}
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				set[name] = set[name] || !value.IsZero()
				walk(value)
			}
		default:
		}
	}
	for _, kind := range kinds.ConfigEntries() {
		walk(reflect.ValueOf(kind.NewBody()))
	}
	for _, example := range slices.Concat(examples.Portable(), examples.Newer(), examples.Respelled()) {
		walk(reflect.ValueOf(example.Object().GetBody()))
	}
	for name, covered := range set {
		if !covered {
			t.Errorf("no example sets %s", name)
		}
	}
}
