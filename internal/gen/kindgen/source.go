package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
)

// declaration is a struct as the source has it. Importing the package instead would need what is to be generated.
type declaration struct {
	name, doc string
}

type declarations []declaration

func readStructs(pattern string) (declarations, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var structs declarations
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declared := range file.Decls {
			if group, ok := declared.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				spec := group.Specs[0].(*ast.TypeSpec)
				if _, ok := spec.Type.(*ast.StructType); ok {
					structs = append(structs, declaration{spec.Name.Name, group.Doc.Text()})
				}
			}
		}
	}
	return structs, nil
}

func (d declarations) find(name string) *declaration {
	if i := slices.IndexFunc(d, func(s declaration) bool { return s.name == name }); i >= 0 {
		return &d[i]
	}
	return nil
}
