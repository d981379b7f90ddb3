// Package validate checks the entries of some manifests against each other.
package validate

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Trouble is why a declaration would not be Ready on one cluster.
type Trouble struct {
	*source.Declaration
	Path string
	plan.Outcome
	// Unsure is set where the answer depends on something that manifests do not show.
	Unsure bool
}

// Across adds the findings that take several entries. A need that no entry meets has the severity unmet.
func Across(s *source.Set, unmet report.Severity) {
	layouts := s.Layouts()
	reported := map[Trouble]bool{}
	for _, layout := range layouts {
		for _, t := range Troubles(layout) {
			if reported[t] {
				continue
			}
			reported[t] = true
			severity, message := report.Error, t.Message
			if t.Unsure {
				severity = report.Warning
			} else if t.Reason == v1beta1.ReasonWaitingForDependency {
				severity = unmet
			}
			if len(layouts) > 1 {
				message += " (on " + layout.Name + ")"
			}
			s.Findings.Add(severity, t.File, t.Object, t.ProblemAt(t.Path, message))
		}
	}
}

// layoutCheck is the check of one layout.
type layoutCheck struct {
	*source.Layout
	view     *graph.Set
	declared map[*entry.Entry]*source.Declaration
	// invalid holds the subjects of the entries that are faulty by themselves, so that others are not blamed for them.
	invalid       map[entry.Key]bool
	invalidGlobal bool
	troubles      []Trouble
}

// Troubles checks a layout's valid entries against each other, as if Consul held them and nothing else.
func Troubles(l *source.Layout) []Trouble {
	m := &layoutCheck{Layout: l, view: graph.NewSet(l.Cluster.Spec.Namespaces != nil), declared: map[*entry.Entry]*source.Declaration{}, invalid: map[entry.Key]bool{}}
	var entries, contributions []*entry.Entry
	everything := world(l)
	for _, d := range l.Entries {
		e := l.Canonical(d)
		m.declared[e] = d
		switch first := m.view.Get(e.Key); {
		case d.Invalid && e.Key.Kind.Global:
			m.invalidGlobal = true
		case d.Invalid:
			m.invalid[graph.Subject(e.Key)] = m.invalid[graph.Subject(e.Key)] || e.Key.Kind != kinds.ServiceIntentions
		case !m.permitted(everything, d):
			// Like an invalid one, it takes no name from another.
			m.invalid[graph.Subject(e.Key)] = m.invalid[graph.Subject(e.Key)] || entry.ContributesTo(d.Entry) == nil && e.Key.Kind != kinds.ServiceIntentions
		case entry.ContributesTo(d.Entry) != nil:
			contributions = append(contributions, e)
		case first != nil:
			m.add(d, d.Paths.Name(d.Entry).String(), plan.Because(v1beta1.ReasonConflict, "%s is already claimed by %s", e, m.declared[first].Origin), false)
		default:
			m.view.Put(e)
			entries = append(entries, e)
		}
	}
	for _, e := range entries {
		m.needs(m.view, e)
	}
	m.contributions(entries, contributions)
	return m.troubles
}

func (m *layoutCheck) add(d *source.Declaration, path string, outcome plan.Outcome, unsure bool) {
	m.troubles = append(m.troubles, Trouble{d, path, outcome, unsure})
}

func (m *layoutCheck) needs(view graph.View, e *entry.Entry) {
	for _, problem := range graph.Problems(view, e) {
		if m.invalidGlobal && (problem.Protocol || len(problem.Subjects) == 0) ||
			len(m.invalid) > 0 && slices.ContainsFunc(problem.Subjects, func(k entry.Key) bool { return m.invalid[k] }) {
			continue
		}
		d := m.declared[problem.Holder]
		path := d.Paths.Entry
		if problem.Field != "" {
			path = path.Child(problem.Field)
		}
		m.add(d, path.String(), plan.Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: problem.Message}, problem.Recent)
	}
}
