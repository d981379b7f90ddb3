// Command kindgen writes the object and list types of both API versions around each config entry body.
// A body is a struct in apis/v1beta1 named <Kind>Entry and marked +lictor:plural=<plural>.
// Run it from the repository's root.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed kinds.tmpl
var templates string

const pluralMarker = "+lictor:plural="

type kind struct {
	Name, Plural string
	// Doc is the body's comment, which becomes the kind's text in kubectl explain.
	Doc string
	// OwnSpec is set where the kind declares <Kind>Spec itself, to add fields.
	OwnSpec bool
}

type version struct {
	Condition string
	Kinds     []kind
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	kinds, err := findKinds("apis/v1beta1/*_types.go")
	if err != nil {
		return err
	}
	parsed, err := template.New("").Parse(templates)
	if err != nil {
		return err
	}
	for name, condition := range map[string]string{"v1beta1": "Ready", "v1alpha1": "Synced"} {
		var source bytes.Buffer
		if err := parsed.ExecuteTemplate(&source, name, version{condition, kinds}); err != nil {
			return err
		}
		formatted, err := format.Source(source.Bytes())
		if err != nil {
			return fmt.Errorf("formatting %s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join("apis", name, "zz_generated.kinds.go"), formatted, 0o644); err != nil { //nolint:gosec // Source code is public.
			return err
		}
	}
	return nil
}

func findKinds(pattern string) ([]kind, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var kinds []kind
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		docs := typeComments(file)
		for typeName, doc := range docs {
			text, plural, marked := strings.Cut(doc, "\n"+pluralMarker)
			if !marked {
				continue
			}
			name := strings.TrimSuffix(typeName, "Entry")
			_, ownSpec := docs[name+"Spec"]
			kinds = append(kinds, kind{
				Name:    name,
				Plural:  strings.TrimSpace(plural),
				Doc:     strings.ReplaceAll(name+strings.TrimPrefix(text, typeName), "\n", "\n// "),
				OwnSpec: ownSpec,
			})
		}
	}
	return kinds, nil
}

func typeComments(file *ast.File) map[string]string {
	docs := map[string]string{}
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			if spec, ok := group.Specs[0].(*ast.TypeSpec); ok {
				docs[spec.Name.Name] = group.Doc.Text()
			}
		}
	}
	return docs
}
