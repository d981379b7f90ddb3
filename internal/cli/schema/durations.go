package schema

import (
	"reflect"
	"strings"
	"sync"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// durations holds the names of the fields that are durations, which a schema shows only as strings.
var durations = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	var visit func(t reflect.Type, name string)
	visit = func(t reflect.Type, name string) {
		switch {
		case t == reflect.TypeFor[v1beta1.Duration]():
			names[name] = true
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
			visit(t.Elem(), name)
		case t.Kind() == reflect.Struct:
			for f := range t.Fields() {
				name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
				visit(f.Type, name)
			}
		}
	}
	for _, kind := range kinds.All() {
		visit(reflect.TypeOf(kind.NewBody()), "")
	}
	return names
})
