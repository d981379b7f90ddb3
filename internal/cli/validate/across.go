// Package validate checks the entries of some manifests against each other.
package validate

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Across adds the findings that take several entries, or several routes or permissions of one.
// A need that no entry meets has the severity unmet.
func Across(s *source.Set, unmet report.Severity) error {
	for _, d := range s.Entries {
		if !d.Invalid {
			s.Findings = append(s.Findings, shadowsIn(d)...)
		}
	}
	layouts := s.Layouts()
	reported := map[Trouble]bool{}
	for _, layout := range layouts {
		troubles, err := Troubles(layout)
		if err != nil {
			return err
		}
		for _, t := range troubles {
			if reported[t] {
				continue
			}
			reported[t] = true
			message := t.Message
			if len(layouts) > 1 {
				message += " (on " + layout.Name + ")"
			}
			s.Findings.Add(t.severity(unmet), t.File, t.Object, t.ProblemAt(t.Path, message))
		}
	}
	return nil
}

func shadowsIn(d *source.Declaration) (findings []report.Finding) {
	for _, shadow := range traffic.Shadows(d.Entry.GetBody()) {
		at := d.Paths.Entry
		if shadow.Source >= 0 {
			at = at.Child("sources").Index(shadow.Source)
		}
		findings = append(findings, d.At(at.Child(shadow.Field).String(), report.OfShadow(shadow)))
	}
	return findings
}

func (t Trouble) severity(unmet report.Severity) report.Severity {
	switch {
	case t.Unsure, t.Admitted:
		return report.Warning
	case t.Reason == v1beta1.ReasonWaitingForDependency:
		return unmet
	}
	return report.Error
}
