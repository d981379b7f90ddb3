package docs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// refusedMarker stands above the fence of a block that is meant to be refused.
const refusedMarker = "<!-- refused -->"

// block is the YAML of a fence, or of a here-document within one.
type block struct {
	// line is the page's line just before the text.
	line    int
	text    string
	refused bool
}

var (
	// hereDocumentStart captures the word that ends a here-document. It does not match the <<< of a here-string.
	hereDocumentStart = regexp.MustCompile(`(?:^|[^<])<<-?\s*['"]?(\w+)`)
	// A here-document counts as YAML if its command names a YAML file, or if it has a manifest's keys.
	yamlFile    = regexp.MustCompile(`\.ya?ml\b`)
	manifestKey = regexp.MustCompile(`(?m)^\s*(apiVersion|kind):`)
)

// blocks returns the YAML that a page shows, and a fault for each marker that stands above none.
func (p *page) blocks() (blocks []block, faults []string) {
	for node := range descendants(p.root) {
		if p.isMarker(node) && len(p.blocksIn(node.NextSibling())) == 0 {
			faults = append(faults, p.fault(p.lineOf(node), refusedMarker+" must stand just above a fence with a manifest"))
		}
		for _, found := range p.blocksIn(node) {
			found.refused = p.isMarker(node.PreviousSibling())
			blocks = append(blocks, found)
		}
	}
	return blocks, faults
}

func (p *page) isMarker(node ast.Node) bool {
	comment, ok := node.(*ast.HTMLBlock)
	return ok && strings.TrimSpace(string(comment.Lines().Value(p.source))) == refusedMarker
}

func (p *page) blocksIn(node ast.Node) []block {
	fence, ok := node.(*ast.FencedCodeBlock)
	if !ok {
		return nil
	}
	text := string(fence.Lines().Value(p.source))
	switch string(fence.Language(p.source)) {
	case "yaml", "yml":
		return []block{{line: p.lineOf(fence), text: text}}
	default:
		return hereDocuments(p.lineOf(fence), text)
	}
}

// hereDocuments finds those with YAML. It uses no shell parser, because a console block also holds output.
func hereDocuments(fenceLine int, script string) (blocks []block) {
	lines := strings.Split(script, "\n")
	for i := 0; i < len(lines); i++ {
		start := hereDocumentStart.FindStringSubmatch(lines[i])
		if start == nil {
			continue
		}
		body := lines[i+1:]
		// Like the shell, this reads to the end of the script if the closing word is missing.
		if end := slices.IndexFunc(body, func(line string) bool { return strings.TrimSpace(line) == start[1] }); end >= 0 {
			body = body[:end]
		}
		text := strings.Join(body, "\n")
		if yamlFile.MatchString(lines[i]) || manifestKey.MatchString(text) {
			blocks = append(blocks, block{line: fenceLine + 1 + i, text: text})
		}
		i += len(body)
	}
	return blocks
}
