package terraform

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"lictor.dev/lictor/internal/cli/manifest"
)

// toNode converts a known value. Where expr, which may be nil, spells its parts out, they get their own lines.
func toNode(value cty.Value, expr hcl.Expression, line int) *manifest.Node {
	node := &manifest.Node{Line: line}
	switch t := value.Type(); {
	case value.IsNull():
	case t == cty.String:
		node.Type, node.Text = manifest.String, value.AsString()
	case t == cty.Bool:
		node.Type, node.Text = manifest.Bool, strconv.FormatBool(value.True())
		node.Spelling = node.Text
	case t == cty.Number:
		node.Type, node.Text = manifest.Number, value.AsBigFloat().Text('g', 21)
		node.Spelling = node.Text
		if value.AsBigFloat().IsInf() {
			return &manifest.Node{Line: line, Doubt: &manifest.Problem{Line: line, Message: "the number is infinite"}}
		}
	case t.IsObjectType() || t.IsMapType():
		node.Type = manifest.Object
		written := writtenKeys(expr)
		for key, element := range value.Elements() {
			f := manifest.Field{Key: key.AsString(), Line: lineOf(written[key.AsString()], line)}
			f.Value = toNode(element, written[f.Key], f.Line)
			node.Fields = append(node.Fields, f)
		}
	default:
		node.Type = manifest.List
		written := make([]hcl.Expression, value.LengthInt())
		if expr != nil {
			items, _ := hcl.ExprList(expr) // none, unless it is written as a list
			copy(written, items)
		}
		for n, element := range value.AsValueSlice() {
			node.Items = append(node.Items, toNode(element, written[n], lineOf(written[n], line)))
		}
	}
	return node
}

func lineOf(expr hcl.Expression, otherwise int) int {
	if expr == nil {
		return otherwise
	}
	return expr.Range().Start.Line
}

// writtenKeys returns the values of an object's constant keys, if expr is written as one.
func writtenKeys(expr hcl.Expression) map[string]hcl.Expression {
	if expr == nil {
		return nil
	}
	pairs, _ := hcl.ExprMap(expr)
	written := map[string]hcl.Expression{}
	for _, pair := range pairs {
		written[literal(&hcl.Attribute{Expr: pair.Key})] = pair.Value
	}
	return written
}
