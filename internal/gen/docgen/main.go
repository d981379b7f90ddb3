// Command docgen writes docs/reference/kinds: a page for each kind, and an index with the fields that kinds share.
// It reads the generated CRDs, so that the pages say what kubectl explain does. Each kind needs an example in the
// folder examples. Run it from the repository's root.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"text/template"

	"lictor.dev/lictor/internal/mesh/kinds"
)

const folder = "docs/reference/kinds"

//go:embed pages.tmpl examples/*.yaml
var sources embed.FS

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	pages, err := render()
	if err != nil {
		return err
	}
	// Emptying the folder removes the page of a kind that no longer exists.
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for file, text := range pages {
		if err := os.WriteFile(filepath.Join(folder, file), text.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// render returns the text of every page, by the name of its file.
func render() (map[string]*bytes.Buffer, error) {
	templates, err := template.ParseFS(sources, "pages.tmpl")
	if err != nil {
		return nil, err
	}
	pages := map[string]*bytes.Buffer{}
	var contents index
	for _, resource := range kinds.Resources() {
		page, err := newPage(resource)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resource.Name, err)
		}
		contents.add(page)
		pages[page.File] = &bytes.Buffer{}
		if err := templates.ExecuteTemplate(pages[page.File], "kind", page); err != nil {
			return nil, err
		}
	}
	pages["README.md"] = &bytes.Buffer{}
	return pages, templates.ExecuteTemplate(pages["README.md"], "index", contents)
}
