package validate

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// world holds the Fleets, and takes a service's first entry in the input for its oldest.
func world(l *source.Layout) *placement.World {
	world := placement.New(nil, slices.Clone(l.Set.Fleets))
	first := map[string][]placement.Occupant{}
	for _, d := range l.Entries {
		name, namespace := strings.ToLower(entry.NameOf(d.Entry)), l.Set.Namespaces[d.Entry.GetNamespace()]
		if first[name] == nil && namespace != nil && !d.Invalid && !kinds.Of(d.Entry).Global && entry.ContributesTo(d.Entry) == nil {
			first[name] = []placement.Occupant{removal.Occupant(d.Entry, namespace)}
		}
	}
	world.Occupants = func(name string) []placement.Occupant { return first[name] }
	return world
}

// permitted applies the rules of access, and reports whether the namespace has the rights. Unless the manifests hold
// both the cluster and the namespace, it applies only those that need no labels.
func (m *layoutCheck) permitted(world *placement.World, d *source.Declaration) bool {
	cluster, namespace := m.Cluster, m.Set.Namespaces[d.Entry.GetNamespace()]
	if !m.Known || namespace == nil {
		open := &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: cluster.Name}}
		open.Spec = v1beta1.ConsulClusterSpec{AllowedNamespaces: &metav1.LabelSelector{}, Partition: cluster.Spec.Partition}
		world, cluster, namespace = new(placement.World), open, &corev1.Namespace{}
	}
	errs := access.Permit(world, d.Entry, namespace, cluster, d.Paths)
	for _, err := range errs {
		m.add(d, err.Field, plan.Outcome{Reason: v1beta1.ReasonRejected, Message: err.ErrorBody()}, !m.Known)
	}
	return !slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Type == field.ErrorTypeForbidden })
}

// withheld says why an owner does not take a contribution. If the manifests lack the namespace, its labels are taken
// to match any selector.
func (m *layoutCheck) withheld(owner, contributor v1beta1.ConfigEntry) string {
	namespace := m.Set.Namespaces[contributor.GetNamespace()]
	if namespace == nil {
		owner, namespace = owner.DeepCopyObject().(v1beta1.ConfigEntry), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: contributor.GetNamespace()}}
		share := cmp.Or(entry.SharesWith(owner), &v1beta1.ShareWith{})
		if share.NamespaceSelector != nil {
			share.NamespaceSelector = &metav1.LabelSelector{}
		}
		for i := range share.Grants {
			share.Grants[i].NamespaceSelector = &metav1.LabelSelector{}
		}
	}
	return access.Withholds(owner, contributor, namespace)
}

func (m *layoutCheck) contributions(entries, contributions []*entry.Entry) {
	owners := map[entry.Ref]*entry.Entry{}
	for _, e := range entries {
		owners[m.declared[e].Ref()] = e
	}
	parts := map[*entry.Entry][]plan.Contribution{}
	for _, e := range contributions {
		d := m.declared[e]
		ref, path := d.OwnerRef(), d.Paths.Options.Child("contributeTo").String()
		own := owners[ref]
		if own == nil {
			m.add(d, path, plan.Because(v1beta1.ReasonWaitingForDependency, "the owner %s/%s is not among these manifests, so this is not checked against it", ref.Namespace, ref.Name), true)
			continue
		}
		if why := m.withheld(m.declared[own].Entry, d.Entry); why != "" {
			m.add(d, path, plan.Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: why}, false)
			continue
		}
		e = own.With(e.Body)
		m.declared[e] = d
		m.needs(graph.With(m.view, e.Key, e), e)
		parts[own] = append(parts[own], plan.Contribution{From: entry.Owner{Namespace: d.Entry.GetNamespace(), Name: d.Entry.GetName()}, Entry: e})
	}
	for _, own := range entries {
		clashes := plan.Merge(own, parts[own], nil).Clashes
		for i, part := range parts[own] {
			d := m.declared[part.Entry]
			if i >= rules.MaxContributors {
				m.add(d, d.Paths.Options.Child("contributeTo").String(), plan.Because(v1beta1.ReasonRejected, "%s has the limit of %d contributions", own, rules.MaxContributors), false)
			} else if named := clashes[part.From]; len(named) > 0 {
				list, _, _ := strings.Cut(sharing.PartsOf(part.Entry)[0].Field, "[")
				m.add(d, d.Paths.Entry.Child(list).String(), plan.Clash(named), false)
			}
		}
	}
}
