// Package validate checks the entries of some manifests against each other.
package validate

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
)

// Across adds the findings that take several entries. A need that no entry meets has the severity unmet.
func Across(s *source.Set, unmet report.Severity) error {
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

func (t Trouble) severity(unmet report.Severity) report.Severity {
	switch {
	case t.Unsure, t.Admitted:
		return report.Warning
	case t.Reason == v1beta1.ReasonWaitingForDependency:
		return unmet
	}
	return report.Error
}
