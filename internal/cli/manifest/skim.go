package manifest

import (
	"strings"

	"github.com/hashicorp/hcl/hcl/scanner"
	"github.com/hashicorp/hcl/hcl/token"
)

// Item is the beginning of an attribute or a block in HCL.
type Item struct {
	Key string
	// Labelled is set for a block with a name, such as service "web".
	Labelled bool
}

// TopLevelItems skims HCL of any version, which need not parse. If its brackets do not match, any item may be at the top.
func TopLevelItems(text []byte) []Item {
	s := scanner.New(text)
	s.Error = func(token.Pos, string) {}
	var top, all []Item
	var last token.Token
	depth, line := 0, 0
	for t := s.Scan(); t.Type != token.EOF; t = s.Scan() {
		if beginsLine := last.Pos.Line > line; beginsLine && (last.Type == token.IDENT || last.Type == token.STRING) {
			item := Item{Key: strings.Trim(last.Text, `"`), Labelled: t.Type == token.STRING}
			all = append(all, item)
			if depth == 0 {
				top = append(top, item)
			}
		}
		switch t.Type {
		case token.LBRACE, token.LBRACK:
			depth++
		case token.RBRACE, token.RBRACK:
			depth--
		default:
		}
		line = last.Pos.Line
		last = t
	}
	if depth != 0 {
		return all
	}
	return top
}
