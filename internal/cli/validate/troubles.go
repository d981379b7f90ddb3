package validate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Trouble is why a declaration would not be Ready on one cluster.
type Trouble struct {
	*source.Declaration
	Path string
	plan.Outcome
	// Unsure is set where the answer depends on something that manifests do not show.
	Unsure bool
	// Admitted is set where admission only warns, since the cure is an edit of the ConsulCluster.
	Admitted bool
}

// layoutCheck places at their fields the reasons that the operator would give.
type layoutCheck struct {
	*source.Layout
	// view has the entries that would be written, and written has them by their objects.
	view     *graph.Set
	written  map[entry.Ref]*entry.Entry
	declared map[*entry.Entry]*source.Declaration
	// unwritten holds the subjects of the entries that are faulty by themselves, so that others are not blamed for them.
	unwritten       map[entry.Key]bool
	unwrittenGlobal bool
	troubles        []Trouble
}

// Troubles checks a layout's valid entries against each other, as if Consul held them and nothing else.
func Troubles(l *source.Layout) ([]Trouble, error) {
	standings, err := simulate.Alone(l)
	if err != nil {
		return nil, err
	}
	c := &layoutCheck{
		Layout:    l,
		view:      graph.NewSet(l.Cluster.Spec.Namespaces != nil),
		written:   map[entry.Ref]*entry.Entry{},
		declared:  map[*entry.Entry]*source.Declaration{},
		unwritten: map[entry.Key]bool{},
	}
	for _, d := range l.Entries {
		if d.Invalid {
			c.leaveOut(d)
		}
	}
	var entries []*entry.Entry
	var contributions []simulate.Standing
	for _, standing := range standings {
		switch {
		case len(standing.Denied) > 0:
			c.deny(standing)
		case entry.ContributesTo(standing.Entry) != nil:
			contributions = append(contributions, standing)
		case standing.Winner != nil:
			why := plan.Because(v1beta1.ReasonConflict, "%s is already claimed by %s", l.Canonical(standing.Declaration), standing.Winner.Origin)
			c.add(Trouble{Declaration: standing.Declaration, Path: standing.Paths.Name(standing.Entry).String(), Outcome: why})
		default:
			entries = append(entries, c.write(standing))
		}
	}
	for _, e := range entries {
		c.checkNeeds(c.view, e)
	}
	for _, standing := range contributions {
		c.checkContribution(standing)
	}
	return c.troubles, nil
}

func (c *layoutCheck) add(t Trouble) { c.troubles = append(c.troubles, t) }

func (c *layoutCheck) leaveOut(d *source.Declaration) {
	switch key := c.Canonical(d).Key; {
	case entry.ContributesTo(d.Entry) != nil, key.Kind == kinds.ServiceIntentions:
	case key.Kind.Global:
		c.unwrittenGlobal = true
	default:
		c.unwritten[graph.Subject(key)] = true
	}
}

func (c *layoutCheck) deny(standing simulate.Standing) {
	c.leaveOut(standing.Declaration)
	for _, err := range standing.Denied {
		byRights := err.Type == field.ErrorTypeForbidden
		c.add(Trouble{
			Declaration: standing.Declaration,
			Path:        err.Field,
			Outcome:     plan.Outcome{Reason: v1beta1.ReasonRejected, Message: err.ErrorBody()},
			Unsure:      !c.Known || byRights && c.Set.Namespaces[standing.Entry.GetNamespace()] == nil,
		})
	}
}

// write puts an entry in the view. One that the ConsulCluster's settings keep out is still checked against the others.
func (c *layoutCheck) write(standing simulate.Standing) *entry.Entry {
	if !standing.OK() {
		c.add(Trouble{Declaration: standing.Declaration, Path: standing.Paths.Options.String(), Outcome: standing.Outcome, Admitted: true})
	}
	e := c.Canonical(standing.Declaration)
	c.view.Put(e)
	c.written[standing.Ref()] = e
	c.declared[e] = standing.Declaration
	return e
}

func (c *layoutCheck) checkNeeds(view graph.View, e *entry.Entry) {
	for _, problem := range graph.Problems(view, e) {
		global := problem.Protocol || len(problem.Subjects) == 0
		if c.unwrittenGlobal && global || slices.ContainsFunc(problem.Subjects, func(key entry.Key) bool { return c.unwritten[key] }) {
			continue
		}
		d := c.declared[problem.Holder]
		path := d.Paths.Entry
		if problem.Field != "" {
			path = path.Child(problem.Field)
		}
		why := plan.Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: problem.Message}
		c.add(Trouble{Declaration: d, Path: path.String(), Outcome: why, Unsure: problem.Recent})
	}
}

func (c *layoutCheck) checkContribution(standing simulate.Standing) {
	ref := standing.OwnerRef()
	trouble := Trouble{Declaration: standing.Declaration, Outcome: standing.Outcome}
	trouble.Path = standing.Paths.Options.Child("contributeTo").String()
	owners := c.written[ref]
	if owners == nil {
		trouble.Outcome = plan.Because(v1beta1.ReasonWaitingForDependency,
			"the owner %s/%s is not among these manifests, so this is not checked against it", ref.Namespace, ref.Name)
		trouble.Unsure = true
		c.add(trouble)
		return
	}
	if !standing.OK() && standing.Reason != v1beta1.ReasonConflict {
		c.add(trouble)
		return
	}
	e := owners.With(standing.Entry.GetBody())
	c.declared[e] = standing.Declaration
	c.checkNeeds(graph.With(c.view, e.Key, e), e)
	if standing.Reason == v1beta1.ReasonConflict {
		list, _, _ := strings.Cut(sharing.PartsOf(e)[0].Field, "[")
		trouble.Path = standing.Paths.Entry.Child(list).String()
		c.add(trouble)
	}
}
