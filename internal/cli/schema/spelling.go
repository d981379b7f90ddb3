package schema

import (
	"reflect"
	"strings"
	"sync"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Nearest returns the name that word is most likely a slip for, or "".
func Nearest(word string, names []string) (nearest string) {
	plain := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(word))
	least := min(3, 1+len(plain)/3)
	for _, name := range names {
		if len(plain) < len(name)+least {
			if d := distance(plain, strings.ToLower(name)); d < least {
				nearest, least = name, d
			}
		}
	}
	return nearest
}

// distance counts the insertions, deletions and replacements that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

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
