package entries

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// related returns an object and those whose claims depend on it: its peers, its owner, its contributors, and the
// intentions of its Application that may wait for it.
func (r *Reconciler) related(ctx context.Context, object v1beta1.ConfigEntry) []entry.Ref {
	return append([]entry.Ref{entry.RefOf(object)}, refsGuarded(object, func() []entry.Ref {
		contributors, err := index.Contributors(ctx, r.Client, object)
		refs := appendRefs(ctx, r.readers(ctx, object), contributors, err)
		paired, err := r.pairedIntentions(ctx, object)
		return appendRefs(ctx, refs, paired, err)
	})...)
}

// pairedIntentions returns the objects of the same Application that may have to be ordered with an intentions object.
func (r *Reconciler) pairedIntentions(ctx context.Context, object v1beta1.ConfigEntry) ([]v1beta1.ConfigEntry, error) {
	if kinds.Of(object) != kinds.ServiceIntentions || rollout.ParentOf(object) == "" {
		return nil, nil
	}
	if entry.NameOf(object) == entry.Wildcard {
		return index.Siblings(ctx, r.Client, object)
	}
	wildcards, err := index.Peers(ctx, r.Client, kinds.ServiceIntentions, entry.Wildcard)
	return slices.DeleteFunc(wildcards, func(other v1beta1.ConfigEntry) bool { return !rollout.Siblings(object, other) }), err
}

// readers returns the objects that read this one's status: its peers, its owner, and those of other namespaces that
// wait for its service.
func (r *Reconciler) readers(ctx context.Context, object v1beta1.ConfigEntry) []entry.Ref {
	refs := appendRefs(ctx, nil, r.peers(ctx, object), nil)
	if to := entry.ContributesTo(object); to != nil {
		refs = append(refs, entry.Ref{Kind: kinds.Of(object), Namespace: to.Namespace, Name: to.Name})
	}
	if onlyContributes(object) {
		return refs
	}
	for _, name := range index.Names(object) {
		others, err := index.OfService(ctx, r.Client, name)
		others = slices.DeleteFunc(others, func(other v1beta1.ConfigEntry) bool {
			return other.GetNamespace() == object.GetNamespace() || onlyContributes(other)
		})
		refs = appendRefs(ctx, refs, others, err)
		contributors, err := index.Contributing(ctx, r.Client, name)
		refs = appendRefs(ctx, refs, contributors, err)
	}
	return refs
}

// peers returns the objects that declare or record an entry which this one does. It leaves out those that only
// contribute, which hear from their owner.
func (r *Reconciler) peers(ctx context.Context, object v1beta1.ConfigEntry) (peers []v1beta1.ConfigEntry) {
	for _, name := range index.Names(object) {
		named, err := index.Peers(ctx, r.Client, kinds.Of(object), name)
		logLookup(ctx, err)
		peers = append(peers, slices.DeleteFunc(named, onlyContributes)...)
	}
	return peers
}

func onlyContributes(object v1beta1.ConfigEntry) bool {
	return entry.ContributesTo(object) != nil &&
		!slices.ContainsFunc(record.Of(kinds.Of(object), object.GetStatus()), func(item record.Item) bool { return !item.Contributed() })
}

func (r *Reconciler) everyEntry(ctx context.Context, _ client.Object) []entry.Ref {
	var refs []entry.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind)
		refs = appendRefs(ctx, refs, objects, err)
	}
	return append(refs, r.deletedObjects(ctx)...)
}

func (r *Reconciler) entriesIn(ctx context.Context, namespace client.Object) []entry.Ref {
	var refs []entry.Ref
	for _, kind := range kinds.All() {
		objects, err := index.List(ctx, r.Client, kind, client.InNamespace(namespace.GetName()))
		logLookup(ctx, err)
		for _, object := range objects {
			refs = append(refs, r.related(ctx, object)...)
		}
	}
	return append(refs, r.deletedObjects(ctx, client.InNamespace(namespace.GetName()))...)
}

func (r *Reconciler) deletedObjects(ctx context.Context, options ...client.ListOption) (refs []entry.Ref) {
	var apps v1beta1.ApplicationList
	logLookup(ctx, r.Client.List(ctx, &apps, append(options, client.UnsafeDisableDeepCopy)...))
	for i := range apps.Items {
		refs = append(refs, r.deletedSince(ctx, &apps.Items[i], &v1beta1.Application{})...)
	}
	return refs
}

// deletedSince returns the objects whose record an Application keeps, unless it kept the same before, and their peers.
func (r *Reconciler) deletedSince(ctx context.Context, app, before *v1beta1.Application) (refs []entry.Ref) {
	for name, record := range app.Status.DeletedObjects {
		if equality.Semantic.DeepEqual(record, before.Status.DeletedObjects[name]) {
			continue
		}
		if standIn := rollout.Deleted(app, name); standIn != nil {
			refs = append(refs, r.related(ctx, standIn)...)
		}
	}
	return refs
}

func logLookup(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the entries that a change affects")
	}
}

func appendRefs(ctx context.Context, refs []entry.Ref, objects []v1beta1.ConfigEntry, err error) []entry.Ref {
	logLookup(ctx, err)
	for _, object := range objects {
		refs = append(refs, entry.RefOf(object))
	}
	return refs
}
