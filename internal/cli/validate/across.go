package validate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Trouble is why a declaration would not be Ready on one cluster.
type Trouble struct {
	*Declaration
	Path string
	plan.Outcome
	// Unsure is set where the answer depends on something that manifests do not show.
	Unsure bool
}

// CheckAcross adds the findings that take several entries. A need that no entry meets has the severity unmet.
func (s *Set) CheckAcross(unmet manifest.Severity) {
	layouts := s.Layouts()
	reported := map[Trouble]bool{}
	for _, layout := range layouts {
		for _, t := range layout.Troubles() {
			if reported[t] {
				continue
			}
			reported[t] = true
			severity, message := manifest.Error, t.Message
			if t.Unsure {
				severity = manifest.Warning
			} else if t.Reason == v1beta1.ReasonWaitingForDependency {
				severity = unmet
			}
			if len(layouts) > 1 {
				message += " (on " + layout.Name + ")"
			}
			s.Findings.Add(severity, t.File, t.Object, manifest.Problem{Line: t.Line(t.Path), Field: t.Path, Message: message})
		}
	}
}

// meeting is the check of one layout.
type meeting struct {
	*Layout
	view     *graph.Set
	declared map[*entry.Entry]*Declaration
	// invalid holds the subjects of the entries that are faulty by themselves, so that others are not blamed for them.
	invalid       map[entry.Key]bool
	invalidGlobal bool
	troubles      []Trouble
}

// Troubles checks a layout's valid entries against each other, as if Consul held them and nothing else.
func (l *Layout) Troubles() []Trouble {
	m := &meeting{Layout: l, view: graph.NewSet(l.Cluster.Spec.Namespaces != nil), declared: map[*entry.Entry]*Declaration{}, invalid: map[entry.Key]bool{}}
	var entries, contributions []*entry.Entry
	for _, d := range l.Entries {
		e := l.Canonical(d)
		m.declared[e] = d
		switch first := m.view.Get(e.Key); {
		case d.Invalid && e.Key.Kind.Global:
			m.invalidGlobal = true
		case d.Invalid:
			m.invalid[graph.Subject(e.Key)] = m.invalid[graph.Subject(e.Key)] || e.Key.Kind != kinds.ServiceIntentions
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
		if e.Key.Kind == kinds.ExportedServices || e.Key.Kind == kinds.ServiceResolver {
			m.partition(m.declared[e])
		}
	}
	m.contributions(entries, contributions)
	return m.troubles
}

func (m *meeting) add(d *Declaration, path string, outcome plan.Outcome, unsure bool) {
	m.troubles = append(m.troubles, Trouble{d, path, outcome, unsure})
}

func (m *meeting) needs(view graph.View, e *entry.Entry) {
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

// partition applies the rules of access that need no namespace's labels.
func (m *meeting) partition(d *Declaration) {
	open := m.Cluster.DeepCopy()
	open.Spec.AllowedNamespaces, open.Spec.AdminNamespaces = &metav1.LabelSelector{}, nil
	for _, err := range access.Permit(new(placement.World), d.Entry, &corev1.Namespace{}, open, d.Paths) {
		m.add(d, err.Field, plan.Outcome{Reason: v1beta1.ReasonRejected, Message: err.ErrorBody()}, !m.Known)
	}
}

func (m *meeting) contributions(entries, contributions []*entry.Entry) {
	owners := map[v1beta1.ObjectRef]*entry.Entry{}
	for _, e := range entries {
		if object := m.declared[e].Entry; e.Key.Kind == kinds.ServiceIntentions {
			owners[v1beta1.ObjectRef{Namespace: object.GetNamespace(), Name: object.GetName()}] = e
		}
	}
	parts := map[*entry.Entry][]plan.Contribution{}
	for _, e := range contributions {
		d := m.declared[e]
		ref, path := entry.ContributesTo(d.Entry), d.Paths.Options.Child("contributeTo").String()
		own := owners[*ref]
		if own == nil {
			m.add(d, path, plan.Because(v1beta1.ReasonWaitingForDependency, "the owner %s/%s is not among these manifests, so this is not checked against it", ref.Namespace, ref.Name), true)
			continue
		}
		owner := *m.declared[own].Entry.(*v1beta1.ServiceIntentions)
		if owner.Spec.ShareWith != nil {
			owner.Spec.ShareWith = &v1beta1.ShareWith{NamespaceSelector: &metav1.LabelSelector{}} // only a cluster knows the namespace's labels
		}
		if why := access.Withholds(&owner, d.Entry, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: d.Entry.GetNamespace()}}); why != "" {
			m.add(d, path, plan.Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: why}, false)
			continue
		}
		e = own.With(e.Body)
		m.declared[e] = d
		m.needs(graph.With(m.view, e.Key, e), e)
		parts[own] = append(parts[own], plan.Contribution{From: entry.Owner{Namespace: d.Entry.GetNamespace(), Name: d.Entry.GetName()}, Entry: e})
	}
	for _, own := range entries {
		_, clashes := plan.Merge(own, parts[own], nil)
		for i, part := range parts[own] {
			d := m.declared[part.Entry]
			if i >= rules.MaxContributors {
				m.add(d, d.Paths.Options.Child("contributeTo").String(), plan.Because(v1beta1.ReasonRejected, "%s has the limit of %d contributions", own, rules.MaxContributors), false)
			} else if named := clashes[part.From]; len(named) > 0 {
				m.add(d, d.Paths.Entry.Child("sources").String(), plan.Clash(named), false)
			}
		}
	}
}
