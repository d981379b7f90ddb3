package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a finding stops a manifest from working.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is a Problem with all that a reader needs to find it.
type Finding struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	// Object is the kind and name of what the finding is about, where those are known.
	Object  string `json:"object,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

// String has the form that editors and CI systems turn into a link.
func (f Finding) String() string {
	place := f.File
	if f.Line > 0 {
		place = fmt.Sprint(f.File, ":", f.Line)
	}
	parts := []string{place, string(f.Severity), f.Object, f.Field, f.Message}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// Findings is a list of findings.
type Findings []Finding

// Add appends the problems of one object.
func (f *Findings) Add(severity Severity, file, object string, problems ...Problem) {
	for _, p := range problems {
		*f = append(*f, Finding{severity, file, p.Line, object, p.Field, p.Message})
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
