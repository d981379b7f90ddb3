package terraform

import (
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Default is a variable whose default has gone into a resource. Terraform may have been given another value.
type Default struct {
	Name, File string
	Line       int
}

// Defaults returns those that Resources has used.
func (ms *Modules) Defaults() (defaults []Default) {
	for _, m := range ms.inOrder {
		for _, s := range m.defaults {
			defaults = append(defaults, Default{Name: s.name, File: s.at.Filename, Line: s.at.Start.Line})
		}
	}
	return defaults
}

// defaultOf returns a variable's default in its declared type, which decides whether a list is a set and what an object has.
func (m *module) defaultOf(s *symbol) (cty.Value, []problem) {
	value, diagnostics := s.local.Value(nil)
	if diagnostics.HasErrors() {
		return cty.DynamicVal, problemsOf(diagnostics, s.at)
	}
	m.defaults = append(m.defaults, s)
	declared := s.body.attributes["type"]
	if declared == nil {
		return value, nil
	}
	wanted, optional, diagnostics := typeexpr.TypeConstraintWithDefaults(declared.Expr)
	if diagnostics.HasErrors() {
		// Early releases wrote a type as a string, which says too little to convert by.
		return value, nil
	}
	if optional != nil {
		value = optional.Apply(value)
	}
	value, err := convert.Convert(value, wanted)
	if err != nil {
		return cty.DynamicVal, faultAt(s.at, "the default of %s does not fit its type: %v", s.name, err)
	}
	return value, nil
}
