package terraform

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"lictor.dev/lictor/internal/cli/manifest"
)

var moduleFile = regexp.MustCompile(`(?i)\.(tf|tofu)(\.json)?$`)

// IsConfiguration reports whether a document is a file in Terraform's language, or in the JSON form of it.
func IsConfiguration(document manifest.Document) bool {
	return document.Format == manifest.Terraform || document.Format == manifest.JSON &&
		(moduleFile.MatchString(document.File) && document.Root.Get("kind") == nil && document.Root.Get("Kind") == nil && !IsState(document.Root) ||
			strings.Contains(string(document.Root.Get("resource").JSON()), `"consul_`))
}

// Modules collects files by folder, since those of one folder refer to each other.
type Modules struct {
	inOrder  []*module
	byFolder map[string]*module
	// Calls counts the module blocks. They are not followed.
	Calls int
	// arguments has the module block that sets a variable, for the modules that are called by a local path.
	arguments map[argument]string
}

type module struct {
	folder string
	texts  map[string][]byte
	// symbols are by the name that expressions use, such as local.a or consul_service.b.
	symbols   map[string]*symbol
	resources []*symbol
	// defaults are the variables whose default has been used.
	defaults []*symbol
	// providers are Consul's, by alias.
	providers map[string]body
}

// symbol is a local value or the default of a variable, or else a resource block.
type symbol struct {
	name  string
	at    hcl.Range
	local hcl.Expression
	body  body
	// whole is all of a resource block.
	whole hcl.Range
	// again is where it is declared a second time, as in an override file.
	again *hcl.Range
	// setBy names what may give a variable another value than its default.
	setBy string

	// Once it is looked up, value is set. While it is worked out, and wherever problems apply, it is unknown.
	value    *cty.Value
	problems []problem
}

// body is the content of a block. In JSON, blocks are attributes too.
type body struct {
	attributes hcl.Attributes
	blocks     hclsyntax.Blocks
}

func bodyOf(b hcl.Body) (body, hcl.Diagnostics) {
	attributes, diagnostics := b.JustAttributes()
	if native, ok := b.(*hclsyntax.Body); ok {
		return body{attributes, native.Blocks}, nil // its only complaint is that there are blocks
	}
	return body{attributes: attributes}, diagnostics
}

var topLevel = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "resource", LabelNames: []string{"type", "name"}}, {Type: "provider", LabelNames: []string{"name"}}, {Type: "locals"},
	{Type: "variable", LabelNames: []string{"name"}}, {Type: "module", LabelNames: []string{"name"}},
}}

// Add parses a file. It reports whether that has any resource of ours, and the first error in its syntax.
func (ms *Modules) Add(document manifest.Document) (found bool, fault *manifest.Problem) {
	file, diagnostics := parse(document)
	if diagnostics.HasErrors() {
		return false, new(problemsOf(diagnostics, hcl.Range{})[0].Problem)
	}
	m := ms.moduleOf(document.File)
	m.texts[document.File] = document.Text
	content, _, diagnostics := file.Body.PartialContent(topLevel)
	for _, block := range content.Blocks {
		b, faults := bodyOf(block.Body)
		diagnostics = append(diagnostics, faults...)
		switch {
		case block.Type == "locals":
			for name, attribute := range b.attributes {
				m.declare(&symbol{name: "local." + name, at: attribute.Range, local: attribute.Expr})
			}
		case block.Type == "provider" && block.Labels[0] == "consul":
			m.providers[literal(b.attributes["alias"])] = b
		case block.Type == "variable" && b.attributes["default"] != nil:
			m.declare(&symbol{name: "var." + block.Labels[0], at: block.DefRange, local: b.attributes["default"].Expr, body: b})
		case block.Type == "module":
			ms.Calls++
			ms.noteArguments(m, block, b)
		case block.Type == "resource" && wanted(block.Labels[0]):
			s := &symbol{name: strings.Join(block.Labels, "."), at: block.DefRange, body: b, whole: block.DefRange}
			for _, attribute := range b.attributes {
				s.whole = hcl.RangeOver(s.whole, attribute.Range)
			}
			if m.declare(s) {
				m.resources = append(m.resources, s)
			}
			found = true
		}
	}
	if diagnostics.HasErrors() {
		return found, new(problemsOf(diagnostics, hcl.Range{})[0].Problem)
	}
	return found, nil
}

func (ms *Modules) moduleOf(file string) *module {
	folder := file
	if moduleFile.MatchString(file) {
		folder = filepath.Dir(file) + string(filepath.Separator)
	}
	if ms.byFolder == nil {
		ms.byFolder = map[string]*module{}
	}
	if ms.byFolder[folder] == nil {
		m := &module{folder: folder, texts: map[string][]byte{}, symbols: map[string]*symbol{}, providers: map[string]body{}}
		ms.byFolder[folder], ms.inOrder = m, append(ms.inOrder, m)
	}
	return ms.byFolder[folder]
}

// declare reports whether the name is new.
func (m *module) declare(s *symbol) bool {
	if first := m.symbols[s.name]; first != nil {
		first.again = &s.at
		return false
	}
	m.symbols[s.name] = s
	return true
}

func literal(attribute *hcl.Attribute) string {
	if attribute != nil {
		if value, _ := attribute.Expr.Value(nil); value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
			return value.AsString()
		}
	}
	return ""
}

func parse(document manifest.Document) (*hcl.File, hcl.Diagnostics) {
	if document.Format == manifest.JSON {
		return hcljson.Parse(document.Text, document.File)
	}
	// The parser recurses without limit.
	tokens, _ := hclsyntax.LexConfig(document.Text, document.File, hcl.InitialPos)
	depth := 0
	for _, t := range tokens {
		switch t.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			if depth++; depth > manifest.MaxDepth {
				return nil, hcl.Diagnostics{{Severity: hcl.DiagError, Subject: &t.Range,
					Summary: fmt.Sprintf("values are nested deeper than the limit of %d levels", manifest.MaxDepth)}}
			}
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(depth-1, 0)
		default:
		}
	}
	return hclsyntax.ParseConfig(document.Text, document.File, hcl.InitialPos)
}
