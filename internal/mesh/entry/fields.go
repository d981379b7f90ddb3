package entry

import (
	"reflect"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
)

// Types that are leaves, or need a spelling of their own.
var (
	freeFormType = reflect.TypeFor[runtime.RawExtension]()
	bytesType    = reflect.TypeFor[[]byte]()
	durationType = reflect.TypeFor[v1beta1.Duration]()
)

// structField is a field of a body's struct that Consul has, with inlined structs flattened. A field tagged
// consul:"-" is none: it is for Lictor alone, or a second spelling, which normalize moves to the first.
type structField struct {
	consulName, jsonName string
	// alias is a second name that Consul reads, where that is more than another case.
	alias string
	index []int
}

var fieldCache sync.Map

func fieldsOf(t reflect.Type) []structField {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]structField)
	}
	var fields []structField
	for _, f := range reflect.VisibleFields(t) {
		if !f.Anonymous && f.Tag.Get("consul") != "-" {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			fields = append(fields, structField{f.Name, name, Fold(f.Tag.Get("alias")), f.Index})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// Fold gives CamelCase, camelCase and snake_case one spelling, as Consul accepts them all.
func Fold(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

func findField(t reflect.Type, key string) (structField, bool) {
	key = strings.ReplaceAll(key, "_", "")
	for _, f := range fieldsOf(t) {
		if strings.EqualFold(f.consulName, key) || f.alias != "" && strings.EqualFold(f.alias, key) {
			return f, true
		}
	}
	return structField{}, false
}

func child(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// FieldPath respells a path that Consul gave, such as Routes[0].Match.HTTP, as users write it.
func FieldPath(body v1beta1.Body, consulPath string) string {
	t := reflect.TypeOf(body)
	steps := strings.Split(consulPath, ".")
	for i, step := range steps {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct {
			break
		}
		name, _, _ := strings.Cut(step, "[")
		f, ok := findField(t, name)
		if !ok {
			break
		}
		steps[i] = f.jsonName + step[len(name):]
		t = t.FieldByIndex(f.index).Type
	}
	return strings.Join(steps, ".")
}
