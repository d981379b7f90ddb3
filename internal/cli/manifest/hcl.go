package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/hcl/ast"
	hclparser "github.com/hashicorp/hcl/hcl/parser"
	"github.com/hashicorp/hcl/hcl/scanner"
	"github.com/hashicorp/hcl/hcl/token"
)

// parseHCL reads HCL 1, the version in which Consul reads config entries. A file is one object.
func parseHCL(text []byte, emit func(*Node) bool) *Problem {
	text = bytes.ReplaceAll(text, []byte("\r\n"), newline) // as the parser does, for the scan that precedes it
	if problem := scanHCL(text); problem != nil {
		return problem
	}
	file, err := hclparser.Parse(text)
	if placed, ok := errors.AsType[*hclparser.PosError](err); ok {
		return &Problem{Line: max(placed.Pos.Line, 1), Message: "HCL: " + placed.Err.Error()}
	} else if err != nil {
		return &Problem{Line: 1 + bytes.Count(bytes.TrimSpace(text), newline), Message: "HCL: " + err.Error()}
	}
	if list, ok := file.Node.(*ast.ObjectList); ok && len(list.Items) > 0 {
		emit(hclObject(list.Items, list.Items[0].Pos().Line))
	}
	return nil
}

// scanHCL finds what the parser mishandles: it recurses without limit, and drops a last key that has no value.
func scanHCL(text []byte) (problem *Problem) {
	s := scanner.New(text)
	s.Error = func(position token.Pos, message string) {
		if problem == nil {
			problem = &Problem{Line: max(position.Line, 1), Message: "HCL: " + message}
		}
	}
	var open []int // for each open bracket, the depth outside it
	var last token.Token
	depth, labels := 0, 0
	for t := s.Scan(); t.Type != token.EOF && problem == nil; t = s.Scan() {
		switch t.Type {
		case token.COMMENT:
			continue
		case token.LBRACE, token.LBRACK:
			open = append(open, depth)
			if depth += max(labels, 1); depth > MaxDepth { // each label of a block is a level
				return tooDeep(t.Pos.Line)
			}
		case token.RBRACE, token.RBRACK:
			if last.Type == token.ASSIGN {
				return noValue(last)
			}
			if len(open) > 0 {
				depth, open = open[len(open)-1], open[:len(open)-1]
			}
		}
		if labels++; last.Type == token.ASSIGN || t.Type != token.IDENT && t.Type != token.STRING {
			labels = 0
		}
		last = t
	}
	if problem == nil && last.Type == token.ASSIGN {
		return noValue(last)
	}
	return problem
}

func noValue(assign token.Token) *Problem {
	return &Problem{Line: assign.Pos.Line, Message: "HCL: no value follows ="}
}

func hclObject(items []*ast.ObjectItem, line int) *Node {
	object := NewObject(line)
	for _, item := range items {
		line := item.Pos().Line
		value := hclValue(item.Val)
		for i := len(item.Keys) - 1; i > 0; i-- { // Subsets "v1" {...} is Subsets { v1 {...} }
			label := hclLiteral(item.Keys[i].Token)
			value = &Node{Type: Object, Line: line, Fields: []Field{{Key: label.Text, Line: line, Value: value}}, Doubt: label.Doubt}
		}
		key := hclLiteral(item.Keys[0].Token)
		if key.Doubt != nil {
			object.doubt(*key.Doubt)
		}
		if value.Type == Object {
			object.AddBlock(key.Text, line, value)
		} else {
			object.Add(Field{Key: key.Text, Line: line, Value: value})
		}
	}
	return object.Node
}

func hclValue(value ast.Node) *Node {
	switch value := value.(type) {
	case *ast.ObjectType:
		return hclObject(value.List.Items, value.Pos().Line)
	case *ast.ListType:
		list := &Node{Type: List, Line: value.Pos().Line}
		for _, item := range value.List {
			list.Items = append(list.Items, hclValue(item))
		}
		return list
	case *ast.LiteralType:
		return hclLiteral(value.Token)
	}
	return &Node{Line: 1, Doubt: &Problem{Line: 1, Message: "HCL: a value is missing"}}
}

func hclLiteral(t token.Token) (node *Node) {
	line := max(t.Pos.Line, 1)
	defer func() {
		if recover() != nil { // the library's way to report a number out of range or a bad escape
			node = &Node{Line: line, Doubt: &Problem{Line: line, Message: fmt.Sprintf("HCL: cannot read the value %s", t.Text)}}
		}
	}()
	switch value := t.Value().(type) {
	case string:
		return &Node{Type: String, Line: line, Text: value}
	case bool:
		return &Node{Type: Bool, Line: line, Text: t.Text, Spelling: t.Text}
	default:
		text, _ := json.Marshal(value) // a finite number
		return &Node{Type: Number, Line: line, Text: string(text), Spelling: t.Text}
	}
}
