package v1beta1

import (
	"reflect"
	"strings"
)

// MisplacedIn returns the names of the entry's fields that an object has directly under spec, as v1alpha1 would.
func MisplacedIn(object ConfigEntry) []string {
	if catcher, ok := object.(interface{ misplaced() []string }); ok {
		return catcher.misplaced()
	}
	return nil
}

// fieldsSet returns the JSON names of the fields that are set in a struct.
func fieldsSet[T any](fields *T) (names []string) {
	for field, value := range reflect.ValueOf(fields).Elem().Fields() {
		if !value.IsZero() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}
