package importer

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// shaper prepares a file in Consul's form for entry.Decode, which reads what a server sends. A file can say more: it
// has lines, HCL blocks whose meaning depends on the field, and things that could be read two ways.
type shaper struct {
	// lines is by the paths that entry.Decode and the rules report.
	lines    map[string]int
	problems []manifest.Problem
}

func fold(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// folded returns a field under any spelling that Consul accepts.
func folded(object *manifest.Node, key string) *manifest.Node {
	for _, f := range object.Fields {
		if fold(f.Key) == key {
			return f.Value
		}
	}
	return nil
}

func (s *shaper) fault(line int, path, format string, args ...any) {
	s.problems = append(s.problems, manifest.Problem{Line: line, Field: path, Message: fmt.Sprintf(format, args...)})
}

func (s *shaper) lineOf(path string) int {
	for {
		if line, found := s.lines[path]; found {
			return line
		}
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
}

func (s *shaper) entry(root *manifest.Node, kind *kinds.Kind) *manifest.Node {
	return s.shape(root, reflect.TypeOf(kind.NewBody()), "")
}

// freeForm stands for any value of which nothing is known.
var freeForm = reflect.TypeFor[runtime.RawExtension]()

func (s *shaper) shape(node *manifest.Node, t reflect.Type, path string) *manifest.Node {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[v1beta1.Duration]():
		// Consul reads a number as nanoseconds, and writes some durations so. No one means less than a millisecond.
		if value, _ := strconv.ParseFloat(node.Text, 64); node.Type == manifest.Number && value != 0 && math.Abs(value) < float64(time.Millisecond) {
			s.fault(node.Line, path, `Consul would read %[1]s as nanoseconds; a duration needs a unit, such as "%[1]ss" or "%[1]sms"`, node.Spelling)
		}
		return node
	case node.Type < manifest.List:
		return node
	case t.Kind() == reflect.Slice && node.Type == manifest.Object:
		return s.list(&manifest.Node{Line: node.Line, Items: []*manifest.Node{node}}, t.Elem(), path)
	case t.Kind() == reflect.Slice:
		return s.list(node, t.Elem(), path)
	case t == freeForm && (node.Type == manifest.List || node.Type == manifest.Blocks && len(node.Items) > 1 && strings.HasSuffix(path, "]")):
		return s.list(node, t, path)
	case node.Type == manifest.Object:
		return s.object([]*manifest.Node{node}, t, path)
	case node.Type == manifest.Blocks && len(node.Items) > 1 && t.Kind() != reflect.Map && t != freeForm:
		s.fault(node.Items[1].Line, path, "duplicate block, first given on line %d; keep one", node.Line)
		return node
	case node.Type == manifest.Blocks || len(node.Items) == 1 && node.Items[0].Type == manifest.Object:
		return s.object(node.Items, t, path)
	}
	return node
}

func (s *shaper) list(node *manifest.Node, element reflect.Type, path string) *manifest.Node {
	list := &manifest.Node{Type: manifest.List, Line: node.Line}
	for i, item := range node.Items {
		at := fmt.Sprintf("%s[%d]", path, i)
		s.lines[at] = item.Line
		list.Items = append(list.Items, s.shape(item, element, at))
	}
	return list
}

// object joins the parts of one object, as several blocks may fill one map.
func (s *shaper) object(parts []*manifest.Node, t reflect.Type, path string) *manifest.Node {
	object := &manifest.Node{Type: manifest.Object, Line: parts[0].Line}
	seen := map[string]int{}
	for _, part := range parts {
		for _, f := range part.Fields {
			id, of, at := f.Key, freeForm, path+"["+f.Key+"]"
			if t.Kind() == reflect.Map {
				of = t.Elem()
			} else if t.Kind() == reflect.Struct && t != freeForm {
				id = fold(f.Key)
				name := f.Key
				if known, found := t.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, id) }); found && !known.Anonymous {
					of = known.Type
					name, _, _ = strings.Cut(known.Tag.Get("json"), ",")
				}
				at = strings.TrimPrefix(path+"."+name, ".")
			}
			if first, repeated := seen[id]; repeated {
				s.fault(f.Line, at, "duplicate key, first given on line %d; keep one", first)
			}
			seen[id], s.lines[at] = f.Line, f.Line
			f.Value = s.shape(f.Value, of, at)
			object.Fields = append(object.Fields, f)
		}
	}
	return object
}
