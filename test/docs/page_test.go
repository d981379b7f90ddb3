package docs

import (
	"bytes"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repository = os.DirFS("../..")

// page is a parsed Markdown file.
type page struct {
	// file is the path from the repository's root.
	file   string
	source []byte
	root   ast.Node
}

func parsePage(file string, source []byte) *page {
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	return &page{file: file, source: source, root: parser.Parse(text.NewReader(source))}
}

// readPages returns every Markdown file, by its path. It leaves out what tools and builds have put in the checkout.
func readPages(t *testing.T, files fs.FS) map[string]*page {
	t.Helper()
	pages := map[string]*page{}
	err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(file, ".") && file != "." && !strings.HasPrefix(file, ".github")
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (hidden || slices.Contains([]string{"bin", "dist"}, file)):
			return fs.SkipDir
		case path.Ext(file) != ".md":
			return nil
		}
		source, err := fs.ReadFile(files, file)
		pages[file] = parsePage(file, source)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if pages["README.md"] == nil {
		t.Fatal("found no README.md, so this is not the repository's root")
	}
	return pages
}

// descendants yields a node and all below it, in the order of the text.
func descendants(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering && !yield(node) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

// lineOf returns the line on which a node starts.
func (p *page) lineOf(node ast.Node) int {
	return 1 + bytes.Count(p.source[:node.Pos()], []byte("\n"))
}

// fault returns a message in the form that editors turn into a link.
func (p *page) fault(line int, message string) string {
	return fmt.Sprintf("%s:%d: %s", p.file, line, message)
}

// expectFaults checks that each fault starts with its expected text, and that there are no others.
func expectFaults(t *testing.T, faults, expected []string) {
	t.Helper()
	if !slices.EqualFunc(faults, expected, strings.HasPrefix) {
		t.Errorf("the faults are\n%s\nbut should start with\n%s", strings.Join(faults, "\n"), strings.Join(expected, "\n"))
	}
}
