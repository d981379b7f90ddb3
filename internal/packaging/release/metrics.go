package release

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
)

// metricNames reads the source, since a running operator shows only the metrics that have a value.
func metricNames(root string) (found []string, err error) {
	for _, top := range []string{"cmd", "controllers", "internal", "webhooks"} {
		err := filepath.WalkDir(filepath.Join(root, top), func(file string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
				return err
			}
			source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(source) {
				if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
					found = append(found, metricOf(call)...)
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return found, nil
}

// metricOf describes a call such as NewGaugeVec(GaugeOpts{Name: "lictor_entries"}, []string{"kind"}).
func metricOf(call *ast.CallExpr) []string {
	if _, ok := call.Args[0].(*ast.CompositeLit); !ok {
		return nil
	}
	for _, name := range literals(call.Args[0]) {
		if strings.HasPrefix(name, "lictor_") {
			found := []string{"metric " + name}
			for _, argument := range call.Args[1:] {
				for _, label := range literals(argument) {
					found = append(found, "metric "+name+"'s label "+label)
				}
			}
			return found
		}
	}
	return nil
}

func literals(expression ast.Expr) (texts []string) {
	for node := range ast.Preorder(expression) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			// The parser has checked it.
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
	}
	return texts
}
