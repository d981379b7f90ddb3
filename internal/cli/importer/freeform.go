package importer

import (
	"fmt"
	"math"
	"strconv"

	"lictor.dev/lictor/internal/cli/manifest"
)

// freeForm returns a value of a map such as a proxy's Config, as Consul stores it. With no type to tell a block from a
// list, Consul takes a list of one for its item, and then does the same to every map's values within that.
func (s *shaper) freeForm(node *manifest.Node, path string) *manifest.Node {
	if len(node.Items) == 1 && node.Items[0].Type >= manifest.List { // Consul does the same to a plain list that Lictor writes
		return s.unwrapped(node.Items[0], path, true)
	}
	return s.unwrapped(node, path, false)
}

func (s *shaper) unwrapped(node *manifest.Node, path string, unwrap bool) *manifest.Node {
	shaped := &manifest.Node{Type: node.Type, Line: node.Line, Text: node.Text}
	if value, _ := strconv.ParseFloat(node.Text, 64); node.Type == manifest.Number {
		if readAsOctal(node, value) {
			s.fault(node.Line, path, "a leading zero makes %s octal, which is %v; remove the zero", node.Spelling, value)
		} else if math.Abs(value) > maxExact && s.dialect != dump {
			s.fault(node.Line, path, "Consul would round %s, as it keeps only 53 bits of a number here", node.Spelling)
		}
	}
	for i, item := range node.Items {
		shaped.Items = append(shaped.Items, s.unwrapped(item, fmt.Sprintf("%s[%d]", path, i), unwrap))
	}
	for _, f := range node.Fields {
		if unwrap && len(f.Value.Items) == 1 {
			f.Value = f.Value.Items[0]
		}
		f.Value = s.unwrapped(f.Value, path+"["+f.Key+"]", unwrap)
		shaped.Fields = append(shaped.Fields, f)
	}
	return shaped
}
