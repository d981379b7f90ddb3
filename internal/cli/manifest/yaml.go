package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// parseYAML calls emit with each document until it returns false.
func parseYAML(text []byte, emit func(*Node) bool) *Problem {
	depth := loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > MaxDepth {
			return errors.New(tooDeep(0).Message)
		}
		return nil
	})
	text, tooLarge := beforeOversized(text)
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithPlugin(loaderlimits.New(depth)))
	if err != nil {
		return syntaxProblem(text, err)
	}
	var c converter
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			return tooLarge
		} else if err != nil {
			return syntaxProblem(text, err)
		}
		c.anchors = map[*yaml.Node]*anchored{}
		root := c.convert(&document, 0)
		if c.refusal != nil {
			return c.refusal
		}
		if !emit(root) {
			return nil
		}
	}
}

const noBreakSpace = "\u00a0"

// syntaxProblem places a parser's error, and names the common causes that its words hide.
func syntaxProblem(text []byte, err error) *Problem {
	cause, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Problem{Line: 1, Message: err.Error()}
	}
	problem := &Problem{Line: max(cause.Mark.Line, 1), Message: cause.Message}
	if cause.Stage == yaml.ReaderStage {
		problem.Line = 1 + bytes.Count(text[:min(cause.Mark.Index, len(text))], newline)
	}
	line := lineOf(text, problem.Line)
	content := strings.TrimLeft(line, " \t-")
	switch {
	case strings.Contains(line[:len(line)-len(content)], "\t"):
		problem.Message = "a tab in the indentation; YAML allows only spaces there"
	case strings.Contains(line, noBreakSpace) || strings.Contains(lineOf(text, problem.Line-1), noBreakSpace):
		if !strings.Contains(line, noBreakSpace) {
			problem.Line--
		}
		problem.Message = "a no-break space (U+00A0), as web pages leave; replace it with a space"
	case strings.HasPrefix(content, "```"):
		problem.Message = "a Markdown code fence; remove it"
	case strings.Contains(content, "{{"):
		problem.Message += "; if this is a template, render it first"
	case strings.HasSuffix(strings.TrimSpace(content), " *") || strings.HasPrefix(content, "*:") || strings.TrimSpace(content) == "*":
		problem.Message = `a bare * begins a YAML alias; write "*" in quotes`
	case cause.ContextMsg != "" && cause.ContextMark.Line > 0 && cause.ContextMark.Line != problem.Line:
		problem.Message += fmt.Sprintf(" (%s that begins on line %d)", cause.ContextMsg, cause.ContextMark.Line)
	}
	return problem
}

func lineOf(text []byte, number int) string {
	for line := range bytes.Lines(text) {
		if number--; number == 0 {
			return string(line)
		}
	}
	return ""
}

// converter turns YAML's tree into ours. An alias shares its anchor's node, so the work is linear in the text, and
// a file whose aliases stand for too much is refused before anything is expanded.
type converter struct {
	anchors    map[*yaml.Node]*anchored
	size       int // bytes of JSON so far, roughly, with aliases expanded
	aliasBytes int
	deepest    int
	refusal    *Problem
}

type anchored struct {
	node         *Node // nil while it is being converted
	size, height int
}

func (c *converter) refuse(problem *Problem) *Node {
	if c.refusal == nil {
		c.refusal = problem
	}
	return &Node{}
}

func (c *converter) convert(y *yaml.Node, depth int) *Node {
	switch {
	case c.refusal != nil:
		return &Node{}
	case y.Kind == yaml.AliasNode:
		return c.alias(y, depth)
	case y.Anchor == "":
		return c.value(y, depth)
	}
	anchor, size, deepest := &anchored{}, c.size, c.deepest
	c.anchors[y], c.deepest = anchor, depth
	node := c.value(y, depth)
	*anchor = anchored{node: node, size: c.size - size, height: c.deepest - depth}
	c.deepest = max(c.deepest, deepest)
	return node
}

func (c *converter) alias(y *yaml.Node, depth int) *Node {
	anchor := c.anchors[y.Alias]
	switch {
	case anchor == nil:
		return c.refuse(&Problem{Line: y.Line, Message: fmt.Sprintf("alias *%s has its anchor in another document, where kubectl does not look", y.Value)})
	case anchor.node == nil:
		return c.refuse(&Problem{Line: y.Line, Message: fmt.Sprintf("alias *%s is inside its own anchor", y.Value)})
	case depth+anchor.height > MaxDepth:
		return c.refuse(tooDeep(y.Line))
	}
	c.size += anchor.size
	c.deepest = max(c.deepest, depth+anchor.height)
	if c.aliasBytes += anchor.size; c.aliasBytes > MaxAliasBytes {
		return c.refuse(&Problem{Line: y.Line, Message: fmt.Sprintf("aliases expand past the limit of %d MiB", MaxAliasBytes>>20)})
	}
	return anchor.node
}

func (c *converter) value(y *yaml.Node, depth int) *Node {
	if depth > MaxDepth {
		return c.refuse(tooDeep(y.Line))
	}
	c.deepest = max(c.deepest, depth)
	c.size += len(y.Value) + len(`"": ,`)
	switch y.Kind {
	case yaml.DocumentNode:
		if len(y.Content) > 0 {
			return c.convert(y.Content[0], depth)
		}
	case yaml.SequenceNode:
		list := &Node{Type: List, Line: y.Line, Items: make([]*Node, len(y.Content))}
		for i, item := range y.Content {
			list.Items[i] = c.convert(item, depth+1)
			y.Content[i] = nil // a long list need not be in memory twice
		}
		return list
	case yaml.MappingNode:
		return c.mapping(y, depth)
	case yaml.ScalarNode:
		return scalar(y)
	}
	return &Node{Line: y.Line}
}

func (c *converter) mapping(y *yaml.Node, depth int) *Node {
	object := NewObject(y.Line)
	object.Node.Fields = make([]Field, 0, len(y.Content)/2)
	var merged []Field
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, value := c.convert(y.Content[i], depth+1), c.convert(y.Content[i+1], depth+1)
		f := Field{Key: key.Text, Line: y.Content[i].Line, Value: value}
		switch {
		case y.Content[i].Tag == "!!merge":
			merged = append(merged, mergedFields(object, f)...)
		case key.Type == Null || key.Type >= List:
			object.doubt(Problem{Line: f.Line, Message: "a key must be text, not " + key.Type.String()})
		case key.Type != String && key.Spelling != key.Text:
			object.doubt(Problem{Line: f.Line, Field: key.Spelling, Message: fmt.Sprintf("kubectl reads this key as %s; put it in quotes", key.Text)})
		default:
			object.Add(f)
		}
	}
	for _, f := range merged {
		if object.Find(f.Key) == nil {
			object.Add(f)
		}
	}
	return object.Node
}

// mergedFields returns what a << key brings, earlier sources first.
func mergedFields(object *ObjectBuilder, merge Field) (fields []Field) {
	sources := merge.Value.Items
	if merge.Value.Type != List {
		sources = []*Node{merge.Value}
	}
	for _, source := range sources {
		if source.Type != Object {
			object.doubt(Problem{Line: merge.Line, Message: "<< can merge only objects, not " + source.Type.String()})
		} else if source.Doubt != nil {
			object.doubt(*source.Doubt)
		}
		for _, f := range source.Fields {
			// YAML lets the object's own key win, but kubectl lets the later one.
			if own := object.Find(f.Key); own != nil {
				object.doubt(Problem{Line: own.Line, Field: f.Key, Message: fmt.Sprintf(
					"kubectl replaces this value with the one that << merges on line %d; put << first", merge.Line)})
			}
		}
		fields = append(fields, source.Fields...)
	}
	return fields
}

// oldBooleans are those of YAML 1.1, which is what kubectl reads.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func scalar(y *yaml.Node) *Node {
	node := &Node{Type: String, Line: y.Line, Text: y.Value}
	switch y.Tag {
	case "!!null":
		return &Node{Line: y.Line}
	case "!!str":
		if truth, found := oldBooleans[y.Value]; found && y.Style == 0 {
			node.Type, node.Text, node.Spelling = Bool, strconv.FormatBool(truth), y.Value
		}
	case "!!timestamp", "!!merge":
	case "!!bool", "!!int", "!!float":
		node.Type, node.Spelling = Number, y.Value
		if y.Tag == "!!bool" {
			node.Type = Bool
		}
		var value any
		err := y.Load(&value)
		encoded, unfit := json.Marshal(value)
		if node.Text = string(encoded); err != nil || unfit != nil {
			return &Node{Line: y.Line, Doubt: &Problem{Line: y.Line, Message: fmt.Sprintf("%s is not %s that JSON can hold", y.Value, node.Type)}}
		}
	default:
		node.Doubt = &Problem{Line: y.Line, Message: fmt.Sprintf("the YAML tag %s has no meaning here; put a value that begins with ! in quotes", y.Tag)}
	}
	return node
}
