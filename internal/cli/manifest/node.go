package manifest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Type is the JSON type of a value.
type Type uint8

// The types. Blocks is HCL's way to write either an object or a list of objects; only a schema can tell which.
const (
	Null Type = iota
	Bool
	Number
	String
	List
	Object
	Blocks
)

func (t Type) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "an object", "a block"}[t]
}

// Node is a value and the line on which it begins. Its methods accept nil, which stands for an absent value.
// Aliases share their anchor's node, so a tree must not be changed.
type Node struct {
	Type Type
	Line int
	// Text is a string's content, or the JSON for a boolean or a number.
	Text string
	// Spelling is a boolean or a number as its author wrote it.
	Spelling string
	// Items belong to a List or Blocks, and Fields to an Object.
	Items  []*Node
	Fields []Field
	// Doubt is set where the text could mean more than one thing.
	Doubt *Problem
}

// NewString returns a string at a line.
func NewString(text string, line int) *Node { return &Node{Type: String, Line: line, Text: text} }

// Field is one key of an object.
type Field struct {
	Key   string
	Line  int
	Value *Node
}

// Get follows a chain of keys, and returns nil if one is absent.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil {
			break
		}
		i := slices.IndexFunc(n.Fields, func(f Field) bool { return f.Key == key })
		if i < 0 {
			return nil
		}
		n = n.Fields[i].Value
	}
	return n
}

// String returns a string's content, and nothing for other types.
func (n *Node) String() string {
	if n == nil || n.Type != String {
		return ""
	}
	return n.Text
}

// List returns a list's items, and nothing for other types.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Without returns a copy of an object that lacks these keys.
func (n *Node) Without(keys ...string) *Node {
	if n == nil {
		return nil
	}
	rest := *n
	rest.Fields = slices.DeleteFunc(slices.Clone(n.Fields), func(f Field) bool { return slices.Contains(keys, f.Key) })
	return &rest
}

// With returns a copy of an object in which key has this value.
func (n *Node) With(key string, value *Node) *Node {
	rest := n.Without(key)
	rest.Fields = append(rest.Fields, Field{Key: key, Line: value.Line, Value: value})
	return rest
}

// leaf stands for any value of a field whose line is all that matters.
var leaf = &Node{}

// Outline returns as much of a tree as LineOf needs, which takes a fraction of the memory. It stops at some keys.
func (n *Node) Outline(except ...string) *Node {
	outline := &Node{Type: n.Type, Line: n.Line, Items: slices.Clone(n.Items), Fields: slices.Clone(n.Fields)}
	for i, item := range n.Items {
		outline.Items[i] = item.Outline(except...)
	}
	for i, f := range n.Fields {
		if outline.Fields[i].Value = leaf; f.Value.Type >= List && !slices.Contains(except, f.Key) {
			outline.Fields[i].Value = f.Value.Outline(except...)
		}
	}
	return outline
}

// LineOf returns the line of a path such as spec.subsets[v1].filter, or else that of its nearest ancestor.
func (n *Node) LineOf(path string) int {
	line := n.Line
	for path != "" {
		next, at, rest := n.step(strings.TrimPrefix(path, "."))
		if next == nil {
			break
		}
		n, line, path = next, at, rest
	}
	return line
}

// step follows the first part of path. A key may hold dots and brackets, so the longest that fits wins.
func (n *Node) step(path string) (next *Node, line int, rest string) {
	if n.Type == List {
		index, rest, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
		if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(n.Items) {
			return n.Items[i], n.Items[i].Line, rest
		}
	}
	for _, f := range n.Fields {
		for _, spelled := range []string{f.Key, "[" + f.Key + "]"} {
			after, found := strings.CutPrefix(path, spelled)
			if found && len(after) < len(path) && (after == "" || after[0] == '.' || after[0] == '[') && (next == nil || len(after) < len(rest)) {
				next, line, rest = f.Value, f.Line, after
			}
		}
	}
	return next, line, rest
}

// JSON returns the value as JSON, with its keys in their order. Blocks are a list.
func (n *Node) JSON() []byte { return n.appendJSON(nil) }

func (n *Node) appendJSON(out []byte) []byte {
	if n == nil {
		return append(out, "null"...)
	}
	switch n.Type {
	case Null:
		return append(out, "null"...)
	case String:
		return appendString(out, n.Text)
	case List, Blocks:
		out = append(out, '[')
		for i, item := range n.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	case Object:
		out = append(out, '{')
		for i, f := range n.Fields {
			if i > 0 {
				out = append(out, ',')
			}
			out = f.Value.appendJSON(append(appendString(out, f.Key), ':'))
		}
		return append(out, '}')
	default:
		return append(out, n.Text...)
	}
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return append(out, quoted...)
}

// Doubts returns the places in the tree whose meaning is in doubt.
func (n *Node) Doubts() []Problem { return n.doubts(nil, nil) }

// doubts appends every Doubt in the tree, with its path.
func (n *Node) doubts(found []Problem, path *field.Path) []Problem {
	if n.Doubt != nil {
		problem := *n.Doubt
		if problem.Field != "" {
			problem.Field = path.Child(problem.Field).String()
		} else if path != nil {
			problem.Field = path.String()
		}
		found = append(found, problem)
	}
	for i, item := range n.Items {
		if item.mayHoldDoubt() {
			found = item.doubts(found, path.Index(i))
		}
	}
	for _, f := range n.Fields {
		if f.Value.mayHoldDoubt() {
			found = f.Value.doubts(found, path.Child(f.Key))
		}
	}
	return found
}

func (n *Node) mayHoldDoubt() bool { return n.Type >= List || n.Doubt != nil }

// ObjectBuilder collects an object's fields, and notices a key that is given twice.
type ObjectBuilder struct {
	Node  *Node
	index map[string]int
}

// NewObject starts an object at a line.
func NewObject(line int) *ObjectBuilder {
	return &ObjectBuilder{Node: &Node{Type: Object, Line: line}, index: map[string]int{}}
}

// Find returns the field with that key, or nil.
func (b *ObjectBuilder) Find(key string) *Field {
	if i, found := b.index[key]; found {
		return &b.Node.Fields[i]
	}
	return nil
}

// Add appends a field. One whose key is taken is left out, and becomes the object's Doubt.
func (b *ObjectBuilder) Add(f Field) {
	if first := b.Find(f.Key); first != nil {
		b.doubt(Problem{Line: f.Line, Field: f.Key, Message: fmt.Sprintf("duplicate key, first given on line %d; keep one", first.Line)})
		return
	}
	b.index[f.Key] = len(b.Node.Fields)
	b.Node.Fields = append(b.Node.Fields, f)
}

// AddBlock appends an object to the Blocks of that key.
func (b *ObjectBuilder) AddBlock(key string, line int, object *Node) {
	if earlier := b.Find(key); earlier != nil && earlier.Value.Type == Blocks {
		earlier.Value.Items = append(earlier.Value.Items, object)
	} else {
		b.Add(Field{Key: key, Line: line, Value: &Node{Type: Blocks, Line: line, Items: []*Node{object}}})
	}
}

func (b *ObjectBuilder) doubt(problem Problem) {
	if b.Node.Doubt == nil {
		b.Node.Doubt = &problem
	}
}
