package docs

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

func TestLinks(t *testing.T) {
	for _, fault := range brokenLinks(t, repository) {
		t.Error(fault)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	readme := `# Top
[page](docs/a.md) [folder](docs/) [own](#top) [elsewhere](https://example.com/b.md#c) ` + "`[code](b.md)`" + `
[punctuation](docs/a.md#a-teams-specentry) [second](docs/a.md#limits-1) [from the root](/docs/a.md)
[no file](docs/b.md)
[no heading](docs/a.md#limits-2)

| Table |
|---|
| [no own heading](#bottom) |

![no picture](a.svg)
[outside](../README.md)
[by label][label]

[label]: c.md
`
	files := fstest.MapFS{
		"README.md": {Data: []byte(readme)},
		"docs/a.md": {Data: []byte("# A team's `spec.entry`\n## Limits\n## Limits\n[up](../README.md#top)\n")},
	}
	expectFaults(t, brokenLinks(t, files), []string{
		"README.md:4: docs/b.md: there is no file",
		"README.md:5: docs/a.md#limits-2: docs/a.md has no such heading",
		"README.md:9: #bottom: README.md has no such heading",
		"README.md:11: a.svg: there is no file",
		"README.md:12: ../README.md: there is no file",
		"README.md:13: c.md: there is no file",
	})
}

// brokenLinks returns a fault for each relative link or picture that leads to no file or heading.
func brokenLinks(t *testing.T, files fs.FS) (faults []string) {
	t.Helper()
	pages := readPages(t, files)
	for _, file := range slices.Sorted(maps.Keys(pages)) {
		p := pages[file]
		for node := range descendants(p.root) {
			var destination string
			switch node := node.(type) {
			case *ast.Link:
				destination = string(node.Destination)
			case *ast.Image:
				destination = string(node.Destination)
			default:
				continue
			}
			if err := follow(files, pages, file, destination); err != nil {
				faults = append(faults, p.fault(p.lineOf(node), fmt.Sprintf("%s: %v", destination, err)))
			}
		}
	}
	return faults
}

func follow(files fs.FS, pages map[string]*page, from, destination string) error {
	link, err := url.Parse(destination)
	if err != nil || link.IsAbs() {
		return err
	}
	target := path.Join(path.Dir(from), link.Path)
	switch {
	case link.Path == "":
		target = from
	case path.IsAbs(link.Path):
		target = path.Join(".", link.Path)
	}
	if _, err := fs.Stat(files, target); err != nil {
		return fmt.Errorf("there is no file %s in the repository", target)
	}
	if p := pages[target]; p != nil && link.Fragment != "" && !p.anchors()[link.Fragment] {
		return fmt.Errorf("%s has no such heading", target)
	}
	return nil
}

// anchors returns the names that GitHub gives the page's headings.
func (p *page) anchors() map[string]bool {
	anchors := map[string]bool{}
	for node := range descendants(p.root) {
		if node.Kind() != ast.KindHeading {
			continue
		}
		var name strings.Builder
		for part := range descendants(node) {
			if words, ok := part.(*ast.Text); ok {
				name.WriteString(strings.Map(anchorRune, string(words.Value(p.source))))
			}
		}
		anchor := name.String()
		for repeat := 1; anchors[anchor]; repeat++ {
			anchor = fmt.Sprintf("%s-%d", name.String(), repeat)
		}
		anchors[anchor] = true
	}
	return anchors
}

// anchorRune returns what a character of a heading becomes in its anchor, or -1 if it is dropped.
func anchorRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return -1
}
