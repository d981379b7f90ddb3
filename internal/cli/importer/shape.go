package importer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// dialect is the program for which an entry was written. Each reads keys and values in its own way.
type dialect uint8

const (
	// configWrite is `consul config write`, which takes only the spellings that Consul's client declares.
	configWrite dialect = iota
	// agent is a server that reads its configuration.
	agent
	// dump is what a server sent, which may be a newer one than the client's types know.
	dump
	// providerJSON is Terraform's config_json, which the provider decodes without the client's aliases.
	providerJSON
	// providerBlocks is one of Terraform's typed resources, where a zero is the same as no value.
	providerBlocks
)

// shaper prepares an entry as someone wrote it for entry.Decode, which reads what a server sends. It follows the types
// of Consul's client, as Consul's own decoder does, and faults what that would refuse or quietly change.
type shaper struct {
	dialect dialect
	// lines is by path, in lower case. Paths have Consul's names, such as Routes[0].Match.
	lines              map[string]int
	problems, warnings []manifest.Problem
}

func newShaper(d dialect, root *manifest.Node) *shaper {
	return &shaper{dialect: d, lines: map[string]int{"": root.Line}}
}

// folded returns a field under any spelling.
func folded(object *manifest.Node, key string) *manifest.Node {
	if i := slices.IndexFunc(object.Fields, func(f manifest.Field) bool { return entry.Fold(f.Key) == key }); i >= 0 {
		return object.Fields[i].Value
	}
	return nil
}

// fault returns null, to stand in for the value.
func (s *shaper) fault(line int, path, format string, args ...any) *manifest.Node {
	s.problems = append(s.problems, manifest.Problem{Line: line, Field: path, Message: fmt.Sprintf(format, args...)})
	return &manifest.Node{Line: line}
}

func (s *shaper) lineOf(path string) int {
	for path = strings.ToLower(path); ; path = path[:max(strings.LastIndexAny(path, ".["), 0)] {
		if line, found := s.lines[path]; found {
			return line
		}
	}
}

func (s *shaper) shape(node *manifest.Node, t reflect.Type, path string) *manifest.Node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	isList := node.Type == manifest.List || node.Type == manifest.Blocks
	switch {
	case node.Type == manifest.Null || t == reflect.TypeFor[time.Time]():
		return node
	case t.Kind() == reflect.Interface:
		return s.freeForm(node, path)
	case t.Kind() == reflect.Slice && (isList || t.Elem().Kind() != reflect.Uint8):
		return s.list(node, t.Elem(), path)
	case t.Kind() == reflect.Map && isList:
		return s.mapping(node, node.Items, t.Elem(), path)
	case t.Kind() == reflect.Map:
		return s.mapping(node, []*manifest.Node{node}, t.Elem(), path)
	case len(node.Items) > 1 && t.Kind() == reflect.Struct:
		return s.fault(node.Items[1].Line, path, "duplicate block, first given on line %d; keep one", node.Line)
	case len(node.Items) == 1 && node.Items[0].Type != manifest.List:
		// HCL has only lists of blocks, so Consul takes any list of one for its item.
		return s.shape(node.Items[0], t, path)
	case t.Kind() == reflect.Struct && node.Type == manifest.Object:
		return s.object(node, t, path)
	case t.Kind() == reflect.Struct || node.Type >= manifest.List:
		return s.cannotHold(node, path)
	}
	return s.scalar(node, t, path)
}

func (s *shaper) cannotHold(node *manifest.Node, path string) *manifest.Node {
	return s.fault(node.Line, path, "the field cannot hold %.80s", node.JSON())
}

func (s *shaper) list(node *manifest.Node, element reflect.Type, path string) *manifest.Node {
	items := node.Items
	if node.Type < manifest.List || len(node.Fields) > 0 { // JSON's {} is no item
		items = []*manifest.Node{node}
	}
	list := &manifest.Node{Type: manifest.List, Line: node.Line}
	for i, item := range items {
		at := fmt.Sprintf("%s[%d]", path, i)
		s.lines[strings.ToLower(at)] = item.Line
		if item.Type == manifest.Null && s.dialect != providerBlocks {
			s.fault(item.Line, at, "is null, which Consul would take for an empty item; remove it")
		}
		list.Items = append(list.Items, s.shape(item, element, at))
	}
	return list
}

// mapping joins parts, as several blocks may fill one map.
func (s *shaper) mapping(node *manifest.Node, parts []*manifest.Node, element reflect.Type, path string) *manifest.Node {
	object := manifest.NewObject(node.Line)
	for _, part := range parts {
		if part.Type != manifest.Object {
			return s.cannotHold(node, path)
		}
		for _, f := range part.Fields {
			s.add(object, f, path+"["+f.Key+"]", element)
		}
	}
	return object.Node
}

func (s *shaper) add(object *manifest.ObjectBuilder, f manifest.Field, path string, t reflect.Type) {
	if first := object.Find(f.Key); first != nil {
		s.fault(f.Line, path, "duplicate key, first given on line %d; keep one", first.Line)
		return
	}
	s.lines[strings.ToLower(path)] = f.Line
	f.Value = s.shape(f.Value, t, path)
	object.Add(f)
}

func (s *shaper) object(node *manifest.Node, t reflect.Type, path string) *manifest.Node {
	object := manifest.NewObject(node.Line)
	for _, f := range node.Fields {
		if s.dialect == providerBlocks && isZero(f.Value) {
			continue
		}
		known, found := fieldFor(t, f.Key)
		switch at := child(path, f.Key); {
		case found:
			s.spelling(f, known, child(path, known.Name))
			f.Key = known.Name
			s.add(object, f, child(path, f.Key), known.Type)
		case s.dialect == providerJSON && isEmpty(f.Value):
			// The provider drops a key that the kind lacks, and this one holds nothing.
		case s.dialect == dump || slices.Contains(newerKeys[t.Name()], entry.Fold(f.Key)) || path == "" && (f.Key == "Kind" || f.Key == "kind"): // the type of a mesh has no Kind
			s.lines[strings.ToLower(at)] = f.Line
			object.Add(f)
		default:
			s.fault(f.Line, at, "Lictor has no such field, and nor has Consul's client%s", suggestion(t, f.Key))
		}
	}
	return object.Node
}

// newerKeys holds, by the client's type, the fields of Consul 2.1 that Lictor has and that client lacks.
var newerKeys = map[string][]string{
	"MeshDirectionalTLSConfig":      {"ecdhcurves"},
	"TerminatingGatewayConfigEntry": {"credentialinjection"},
	"LinkedService":                 {"credential"},
}

// isEmpty is isZero, also for an object with only such values.
func isEmpty(node *manifest.Node) bool {
	return isZero(node) || node.Type == manifest.Object && !slices.ContainsFunc(node.Fields, func(f manifest.Field) bool { return !isEmpty(f.Value) })
}

func child(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func isZero(node *manifest.Node) bool {
	switch node.Type {
	case manifest.Bool, manifest.Number:
		return node.Text == "false" || node.Text == "0"
	default:
		return node.Text == "" && len(node.Items)+len(node.Fields) == 0
	}
}

func fieldFor(t reflect.Type, key string) (reflect.StructField, bool) {
	for f := range t.Fields() {
		if strings.EqualFold(f.Name, strings.ReplaceAll(key, "_", "")) || isAlias(f, key) {
			return f, true
		}
	}
	return reflect.StructField{}, false
}

func isAlias(f reflect.StructField, key string) bool {
	return key != "" && slices.Contains(strings.Split(strings.ToLower(f.Tag.Get("alias")), ","), strings.ToLower(key))
}

// spelling checks that the dialect takes a key for the field that it resembles.
func (s *shaper) spelling(f manifest.Field, known reflect.StructField, path string) {
	switch {
	case s.dialect == configWrite && path == "Kind" && f.Key != "Kind" && f.Key != "kind",
		s.dialect == configWrite && !strings.EqualFold(f.Key, known.Name) && !isAlias(known, f.Key):
		s.fault(f.Line, path, "`consul config write` refuses the spelling %s; write %s", f.Key, known.Name)
	case s.dialect == providerJSON && !strings.EqualFold(f.Key, known.Name):
		s.warnings = append(s.warnings, manifest.Problem{Line: f.Line, Field: path, Message: fmt.Sprintf(
			"is read as %s, but Terraform's provider drops the spelling %s, so Consul may lack the value", known.Name, f.Key)})
	}
}

func suggestion(t reflect.Type, key string) string {
	var names []string
	for f := range t.Fields() {
		names = append(names, f.Name)
	}
	if nearest := spelling.Nearest(key, names); nearest != "" {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
