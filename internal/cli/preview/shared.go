package preview

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Shared is a cluster's objects of the kinds that can be shared, oldest first, and the labels of its namespaces.
type Shared struct {
	objects []*source.Declaration
	labels  map[string]map[string]string
}

// NeedsCluster reports whether an entry of the layout may be made of objects that the manifests do not hold.
func NeedsCluster(layout *source.Layout) bool {
	return slices.ContainsFunc(layout.Entries, func(d *source.Declaration) bool {
		return entry.SharesWith(d.Entry) != nil || entry.ContributesTo(d.Entry) != nil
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
	for _, kind := range kinds.All() {
		if _, shareable := v1beta1.SharingOf(kind.New()); shareable {
			objects, err := source.StoredEntries(ctx, reader, kind, metav1.NamespaceAll)
			if err != nil {
				return Shared{}, err
			}
			shared.objects = append(shared.objects, objects...)
		}
	}
	return shared, nil
}

// want is an entry that Consul is to hold, and the object that owns it.
type want struct {
	*source.Declaration
	entry *entry.Entry
}

// wanted returns the entries that the manifests have a part in, with contributions merged into their owners'.
func (p *preview) wanted() (wanted []want) {
	shared := p.sharedAfterApply()
	contributors := map[entry.Ref][]*source.Declaration{}
	byRef := map[entry.Ref]*source.Declaration{}
	for _, d := range shared {
		if byRef[d.Ref()] = d; entry.ContributesTo(d.Entry) != nil {
			contributors[d.OwnerRef()] = append(contributors[d.OwnerRef()], d)
		}
	}
	seen := map[*source.Declaration]bool{}
	for _, d := range p.Layout.Entries {
		if entry.ContributesTo(d.Entry) != nil {
			d = byRef[d.OwnerRef()]
		}
		if d == nil || seen[d] || entry.ContributesTo(d.Entry) != nil {
			continue
		}
		seen[d] = true
		e := p.Layout.Canonical(d)
		wanted = append(wanted, want{d, plan.Merge(e, p.contributions(d.Entry, e, contributors[d.Ref()]), p.live.Get(e.Key)).Entry})
	}
	return wanted
}

// sharedAfterApply is the cluster's shareable objects with the manifests' in their place, and new ones last.
func (p *preview) sharedAfterApply() []*source.Declaration {
	all := slices.DeleteFunc(slices.Clone(p.Shared.objects), func(d *source.Declaration) bool {
		return d.Entry.GetBody() == nil || d.Entry.GetDeletionTimestamp() != nil || !p.Layout.Gets(d.Entry.GetOptions().Target)
	})
	index := map[entry.Ref]int{}
	for i, d := range all {
		index[d.Ref()] = i
	}
	for _, d := range p.Layout.Entries {
		if _, shareable := v1beta1.SharingOf(d.Entry); !shareable {
			continue
		}
		if i, stored := index[d.Ref()]; stored {
			all[i] = d
		} else {
			all = append(all, d)
		}
	}
	return all
}

func (p *preview) contributions(owner v1beta1.ConfigEntry, own *entry.Entry, contributors []*source.Declaration) (parts []plan.Contribution) {
	for _, d := range contributors {
		name := d.Entry.GetNamespace()
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: p.Shared.labels[name]}}
		if access.Withholds(owner, d.Entry, namespace) == "" {
			grants, _ := access.Consent(owner, namespace)
			part := plan.Contribution{Entry: own.With(d.Entry.GetBody()), Grants: grants}
			if d.Entry.GetOptions().Suspend {
				part = part.Frozen()
			}
			parts = append(parts, part)
		}
	}
	return parts
}
