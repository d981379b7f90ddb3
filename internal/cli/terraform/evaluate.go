package terraform

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"lictor.dev/lictor/internal/cli/manifest"
)

// maxValueBytes bounds a local value, since each can be twice the size of the one before.
const maxValueBytes = 16 << 20

// problem is why a value is not known.
type problem struct {
	manifest.Problem
	// source is set where the cause is no error: it is the expression at the bottom of it, and its place.
	source string
}

func faultAt(at hcl.Range, format string, args ...any) []problem {
	return []problem{{Problem: manifest.Problem{Line: max(at.Start.Line, 1), Message: fmt.Sprintf(format, args...)}}}
}

func problemsOf(diagnostics hcl.Diagnostics, fallback hcl.Range) (problems []problem) {
	for _, d := range diagnostics {
		if d.Severity == hcl.DiagError {
			text := strings.Join(strings.Fields(strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")), " ")
			problems = append(problems, faultAt(*cmp.Or(d.Subject, &fallback), "Terraform: %s", strings.TrimSuffix(text, "."))...)
		}
	}
	return problems
}

// bindings are the names that count, for_each and dynamic blocks bring.
type bindings map[string]cty.Value

func (b bindings) with(name string, attributes map[string]cty.Value) bindings {
	wider := bindings{}
	maps.Copy(wider, b)
	wider[name] = cty.ObjectVal(attributes)
	return wider
}

// evaluate works out as much of an expression as the files settle. There are problems unless that is all of it.
func (m *module) evaluate(expr hcl.Expression, bound bindings) (cty.Value, []problem) {
	references := expr.Variables()
	context, calls := contextFor(expr)
	context.Variables = m.variables(references, bound)
	value, diagnostics := expr.Value(context)
	if diagnostics.HasErrors() {
		return cty.DynamicVal, problemsOf(diagnostics, expr.Range())
	} else if value.IsWhollyKnown() {
		return value, nil
	}

	var problems []problem
	for _, reference := range references {
		if part, _ := reference.TraverseAbs(context); !part.IsWhollyKnown() {
			problems = append(problems, m.unknownReference(reference))
		}
	}
	for _, call := range calls {
		problems = append(problems, m.unknown(call.Range(), "Lictor does not run the function "+call.Name))
	}
	if len(problems) == 0 {
		problems = append(problems, m.unknown(expr.Range(), "only Terraform can work it out"))
	}
	return value, problems
}

// variables gives a value to each name that is referred to. What the files do not settle is unknown.
func (m *module) variables(references []hcl.Traversal, bound bindings) map[string]cty.Value {
	variables, members := map[string]cty.Value{}, map[string]map[string]cty.Value{}
	for _, reference := range references {
		root, name := reference.RootName(), step(reference, 1)
		if name == "" {
			variables[root] = cty.DynamicVal
			continue
		}
		if members[root] == nil {
			members[root] = map[string]cty.Value{}
		}
		value := cty.DynamicVal
		if s := m.symbols[root+"."+name]; s != nil {
			value = m.valueOf(s)
			// A resource has attributes that its block does not set.
			if _, missing := reference[2:].TraverseRel(value); missing.HasErrors() && s.local == nil {
				value = cty.DynamicVal
			}
		}
		if earlier, seen := members[root][name]; !seen || earlier.IsKnown() {
			members[root][name] = value
		}
	}
	for root, values := range members {
		if _, whole := variables[root]; !whole {
			variables[root] = cty.ObjectVal(values)
		}
	}
	maps.Copy(variables, bound)
	return variables
}

func step(reference hcl.Traversal, n int) string {
	if n < len(reference) {
		if attribute, ok := reference[n].(hcl.TraverseAttr); ok {
			return attribute.Name
		}
	}
	return ""
}

func (m *module) valueOf(s *symbol) cty.Value {
	if s.value != nil {
		return *s.value
	}
	value := cty.DynamicVal
	s.value = &value
	switch {
	case s.again != nil:
		s.problems = s.twice()
	case s.setBy != "":
		// Its default may not be what Terraform uses, so the value stays unknown.
	case s.local == nil:
		value = m.attributesOf(s)
	case strings.HasPrefix(s.name, "var."):
		value, s.problems = m.defaultOf(s)
	default:
		if value, s.problems = m.evaluate(s.local, nil); tooLarge(value) {
			value, s.problems = cty.DynamicVal, faultAt(s.at, "%s is over the limit of %d MiB", s.name, maxValueBytes>>20)
		}
	}
	return value
}

func (s *symbol) twice() []problem {
	return faultAt(s.at, "%s is declared again at %s:%d, and Lictor does not merge overrides", s.name, s.again.Filename, s.again.Start.Line)
}

func tooLarge(value cty.Value) bool {
	size := 0
	return cty.Walk(value, func(_ cty.Path, part cty.Value) (bool, error) {
		if size += 16; part.Type() == cty.String && part.IsKnown() && !part.IsNull() {
			size += len(part.AsString())
		}
		if size > maxValueBytes {
			return false, errors.New("too large")
		}
		return true, nil
	}) != nil
}

func (m *module) unknownReference(reference hcl.Traversal) problem {
	at, root := reference.SourceRange(), reference.RootName()
	switch s := m.symbols[root+"."+step(reference, 1)]; {
	case root == "var" && s == nil:
		return m.unknown(at, "a variable without a default gets its value when Terraform runs")
	case root == "local" && s == nil:
		return m.unknown(at, "the files that were read do not declare it")
	case root != "local" && root != "var":
		return m.unknown(at, "only Terraform has its value")
	case s.setBy != "":
		return m.unknown(at, s.setBy+" may give it another value than its default")
	case len(s.problems) == 0:
		return m.unknown(at, "it depends on itself")
	default:
		var sources []string
		for _, p := range s.problems {
			sources = append(sources, cmp.Or(p.source, fmt.Sprintf("what fails at %s:%d (%s)", s.at.Filename, p.Line, p.Message)))
		}
		source := strings.Join(slices.Compact(sources), ", ")
		found := m.unknown(at, fmt.Sprintf("it needs %.400s", source))
		found.source = fmt.Sprintf("%.400s", source)
		return found
	}
}

func (m *module) unknown(at hcl.Range, why string) problem {
	text := strings.Join(strings.Fields(string(at.SliceBytes(m.texts[at.Filename]))), " ")
	found := faultAt(at, "%.120s cannot be known: %s", text, why)[0]
	found.source = fmt.Sprintf("%.120s (%s:%d)", text, at.Filename, at.Start.Line)
	return found
}

// contextFor returns the functions for an expression, and its calls to others, which give an unknown value.
func contextFor(expr hcl.Expression) (context *hcl.EvalContext, calls []*hclsyntax.FunctionCallExpr) {
	context = (&hcl.EvalContext{Functions: pure}).NewChild()
	native, ok := expr.(hclsyntax.Expression)
	if !ok {
		// In JSON the calls cannot be listed, so one to another function is an error, which try would hide.
		return context, nil
	}
	context.Functions = maps.Clone(catching)
	_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics { // it returns only what this does
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			_, isPure := pure[call.Name]
			if _, catches := catching[call.Name]; !isPure && !catches {
				context.Functions[call.Name], calls = notRun, append(calls, call)
			}
		}
		return nil
	})
	return context, calls
}
