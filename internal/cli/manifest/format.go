package manifest

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/hcl/scanner"
	"github.com/hashicorp/hcl/hcl/token"
)

// Format is the language of a file.
type Format uint8

// The formats. HCL is version 1, as Consul reads it, and Terraform is version 2.
const (
	YAML Format = iota
	JSON
	HCL
	Terraform
)

var (
	byExtension = map[string]Format{".json": JSON, ".hcl": HCL, ".tf": Terraform, ".tofu": Terraform}
	// terraformBlocks can begin a Terraform file, and no file of Consul's. An agent's can begin with "check" too.
	terraformBlocks = []string{
		"resource", "data", "ephemeral", "action", "locals", "variable", "output", "module", "provider", "terraform", "moved", "removed", "import",
	}
)

// formatOf goes by content, as `consul config write` does. The extension only settles what the content leaves open,
// so that a broken file gets the error of the language that was meant.
func formatOf(file string, text []byte) Format {
	named := byExtension[strings.ToLower(filepath.Ext(file))]
	if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
		if named != YAML || beginsWithJSON(text) && !bytes.Contains(text, []byte("\n---")) {
			return JSON
		}
		return YAML
	}
	switch first, after := firstHCLItem(text); {
	case after == token.LBRACE && (slices.Contains(terraformBlocks, first) || first == "check" && named == Terraform):
		return Terraform
	case after == token.LBRACE || after == token.ASSIGN:
		return HCL
	}
	return named
}

func beginsWithJSON(text []byte) bool {
	var first json.RawMessage
	return json.Valid(text) || json.NewDecoder(bytes.NewReader(text)).Decode(&first) == nil // Valid copies nothing
}

// firstHCLItem returns the first word of text, and what follows it and its labels.
func firstHCLItem(text []byte) (first string, after token.Type) {
	s := scanner.New(text)
	s.Error = func(token.Pos, string) {}
	for {
		switch t := s.Scan(); {
		case t.Type == token.COMMENT:
		case t.Type != token.IDENT && t.Type != token.STRING:
			if first == "" {
				return "", token.ILLEGAL
			}
			return first, t.Type
		case first == "":
			first = t.Text
		}
	}
}
