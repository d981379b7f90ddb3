package preview

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/validate"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Shared is a cluster's intentions, oldest first, and the labels of its namespaces.
type Shared struct {
	intentions []*validate.Declaration
	labels     map[string]map[string]string
}

// NeedsCluster reports whether an entry of the layout may be made of objects that the manifests do not hold.
func NeedsCluster(layout *validate.Layout) bool {
	return slices.ContainsFunc(layout.Entries, func(d *validate.Declaration) bool {
		intentions, ok := d.Entry.(*v1beta1.ServiceIntentions)
		return ok && (intentions.Spec.ShareWith != nil || intentions.Spec.ContributeTo != nil)
	})
}

// ReadShared reads what NeedsCluster is about.
func ReadShared(ctx context.Context, reader client.Reader) (Shared, error) {
	var namespaces corev1.NamespaceList
	if err := reader.List(ctx, &namespaces); err != nil {
		return Shared{}, fmt.Errorf("listing namespaces: %w", err)
	}
	shared := Shared{labels: map[string]map[string]string{}}
	for _, namespace := range namespaces.Items {
		shared.labels[namespace.Name] = namespace.Labels
	}
	var err error
	shared.intentions, err = validate.StoredEntries(ctx, reader, kinds.ServiceIntentions, metav1.NamespaceAll)
	return shared, err
}

// want is an entry that Consul is to hold, and the object that owns it.
type want struct {
	*validate.Declaration
	entry *entry.Entry
}

func refOf(d *validate.Declaration) v1beta1.ObjectRef {
	return v1beta1.ObjectRef{Namespace: d.Entry.GetNamespace(), Name: d.Entry.GetName()}
}

// wanted returns the entries that the manifests have a part in, with contributions merged into their owners'.
func (p *preview) wanted() (wanted []want) {
	intentions := p.intentionsAfterApply()
	contributors := map[v1beta1.ObjectRef][]*validate.Declaration{}
	byRef := map[v1beta1.ObjectRef]*validate.Declaration{}
	for _, d := range intentions {
		if byRef[refOf(d)] = d; entry.ContributesTo(d.Entry) != nil {
			owner := *entry.ContributesTo(d.Entry)
			contributors[owner] = append(contributors[owner], d)
		}
	}
	seen := map[*validate.Declaration]bool{}
	for _, d := range p.Layout.Entries {
		if ref := entry.ContributesTo(d.Entry); ref != nil {
			d = byRef[*ref]
		}
		if d == nil || seen[d] || entry.ContributesTo(d.Entry) != nil {
			continue
		}
		seen[d] = true
		e := p.Layout.Canonical(d)
		if owner, ok := d.Entry.(*v1beta1.ServiceIntentions); ok {
			e, _ = plan.Merge(e, p.contributions(owner, e, contributors[refOf(d)]), p.live.Get(e.Key))
		}
		wanted = append(wanted, want{d, e})
	}
	return wanted
}

// intentionsAfterApply is the cluster's intentions with the manifests' in their place, and new ones last.
func (p *preview) intentionsAfterApply() []*validate.Declaration {
	all := slices.DeleteFunc(slices.Clone(p.Shared.intentions), func(d *validate.Declaration) bool {
		return d.Entry.GetBody() == nil || d.Entry.GetDeletionTimestamp() != nil || !p.Layout.Gets(d.Entry.GetOptions().Target)
	})
	index := map[v1beta1.ObjectRef]int{}
	for i, d := range all {
		index[refOf(d)] = i
	}
	for _, d := range p.Layout.Entries {
		if kinds.Of(d.Entry) != kinds.ServiceIntentions {
			continue
		}
		if i, stored := index[refOf(d)]; stored {
			all[i] = d
		} else {
			all = append(all, d)
		}
	}
	return all
}

func (p *preview) contributions(owner *v1beta1.ServiceIntentions, own *entry.Entry, contributors []*validate.Declaration) (parts []plan.Contribution) {
	for _, d := range contributors {
		name := d.Entry.GetNamespace()
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: p.Shared.labels[name]}}
		if access.Withholds(owner, d.Entry, namespace) == "" {
			part := plan.Contribution{Entry: own.With(d.Entry.GetBody())}
			if d.Entry.GetOptions().Suspend {
				part = part.Frozen()
			}
			parts = append(parts, part)
		}
	}
	return parts
}
