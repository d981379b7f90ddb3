package manifest

import (
	"bytes"
	"fmt"
)

// MaxObjectText is the most text that one object may have, apart from space and comment lines. It is all that the
// API server takes in one request. A list of objects, or Terraform's state, is bound only by the limit on a file.
const MaxObjectText = 3 << 20

// oversized faults the text of one document, which begins at a line, before a tree a hundred times as large is built from it.
func oversized(text []byte, line int) *Problem {
	if len(text) <= MaxObjectText {
		return nil
	}
	size := 0
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); !bytes.HasPrefix(line, []byte("#")) {
			size += len(line)
		}
	}
	if size <= MaxObjectText || bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) || hasKey(text, "items") || hasKey(text, "terraform_version") {
		return nil
	}
	return &Problem{Line: line, Message: fmt.Sprintf("the object has over %d MiB of text, which is more than Kubernetes takes", MaxObjectText>>20)}
}

// hasKey reports whether the text has that key anywhere.
func hasKey(text []byte, key string) bool {
	for part := range bytes.SplitSeq(text, []byte(key)) {
		if len(part) < len(text) && bytes.HasPrefix(bytes.TrimLeft(part, `"' `), []byte(":")) {
			return true
		}
	}
	return false
}

// beforeOversized returns YAML up to its first oversized document, and that one's problem.
func beforeOversized(text []byte) ([]byte, *Problem) {
	offset, line := 0, 1
	for document := range bytes.SplitAfterSeq(text, []byte("\n---")) {
		if problem := oversized(document, line); problem != nil {
			return text[:offset], problem
		}
		offset, line = offset+len(document), line+bytes.Count(document, newline)
	}
	return text, nil
}
