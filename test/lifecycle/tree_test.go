package lifecycle_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// tree is a parsed JSON object. It is never changed in place, so that steps can share its parts.
type tree = map[string]any

// position leads into a tree. Each step is a key or an index.
type position []any

func positionOf(path string) position {
	var at position
	for key := range strings.SplitSeq(path, ".") {
		at = append(at, key)
	}
	return at
}

// get returns nil where the value is absent.
func get(value any, at position) any {
	for _, step := range at {
		switch step := step.(type) {
		case string:
			object, _ := value.(tree)
			value = object[step]
		case int:
			list, _ := value.([]any)
			if step >= len(list) {
				return nil
			}
			value = list[step]
		}
	}
	return value
}

// put returns a copy with another value at a position, and makes what leads there. Nil removes a key.
func put(into any, at position, value any) any {
	if len(at) == 0 {
		return value
	}
	index, isIndex := at[0].(int)
	if isIndex {
		list, _ := into.([]any)
		list = slices.Clone(list)
		if index == len(list) {
			list = append(list, nil)
		}
		list[index] = put(list[index], at[1:], value)
		return list
	}
	key := at[0].(string)
	old, _ := into.(tree)
	object := tree{}
	maps.Copy(object, old)
	object[key] = put(object[key], at[1:], value)
	if object[key] == nil {
		delete(object, key)
	}
	return object
}

func text(value any, path string) string {
	found, _ := get(value, positionOf(path)).(string)
	return found
}

func withText(spec tree, path, value string) tree { return put(spec, positionOf(path), value).(tree) }

func list(value any, path string) []any {
	found, _ := get(value, positionOf(path)).([]any)
	return found
}

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func convert(from, to any) error { return json.Unmarshal([]byte(asJSON(from)), to) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
