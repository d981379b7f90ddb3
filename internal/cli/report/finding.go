// Package report holds what the commands find wrong, in files or in a cluster.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
)

// Severity says whether something is broken, or is only at risk.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is a fault, with as much of its place as is known.
type Finding struct {
	Severity Severity `json:"severity"`
	// Code is set for a finding about what an entry does to traffic.
	Code Code   `json:"code,omitempty"`
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Object is the kind and name of what the finding is about, where those are known.
	Object  string `json:"object,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Fix says what to do about it, unless the message does.
	Fix string `json:"fix,omitempty"`
}

// String has the form that editors and CI systems turn into a link.
func (f Finding) String() string {
	place := f.File
	if f.Line > 0 {
		place = fmt.Sprint(f.File, ":", f.Line)
	}
	parts := []string{place, string(f.Severity), f.Object, f.Field, f.Message}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
	if f.Code != "" {
		text += " [" + string(f.Code) + "]"
	}
	return text
}

// Findings is a list of findings.
type Findings []Finding

// Add appends the problems of one object.
func (f *Findings) Add(severity Severity, file, object string, problems ...manifest.Problem) {
	for _, p := range problems {
		*f = append(*f, Finding{Severity: severity, File: file, Line: p.Line, Object: object, Field: p.Field, Message: p.Message})
	}
}

// Only returns the findings that have a severity.
func (f Findings) Only(severity Severity) Findings {
	return slices.DeleteFunc(slices.Clone(f), func(finding Finding) bool { return finding.Severity != severity })
}

// Sorted returns the findings by file and line, without repeats.
func (f Findings) Sorted() Findings {
	return slices.Compact(append(Findings{}, slices.SortedFunc(slices.Values(f), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Object, b.Object),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})...))
}
