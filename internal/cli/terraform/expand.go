package terraform

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"

	"lictor.dev/lictor/internal/cli/manifest"
)

// maxInstances bounds a resource's count.
const maxInstances = 10_000

// metaArguments are addressed to Terraform, not to the provider.
var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection", "timeouts"}

// credentials go into no manifest, so it does not matter whether they are known.
var credentials = []string{"token", "peering_token"}

// standInID and its address stand for the ID of an ACL object, which only Consul has. That serves only in the links, which
// refer to another resource by it.
const standInID = "\uFFFDid-of:"

var links = []string{"policies", "policy", "role_id", "token_id"}

// Resources returns every instance of our resources in the files that were added. One block whose instances cannot
// be known gives one Resource.
func (ms *Modules) Resources() (all []Resource) {
	for _, m := range ms.inOrder {
		ms.findOverrides(m)
		for _, s := range m.resources {
			kind, _, _ := strings.Cut(s.name, ".")
			block := Resource{Block: Block{m.folder, s.name}, Type: kind, Address: s.name, File: s.at.Filename, Values: manifest.NewObject(s.at.Start.Line).Node}
			if !Read(kind) {
				all = append(all, block)
				continue
			}
			block.Source = string(s.whole.SliceBytes(m.texts[block.File]))
			instances, problems := m.instances(s)
			if len(problems) > 0 {
				block.fault("", problems)
				all = append(all, block)
			}
			for _, in := range instances {
				all = append(all, m.resource(block, s, in))
			}
		}
	}
	return all
}

func (r *Resource) fault(attribute string, problems []problem) {
	for _, p := range problems {
		p.Field = cmp.Or(p.Field, attribute)
		r.Problems, r.Unknown = append(r.Problems, p.Problem), r.Unknown || p.source != ""
	}
}

// instance is one turn of count or for_each.
type instance struct {
	// key is the number or string in its address, or else null.
	key   cty.Value
	bound bindings
}

func (in instance) address(s *symbol) string {
	if in.key.IsNull() {
		return s.name
	}
	return fmt.Sprintf("%s[%s]", s.name, toNode(in.key, nil, 0).JSON())
}

func (m *module) instances(s *symbol) (instances []instance, problems []problem) {
	switch count, each := s.body.attributes["count"], s.body.attributes["for_each"]; {
	case s.again != nil:
		return nil, s.twice()
	case count != nil:
		instances, problems = m.counted(count.Expr)
		return instances, within(count.Name, problems)
	case each != nil:
		instances, problems = m.forEach(each.Expr, "each", nil)
		return instances, within(each.Name, problems)
	}
	return []instance{{key: cty.NullVal(cty.String)}}, nil
}

func within(attribute string, problems []problem) []problem {
	for n := range problems {
		problems[n].Field = attribute
	}
	return problems
}

func (m *module) counted(expr hcl.Expression) (instances []instance, _ []problem) {
	value, problems := m.evaluate(expr, nil)
	if len(problems) > 0 {
		return nil, problems
	}
	var count int
	if number, err := convert.Convert(value, cty.Number); err != nil || gocty.FromCtyValue(number, &count) != nil || count < 0 || count > maxInstances {
		return nil, faultAt(expr.Range(), "must be a whole number from 0 to the limit of %d", maxInstances)
	}
	for n := range count {
		index := cty.NumberIntVal(int64(n))
		instances = append(instances, instance{index, bindings{}.with("count", map[string]cty.Value{"index": index})})
	}
	return instances, nil
}

// forEach binds name to each element in turn. Only the keys have to be known.
func (m *module) forEach(expr hcl.Expression, name string, bound bindings) (instances []instance, _ []problem) {
	value, problems := m.evaluate(expr, bound)
	switch {
	case !value.IsKnown() || value.Type().IsSetType() && len(problems) > 0:
		return nil, problems
	case value.IsNull() || !value.CanIterateElements():
		return nil, faultAt(expr.Range(), "must be a collection")
	}
	for key, element := range value.Elements() {
		instances = append(instances, instance{key, bound.with(name, map[string]cty.Value{"key": key, "value": element})})
	}
	return instances, nil
}

// attributesOf returns a resource as expressions see it, as far as its block sets it.
func (m *module) attributesOf(s *symbol) cty.Value {
	instances, problems := m.instances(s)
	inOrder, byKey := make([]cty.Value, len(instances)), map[string]cty.Value{}
	for n, in := range instances {
		attributes := map[string]cty.Value{"id": cty.UnknownVal(cty.String)}
		if kind, _, _ := strings.Cut(s.name, "."); kind == Policy || kind == Role || kind == Token {
			attributes["id"] = cty.StringVal(standInID + in.address(s))
			attributes["accessor_id"] = attributes["id"]
		}
		for name, attribute := range s.body.attributes {
			if !slices.Contains(metaArguments, name) {
				attributes[name], _ = m.evaluate(attribute.Expr, in.bound) // what has a problem is unknown
			}
		}
		inOrder[n] = cty.ObjectVal(attributes)
		byKey[toNode(in.key, nil, 0).Text] = inOrder[n]
	}
	switch {
	case len(problems) > 0:
		return cty.DynamicVal
	case s.body.attributes["count"] != nil:
		return cty.TupleVal(inOrder)
	case s.body.attributes["for_each"] != nil:
		return cty.ObjectVal(byKey)
	}
	return inOrder[0]
}

func (m *module) resource(r Resource, s *symbol, in instance) Resource {
	r.Address = in.address(s)
	r.ID = standInID + r.Address
	r.Values = m.object(&r, s.body, in.bound, s.at.Start.Line, slices.Concat(metaArguments, credentials))
	if text := s.body.attributes[ConfigJSON]; text != nil {
		r.decodeJSON(bytes.HasPrefix(text.Expr.Range().SliceBytes(m.texts[r.File]), []byte("<<")))
	}
	if provider := s.body.attributes["provider"]; provider != nil {
		reference, _ := hcl.AbsTraversalForExpr(provider.Expr) // what is no reference has no alias
		r.Alias = step(reference, 1)
	}
	// The provider's namespace is that of every resource which names none.
	if inherited := m.providers[r.Alias].attributes["namespace"]; inherited != nil && r.Type != Intention && r.Values.Get("namespace").String() == "" {
		if value, problems := m.evaluate(inherited.Expr, nil); len(problems) > 0 {
			r.fault("namespace", faultAt(s.at, "it is the provider's, at %s:%d, where %s", inherited.Range.Filename, problems[0].Line, problems[0].Message))
		} else {
			r.Values = r.Values.With("namespace", toNode(value, nil, s.at.Start.Line))
		}
	}
	return r
}

// object returns what a body sets, but for some names. It leaves out what is not known, and faults r for that.
func (m *module) object(r *Resource, b body, bound bindings, line int, except []string) *manifest.Node {
	object := manifest.NewObject(line)
	inOrder := slices.SortedFunc(maps.Values(b.attributes), func(a, b *hcl.Attribute) int { return a.Range.Start.Byte - b.Range.Start.Byte })
	for _, attribute := range inOrder {
		if slices.Contains(except, attribute.Name) {
			continue
		}
		expr, line := attribute.Expr, attribute.Range.Start.Line
		// The argument has lines, which its JSON would lack.
		if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && attribute.Name == ConfigJSON && call.Name == "jsonencode" && len(call.Args) == 1 {
			expr = call.Args[0]
		}
		value, problems := m.evaluate(expr, bound)
		if len(problems) > 0 {
			r.fault(attribute.Name, problems)
			continue
		}
		node := toNode(value, expr, line)
		if !slices.Contains(links, attribute.Name) && bytes.Contains(node.JSON(), []byte(standInID)) {
			r.fault(attribute.Name, []problem{m.unknown(expr.Range(), "only Terraform has the ID in it")})
			continue
		}
		object.Add(manifest.Field{Key: attribute.Name, Line: line, Value: node})
	}
	for _, block := range b.blocks {
		if slices.Contains(except, block.Type) {
			continue
		}
		name, content, turns := m.expandBlock(r, block, bound)
		for _, turn := range turns {
			inner, _ := bodyOf(content.Body) // it is native
			line := content.TypeRange.Start.Line
			object.AddBlock(name, line, m.object(r, inner, turn.bound, line, nil))
		}
	}
	return object.Node
}

// expandBlock returns the name and content of a block, and a turn for each time that it stands there.
func (m *module) expandBlock(r *Resource, block *hclsyntax.Block, bound bindings) (string, *hclsyntax.Block, []instance) {
	if block.Type != "dynamic" && len(block.Labels) == 0 {
		return block.Type, block, []instance{{bound: bound}}
	}
	each := block.Body.Attributes["for_each"]
	if block.Type != "dynamic" || len(block.Labels) != 1 || each == nil || len(block.Body.Blocks) != 1 {
		r.fault(block.Type, faultAt(block.TypeRange, "only a dynamic block has a label, and it needs for_each and one content block"))
		return "", nil, nil
	}
	name := block.Labels[0]
	iterator := name
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = hcl.ExprAsKeyword(named.Expr)
	}
	turns, problems := m.forEach(each.Expr, iterator, bound)
	r.fault(name, problems)
	return name, block.Body.Blocks[0], turns
}
