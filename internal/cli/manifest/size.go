package manifest

import (
	"bytes"
	"fmt"
)

// Limits on the text of one document, apart from indentation and comment lines.
const (
	// MaxObjectText is all that the API server takes in one request. It does not bind a list of objects or Terraform's state.
	MaxObjectText = 3 << 20
	// MaxYAMLListText is below the limit on a file, because the YAML parser holds a whole document in memory.
	// A list in JSON is read one item at a time, and needs no limit of its own.
	MaxYAMLListText = 16 << 20
)

// exceeds reports whether text is longer than limit, apart from indentation and comment lines.
func exceeds(text []byte, limit int) bool {
	if len(text) <= limit {
		return false
	}
	size := 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimSpace(line)
		if !bytes.HasPrefix(content, []byte("#")) {
			size += len(content)
		}
	}
	return size > limit
}

// oversized faults the text of one document, which begins at a line, before a tree a hundred times as large is built from it.
func oversized(text []byte, line int) *Problem {
	if !exceeds(text, MaxObjectText) {
		return nil
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) || hasKey(text, "items") || hasKey(text, "terraform_version") {
		return nil
	}
	message := fmt.Sprintf("the object has over %d MiB of text, which is more than Kubernetes takes", MaxObjectText>>20)
	return &Problem{Line: line, Message: message}
}

// oversizedYAML is like oversized, but also faults a list that is too long.
func oversizedYAML(text []byte, line int) *Problem {
	problem := oversized(text, line)
	if problem != nil || !exceeds(text, MaxYAMLListText) {
		return problem
	}
	message := fmt.Sprintf("the list is over the limit of %d MiB for YAML; split it, or give it as JSON", MaxYAMLListText>>20)
	return &Problem{Line: line, Message: message}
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
		problem := oversizedYAML(document, line)
		if problem != nil {
			return text[:offset], problem
		}
		offset, line = offset+len(document), line+bytes.Count(document, newline)
	}
	return text, nil
}
