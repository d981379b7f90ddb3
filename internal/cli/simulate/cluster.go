package simulate

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Cluster is one Consul cluster, as the operator would leave it.
type Cluster struct {
	*v1beta1.ConsulCluster
	Entries *graph.Set

	// was is the cluster before the manifests in hand, or nil.
	was   *Cluster
	steps []step
	guard guard
	// careful holds the shared entries that could not be written with all their contributions.
	careful map[entry.Key]bool

	// The rest is made anew in each round.
	wants   map[entry.Key]plan.Want
	writers map[entry.Key]*writer
	leaving map[entry.Key]leaver
	held    []step
	notes   map[entry.Key][]Note
}

// step is a change, made or held back, with what tells it from others.
type step struct {
	*preview.Change
	key    entry.Key
	object entry.Ref
	next   *entry.Entry
}

// Note is something to know about an entry, beside what it holds.
type Note struct {
	Text string
	// Doubt is set if Consul may hold something else because of it.
	Doubt bool
	// Parts, unless empty, are the only sources or services of the entry that it is about.
	Parts []string
	// pause is the suspended object, if that is the reason.
	pause *object
}

func newCluster(spec *v1beta1.ConsulCluster, was *Cluster) *Cluster {
	c := &Cluster{ConsulCluster: spec, Entries: graph.NewSet(spec.Spec.Namespaces != nil), was: was, careful: map[entry.Key]bool{}}
	c.begin()
	for _, kind := range kinds.All() {
		if was != nil {
			for e := range was.Entries.Each(kind) {
				c.Entries.Put(e)
			}
		}
	}
	return c
}

func (c *Cluster) begin() {
	c.wants, c.writers, c.leaving = map[entry.Key]plan.Want{}, map[entry.Key]*writer{}, map[entry.Key]leaver{}
	c.held, c.notes = nil, map[entry.Key][]Note{}
}

// IsStandIn reports whether the manifests lack the ConsulCluster, so that it was made up from their targets.
func (c *Cluster) IsStandIn() bool { return isStandIn(c.ConsulCluster) }

// Notes returns those about the entry at key, whether or not there is one.
func (c *Cluster) Notes(key entry.Key) []Note { return c.notes[key] }

// Locate returns the object that declares an entry, and the file and line of a field in it. In a shared entry, part is
// the ID of the source or service that the field is in, if it is in one.
func (c *Cluster) Locate(key entry.Key, part, field string) (object, place string) {
	w := c.writers[key]
	if w == nil {
		return "", ""
	}
	source, path := w.source, field
	for _, o := range slices.Concat([]*contributor{{object: w.object}}, w.contributors) {
		if found, has := sharing.ByKey(o.declared(w.next.Scope))[strings.ToLower(part)]; has && o.refusal == "" {
			source, path = o.source, strings.TrimSuffix(found.Field+"."+field, ".")
			break
		}
	}
	if path == "" {
		return source.Object, placeOf(source)
	}
	return source.Object, fmt.Sprint(source.File, ":", source.Line(source.Paths.Entry.Child(path).String()))
}

// stepOf words the change that a declaration asks for.
func stepOf(d *source.Declaration, made plan.Step, stored *entry.Entry) step {
	change := preview.Of(made, stored, d.Origin)
	if policy := d.Entry.GetLabels()[rollout.PolicyLabel]; policy != "" {
		change.Why = "in policy " + policy
	}
	change.Line = lineOf(d)
	return step{change, made.Key, d.Ref(), made.Entry}
}

// lineOf returns the line of an entry within its Application, and zero for any other.
func lineOf(d *source.Declaration) int {
	if !strings.HasPrefix(d.Object, kinds.Application.Name+" ") {
		return 0
	}
	return d.Line(d.Paths.Options.String())
}

func placeOf(d *source.Declaration) string {
	return (&preview.Change{Source: d.Origin, Line: lineOf(d)}).Place()
}

func describe(d *source.Declaration) string { return d.Object + " (" + placeOf(d) + ")" }

func (s step) because(why string) step {
	s.Why = strings.Trim(s.Why+", "+why, ", ")
	return s
}

// hold notes a change that is not made. One that would change nothing is none.
func (c *Cluster) hold(d *source.Declaration, key entry.Key, next *entry.Entry, why plan.Outcome) {
	stored := c.Entries.Get(key)
	if stored == nil && next == nil {
		return
	}
	held := stepOf(d, plan.Step{Key: key, Entry: next}, stored)
	if held.Held = why; stored.Equal(next) {
		if why.Reason == v1beta1.ReasonSuspended || stored.Owner() == (entry.Owner{Installation: installation, Namespace: d.Entry.GetNamespace(), Name: d.Entry.GetName()}) &&
			why.Reason != v1beta1.ReasonRejected {
			return
		}
		if held.Action = preview.Adopt; why.Reason == v1beta1.ReasonRejected {
			held.Action = preview.Keep
		}
	}
	c.held = append(c.held, held)
}

// write puts an entry in Consul with these Meta, or with nil deletes the one at key.
func (c *Cluster) write(key entry.Key, e *entry.Entry, meta map[string]string) {
	if c.Entries.Delete(key); e != nil {
		marked := *e
		marked.Meta = meta
		c.Entries.Put(&marked)
	}
}
