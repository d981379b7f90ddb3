package lookup

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Tallies counts what is about to leave each of these clusters. It reads everything once, and needs no index.
func (w *World) Tallies(ctx context.Context, clusters ...*v1beta1.ConsulCluster) ([]removal.Tally, error) {
	all, err := w.everyObject(ctx)
	if err != nil {
		return nil, err
	}
	tallies := make([]removal.Tally, len(clusters))
	for _, f := range all {
		for i, cluster := range clusters {
			tallies[i].Add(f, cluster)
		}
	}
	return tallies, nil
}

// everyObject returns the facts of every object, and of each deleted one whose record an Application keeps.
func (w *World) everyObject(ctx context.Context) ([]*removal.Facts, error) {
	var namespaceList corev1.NamespaceList
	var appList v1beta1.ApplicationList
	for _, list := range []client.ObjectList{&namespaceList, &appList} {
		if err := w.reader.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
	}
	namespaces := map[string]*corev1.Namespace{}
	apps := map[client.ObjectKey]*v1beta1.Application{}
	for i := range namespaceList.Items {
		namespaces[namespaceList.Items[i].Name] = &namespaceList.Items[i]
	}
	objects := map[[2]string]v1beta1.ConfigEntry{}
	for i := range appList.Items {
		app := &appList.Items[i]
		apps[client.ObjectKeyFromObject(app)] = app
		for _, standIn := range rollout.AllDeleted(app) {
			objects[[2]string{app.Namespace, rollout.NameOf(standIn)}] = standIn
		}
	}
	for _, kind := range kinds.All() {
		listed, err := index.List(ctx, w.reader, kind)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, object := range listed {
			objects[[2]string{object.GetNamespace(), rollout.NameOf(object)}] = object
		}
	}

	var all []*removal.Facts
	named := map[entry.Key][]*removal.Facts{}
	occupants := map[string][]placement.Occupant{}
	// These facts find peers and occupants in the two maps above, so the reader needs no index.
	unindexed := *w.World
	unindexed.Occupants = func(name string) []placement.Occupant { return occupants[name] }
	for _, object := range objects {
		f := w.factsOf(object, cmp.Or(namespaces[object.GetNamespace()], &corev1.Namespace{}),
			apps[client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}])
		f.World = &unindexed
		f.Applications = func() map[string]*rollout.Desired { return desiredIn(object.GetNamespace(), appList.Items) }
		f.Peers = func(key entry.Key) []*removal.Facts {
			peers := slices.SortedFunc(slices.Values(named[entry.Key{Kind: key.Kind, Name: key.Name}]), func(a, b *removal.Facts) int {
				return placement.BySeniority(a.Object, b.Object)
			})
			return slices.DeleteFunc(peers, func(peer *removal.Facts) bool { return peer == f })
		}
		for _, name := range index.Names(object) {
			key := entry.Key{Kind: kinds.Of(object), Name: name}
			named[key] = append(named[key], f)
			occupants[name] = append(occupants[name], removal.Occupant(object, f.Namespace))
		}
		all = append(all, f)
	}
	return all, nil
}
