// Package manifest reads YAML, JSON and HCL into one tree that remembers its lines. It knows nothing of Lictor's kinds.
package manifest

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one file.
const (
	MaxFileBytes  = 64 << 20
	MaxHCLBytes   = 4 << 20 // its parsers need some hundred times as much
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
	File   string
	Format Format
	// Text is that of the whole file.
	Text []byte
	// Root is empty for Terraform, whose files have a meaning only together.
	// It is nil if the text could not be parsed. Nothing after that point in the file is read.
	Root *Node
	// Problems are the reasons why Root is nil, or the places where its meaning is in doubt, such as duplicate keys.
	Problems []Problem
}

// Parse yields the documents of a file, leaving out empty ones. Its error is that of reading from r.
func Parse(file string, r io.Reader) (iter.Seq[Document], error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", file, err)
	}
	text, problem := toText(raw)
	return func(yield func(Document) bool) {
		d, problem := Document{File: file}, problem
		if problem == nil {
			d.Format, d.Text = formatOf(file, text), text
			problem = d.parse(yield)
		}
		if problem != nil {
			d.Problems = []Problem{*problem}
			yield(d)
		}
	}, nil
}

// parse yields the documents in d's text until yield returns false. It returns what stopped it early, if anything.
func (d Document) parse(yield func(Document) bool) *Problem {
	emit := func(root *Node) bool { return d.split(root, yield) }
	switch {
	case d.Format == YAML:
		return parseYAML(d.Text, emit)
	case d.Format == JSON:
		return parseJSON(d.Text, emit)
	case len(d.Text) > MaxHCLBytes:
		return &Problem{Line: 1, Message: fmt.Sprintf("the file is over the limit of %d MiB for HCL; split it", MaxHCLBytes>>20)}
	case d.Format == HCL:
		return parseHCL(d.Text, emit)
	}
	emit(NewObject(1).Node)
	return nil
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

var newline = []byte("\n")

// split yields root or, if it is a list of objects, each of its items. The documents are otherwise like d.
func (d Document) split(root *Node, yield func(Document) bool) bool {
	items := root
	if root.Type == Object && isListKind(root.Get("kind").String()) && root.Get("items") != nil {
		items = root.Get("items")
		if root.Doubt != nil { // such as two "items"
			d.Problems = []Problem{*root.Doubt}
			return yield(d)
		}
	}
	switch items.Type {
	case Null:
		return true
	case List:
		for _, item := range items.Items {
			if !d.split(item, yield) {
				return false
			}
		}
		return true
	default:
		d.Root, d.Problems = root, root.Doubts()
		return yield(d)
	}
}

func isListKind(kind string) bool { return strings.HasSuffix(kind, "List") }

func tooDeep(line int) *Problem {
	return &Problem{Line: line, Message: fmt.Sprintf("values are nested deeper than the limit of %d levels", MaxDepth)}
}
