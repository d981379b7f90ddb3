package schema

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// Result is a manifest as the API server would see it.
type Result struct {
	// Object lacks nulls, what the server owns, and whatever Errors name.
	Object           *manifest.Node
	Errors, Warnings []manifest.Problem
}

// Check applies the schema to the value at a path, which is nil for a whole object.
func (s *Schema) Check(node *manifest.Node, at *field.Path) Result {
	var r Result
	r.Object = r.check(s, node, at)
	return r
}

func (r *Result) fault(line int, at *field.Path, format string, args ...any) *manifest.Node {
	r.Errors = append(r.Errors, manifest.Problem{Line: line, Field: at.String(), Message: fmt.Sprintf(format, args...)})
	return nil
}

var types = map[string]manifest.Type{
	"object": manifest.Object, "array": manifest.List, "string": manifest.String,
	"boolean": manifest.Bool, "integer": manifest.Number, "number": manifest.Number,
}

func (r *Result) check(s *Schema, node *manifest.Node, at *field.Path) *manifest.Node {
	wanted, typed := types[s.Type]
	switch {
	case typed && node.Type != wanted:
		return r.fault(node.Line, at, "must be %s, not %s%s", wanted, node.Type, typeHint(wanted, node, at))
	case s.KeepsUnknown && s.Properties == nil, !typed:
		return node
	case wanted == manifest.Object:
		return r.object(s, node, at)
	case wanted == manifest.List:
		return r.list(s, node, at)
	case wanted == manifest.Number:
		return r.number(s, node, at)
	case len(s.Enum) > 0 && !slices.Contains(s.Enum, node.Text):
		return r.fault(node.Line, at, "%s", field.NotSupported(at, node.Text, s.Enum).ErrorBody())
	case s.Format == "byte":
		if _, err := base64.StdEncoding.DecodeString(node.Text); err != nil {
			return r.fault(node.Line, at, "must be base64")
		}
	}
	return node
}

func (r *Result) object(s *Schema, node *manifest.Node, at *field.Path) *manifest.Node {
	kept := &manifest.Node{Type: manifest.Object, Line: node.Line, Fields: make([]manifest.Field, 0, len(node.Fields))}
	for _, f := range node.Fields {
		of, path := s.Properties[f.Key], at.Child(f.Key)
		if s.AdditionalProperties != nil {
			of, path = s.AdditionalProperties, at.Key(f.Key)
		}
		switch {
		case of == nil:
			r.fault(f.Line, path, "unknown field%s", s.hint(f.Key))
		case f.Value.Type == manifest.Null && s.AdditionalProperties != nil && !of.Nullable:
			r.Warnings = append(r.Warnings, manifest.Problem{Line: f.Line, Field: path.String(), Message: "has no value, so Kubernetes drops this key"})
		case f.Value.Type != manifest.Null && !of.ignored:
			if f.Value = r.check(of, f.Value, path); f.Value != nil {
				kept.Fields = append(kept.Fields, f)
			}
		}
	}
	for _, name := range s.Required {
		if value := node.Get(name); value == nil {
			r.fault(node.Line, at.Child(name), "Required value")
		} else if value.Type == manifest.Null && !s.Properties[name].Nullable {
			r.fault(value.Line, at.Child(name), "Required value: it is empty, so check the indentation of what follows")
		}
	}
	return kept
}

func (r *Result) list(s *Schema, node *manifest.Node, at *field.Path) *manifest.Node {
	switch count := len(node.Items); {
	case count < s.MinItems:
		return r.fault(node.Line, at, "must have at least %d items", s.MinItems)
	case s.MaxItems > 0 && count > s.MaxItems:
		return r.fault(node.Line, at, "must have at most %d items", s.MaxItems)
	}
	kept := &manifest.Node{Type: manifest.List, Line: node.Line, Items: make([]*manifest.Node, 0, len(node.Items))}
	seen := map[string]bool{}
	for i, item := range node.Items {
		if checked := r.check(s.Items, item, at.Index(i)); checked != nil {
			kept.Items = append(kept.Items, checked)
		}
		if len(s.ListKeys) > 0 {
			var id []byte
			for _, key := range s.ListKeys {
				id = append(id, item.Get(key).JSON()...)
			}
			if seen[string(id)] {
				r.fault(item.Line, at.Index(i), "Duplicate value: %s", id)
			}
			seen[string(id)] = true
		}
	}
	return kept
}

func (r *Result) number(s *Schema, node *manifest.Node, at *field.Path) *manifest.Node {
	value, err := strconv.ParseFloat(node.Text, 64)
	switch {
	case err != nil:
		return r.fault(node.Line, at, "%s is out of range", node.Spelling)
	case s.Minimum != nil && value < *s.Minimum:
		return r.fault(node.Line, at, "must be at least %v", *s.Minimum)
	case s.Maximum != nil && value > *s.Maximum:
		return r.fault(node.Line, at, "must be at most %v", *s.Maximum)
	}
	if digits := strings.TrimLeft(node.Spelling, "+-"); len(digits) > 1 && digits[0] == '0' && strings.Trim(digits, "01234567") == "" && math.Abs(value) > 7 {
		r.fault(node.Line, at, "a leading zero makes %s octal, which is %s; remove the zero", node.Spelling, node.Text)
	}
	if s.Type != "integer" {
		return node
	}
	whole := *node
	if strings.ContainsAny(node.Text, ".eE") { // 2.0 and 1e3 are whole numbers
		whole.Text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	bits := 64
	if s.Format == "int32" {
		bits = 32
	}
	if _, err := strconv.ParseInt(whole.Text, 10, bits); err != nil {
		return r.fault(node.Line, at, "must be a whole number of at most %d bits, not %s", bits, node.Spelling)
	}
	return &whole
}

// typeHint gives the likely fix for a value of the wrong type.
func typeHint(wanted manifest.Type, node *manifest.Node, at *field.Path) string {
	switch {
	case wanted == manifest.String && node.Type == manifest.Number && durations()[lastName(at)]:
		if nanoseconds, err := strconv.ParseInt(node.Text, 10, 64); err == nil && nanoseconds >= int64(time.Millisecond) {
			return fmt.Sprintf(": for that many nanoseconds, write %q", time.Duration(nanoseconds))
		}
		return fmt.Sprintf(`: a duration needs a unit, such as "%[1]ss" or "%[1]sms"`, node.Spelling)
	case wanted == manifest.String && node.Spelling != "":
		return fmt.Sprintf("; write %q in quotes", node.Spelling)
	case (wanted == manifest.Number || wanted == manifest.Bool) && node.Type == manifest.String:
		return fmt.Sprintf(" (%q)", node.Text)
	case wanted == manifest.List && node.Type != manifest.Null:
		return "; begin each item with a dash"
	}
	return ""
}

func lastName(at *field.Path) string {
	path := at.String()
	return path[strings.LastIndexByte(path, '.')+1:]
}

// hint says what an unknown key may have been meant for: a field one level down, or one that is spelled much like it.
func (s *Schema) hint(key string) string {
	if key == "destination" && s.Properties["target"] != nil {
		return "; to choose clusters use target, and indent a destination of the entry's own under entry"
	}
	names := slices.Sorted(maps.Keys(s.Properties))
	for _, name := range names {
		inner := s.Properties[name]
		if inner.Items != nil {
			inner = inner.Items
		}
		if inner.Properties[key] != nil {
			return "; indent it under " + name
		}
	}
	if name := spelling.Nearest(key, names); name != "" {
		return "; did you mean " + name + "?"
	}
	return ""
}
