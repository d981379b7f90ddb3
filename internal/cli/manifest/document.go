// Package manifest reads YAML, JSON and HCL into one tree that remembers its lines. It knows nothing of Lictor's kinds.
package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one file.
const (
	MaxFileBytes  = 64 << 20
	MaxDepth      = 100
	MaxAliasBytes = 32 << 20 // what its aliases stand for, in all
)

// Problem is something wrong at a line of a file. Field is empty where no field is to blame.
type Problem struct {
	Line    int
	Field   string
	Message string
}

// Document is one object of a file, or one item of a list of objects.
type Document struct {
	File string
	// Root is nil if the text could not be parsed. Nothing after that point in the file is read.
	Root *Node
	// Problems are the reasons why Root is nil, or the places where its meaning is in doubt, such as duplicate keys.
	Problems []Problem
}

// parser calls emit with each top-level value until emit returns false. It returns what stopped it early, if anything.
type parser func(text []byte, emit func(*Node) bool) *Problem

// Parse yields the documents of a file, leaving out empty ones. Its error is that of reading from r.
func Parse(file string, r io.Reader) (iter.Seq[Document], error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", file, err)
	}
	return func(yield func(Document) bool) {
		text, problem := toText(raw)
		if problem == nil {
			problem = parserFor(file, text)(text, func(root *Node) bool { return split(file, root, yield) })
		}
		if problem != nil {
			yield(Document{File: file, Problems: []Problem{*problem}})
		}
	}, nil
}

func toText(raw []byte) ([]byte, *Problem) {
	if len(raw) > MaxFileBytes {
		return nil, &Problem{Line: 1, Message: fmt.Sprintf("the file is over the limit of %d MiB; split it", MaxFileBytes>>20)}
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	if err != nil {
		return nil, &Problem{Line: 1 + bytes.Count(text, newline), Message: "the text is not UTF-8; save the file as UTF-8"}
	}
	return text, nil
}

var (
	newline = []byte("\n")
	hclKind = regexp.MustCompile(`(?mi)^[ \t]*"?kind"?[ \t]*=`)
)

// parserFor goes by the extension where that settles it. JSON may also come on standard input or in a .yaml file.
func parserFor(file string, text []byte) parser {
	extension := strings.ToLower(filepath.Ext(file))
	start := bytes.TrimSpace(text)
	var first json.RawMessage
	switch {
	case extension == ".hcl":
		return parseHCL
	case extension == ".json":
		return parseJSON
	case len(start) > 0 && (start[0] == '{' || start[0] == '[') && json.NewDecoder(bytes.NewReader(text)).Decode(&first) == nil &&
		!bytes.Contains(text, []byte("\n---")):
		return parseJSON
	case extension != ".yaml" && extension != ".yml" && hclKind.Match(text) && !bytes.Contains(text, []byte("apiVersion:")):
		return parseHCL
	}
	return parseYAML
}

// split yields root or, if it is a list of objects, each of its items.
func split(file string, root *Node, yield func(Document) bool) bool {
	items := root
	if root.Type == Object && strings.HasSuffix(root.Get("kind").String(), "List") && root.Get("items") != nil {
		items = root.Get("items")
		if root.Doubt != nil { // such as two "items"
			return yield(Document{File: file, Problems: []Problem{*root.Doubt}})
		}
	}
	switch items.Type {
	case Null:
		return true
	case List:
		for _, item := range items.Items {
			if !split(file, item, yield) {
				return false
			}
		}
		return true
	default:
		return yield(Document{File: file, Root: root, Problems: root.doubts(nil, nil)})
	}
}

func tooDeep(line int) *Problem {
	return &Problem{Line: line, Message: fmt.Sprintf("values are nested deeper than the limit of %d levels", MaxDepth)}
}
