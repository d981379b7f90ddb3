package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Layout is the entries that are sure to meet on one Consul cluster.
type Layout struct {
	// Name is a ConsulCluster's or, for members that are not known, like fleet/prod or fleet/prod/ring=canary.
	Name string
	// Cluster is a stand-in with no settings unless Known.
	Cluster *v1beta1.ConsulCluster
	Known   bool
	// Entries are in the order of the input.
	Entries []*Declaration

	// audience is the target that a stand-in stands for.
	audience *audience
	// Set is the whole of which the layout is a part.
	Set *Set
}

// Target returns the one that a stand-in for a cluster stands for.
func (l *Layout) Target() *v1beta1.Target { return &l.audience.target }

// gets reports whether an audience's entries are sure to reach the layout's cluster.
func (l *Layout) gets(a *audience) bool {
	if l.Known {
		return placement.Selects(&a.target, l.Cluster)
	}
	return a.covers(l.audience)
}

// Canonical returns a declaration's entry as this cluster would hold it.
func (l *Layout) Canonical(d *Declaration) *entry.Entry {
	scope := placement.ScopeOf(d.Entry, l.Cluster)
	body := d.Entry.GetBody()
	if body == nil {
		body = kinds.Of(d.Entry).NewBody()
	}
	return entry.New(entry.NameOf(d.Entry), scope, body)
}

// audience is the declarations that share a target.
type audience struct {
	name string
	// target has Cluster or Fleet set, and requirements are those of its selector.
	target       v1beta1.Target
	requirements []string
	indexes      []int
}

func audienceOf(target *v1beta1.Target) *audience {
	a := &audience{name: placement.NameOf(target), target: *cmp.Or(target, &v1beta1.Target{})}
	if a.target.Fleet == "" {
		a.target.Cluster = a.name
		return a
	}
	if selector, err := metav1.LabelSelectorAsSelector(a.target.ClusterSelector); err == nil {
		requirements, _ := selector.Requirements()
		for _, requirement := range requirements {
			a.requirements = append(a.requirements, requirement.String())
		}
	}
	return a
}

// covers reports whether every cluster that gets other's entries also gets a's, whatever clusters there are.
func (a *audience) covers(other *audience) bool {
	fleet := other.target.Fleet
	if other.name == v1beta1.DefaultName { // until shown otherwise, the default cluster is in the default fleet
		fleet = v1beta1.DefaultName
	}
	return a.name == other.name || a.target.Fleet != "" && a.target.Fleet == fleet &&
		!slices.ContainsFunc(a.requirements, func(r string) bool { return !slices.Contains(other.requirements, r) })
}

// Layouts returns one for each known cluster that gets entries, and one for each target that selects no known
// cluster. The default cluster's is first.
func (s *Set) Layouts() []*Layout {
	var audiences []*audience
	byName := map[string]*audience{}
	for i, d := range s.Entries {
		a := audienceOf(d.Entry.GetOptions().Target)
		if byName[a.name] == nil {
			byName[a.name], audiences = a, append(audiences, a)
		}
		byName[a.name].indexes = append(byName[a.name].indexes, i)
	}

	var layouts []*Layout
	add := func(layout *Layout) {
		var indexes []int
		layout.Set = s
		for _, a := range audiences {
			if layout.gets(a) {
				indexes = append(indexes, a.indexes...)
			}
		}
		slices.Sort(indexes)
		for _, i := range indexes {
			layout.Entries = append(layout.Entries, s.Entries[i])
		}
		if len(indexes) > 0 {
			layouts = append(layouts, layout)
		}
	}
	for _, cluster := range s.Clusters {
		add(&Layout{Name: cluster.Name, Cluster: cluster, Known: true})
	}
	for _, a := range audiences {
		if !slices.ContainsFunc(s.Clusters, func(cluster *v1beta1.ConsulCluster) bool { return placement.Selects(&a.target, cluster) }) {
			standIn := &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: a.name}}
			for _, i := range a.indexes {
				s.Entries[i].suit(standIn)
			}
			add(&Layout{Name: a.name, Cluster: standIn, audience: a})
		}
	}
	if i := slices.IndexFunc(layouts, func(l *Layout) bool { return l.Name == v1beta1.DefaultName }); i > 0 {
		layouts = slices.Concat(layouts[i:i+1], layouts[:i], layouts[i+1:])
	}
	return layouts
}

// ChooseLayout returns the one with that name, or the first if none is given.
func ChooseLayout(layouts []*Layout, name string) (*Layout, error) {
	i := slices.IndexFunc(layouts, func(l *Layout) bool { return l.Name == name || name == "" })
	if i < 0 {
		return nil, fmt.Errorf("no entry is known to go to %s; the targets are %s", name, LayoutNames(layouts))
	}
	return layouts[i], nil
}

// LayoutNames lists them for a message.
func LayoutNames(layouts []*Layout) string {
	names := make([]string, len(layouts))
	for i, layout := range layouts {
		names[i] = layout.Name
	}
	return strings.Join(names, "; ")
}
