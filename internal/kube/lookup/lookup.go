// Package lookup reads from Kubernetes the facts that packages placement, access and removal decide on. Admission and
// the reconcilers both use it, so they decide on the same facts.
package lookup

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// World is the clusters and fleets at one moment, with a reader for whatever else is needed. It lives for one request.
type World struct {
	*placement.World
	// reader is the cache or the API server. Only the cache has indexes.
	reader, cache client.Reader
	// parents holds the Applications that have been read.
	parents map[client.ObjectKey]*v1beta1.Application
	// err is the first failure behind a function of removal.Facts or placement.World, which cannot return one.
	err error
}

// Load reads the world. A kind whose CRD has gone has no objects.
func Load(ctx context.Context, reader client.Reader) (*World, error) {
	var clusters v1beta1.ConsulClusterList
	var fleets v1beta1.FleetList
	for _, list := range []client.ObjectList{&clusters, &fleets} {
		if err := reader.List(ctx, list, client.UnsafeDisableDeepCopy); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
	}
	return newWorld(ctx, placement.New(clusters.Items, fleets.Items), reader, reader), nil
}

func newWorld(ctx context.Context, placed *placement.World, reader, cache client.Reader) *World {
	w := &World{World: placed, reader: reader, cache: cache, parents: map[client.ObjectKey]*v1beta1.Application{}}
	known := map[string][]placement.Occupant{}
	placed.Occupants = func(name string) []placement.Occupant {
		if _, found := known[name]; !found {
			var err error
			known[name], err = w.occupants(ctx, name)
			w.err = cmp.Or(w.err, err)
		}
		return known[name]
	}
	placed.AdminRight = func(object metav1.Object) placement.AdminRight {
		app, err := w.parentOf(ctx, object)
		w.err = cmp.Or(w.err, err)
		return author.RightOf(object, app)
	}
	return w
}

// parentOf returns an object's Application, or nil if it has none or that has gone.
func (w *World) parentOf(ctx context.Context, object metav1.Object) (*v1beta1.Application, error) {
	key := client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}
	app, known := w.parents[key]
	if known || key.Name == "" {
		return app, nil
	}
	app = &v1beta1.Application{}
	if err := w.reader.Get(ctx, key, app, client.UnsafeDisableDeepCopy); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	w.parents[key] = app
	return app, nil
}

// occupants returns the objects that have an entry for a service. It finds them in the cache, and finds none without
// one. A world that was loaded from the API server then reads each of them again from there.
func (w *World) occupants(ctx context.Context, name string) (occupants []placement.Occupant, err error) {
	if w.cache == nil {
		return nil, nil
	}
	objects, err := index.OfService(ctx, w.cache, name)
	for _, object := range objects {
		namespace, err := w.Namespace(ctx, object.GetNamespace())
		if err == nil && w.reader != w.cache {
			key := client.ObjectKeyFromObject(object)
			object = kinds.Of(object).New()
			err = w.reader.Get(ctx, key, object)
		}
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if err == nil {
			occupants = append(occupants, removal.Occupant(object, namespace))
		}
	}
	return occupants, err
}

// LoadLive reads the world from the API server. It needs a cache to find objects by name, and with nil finds none.
func LoadLive(ctx context.Context, live, cache client.Reader) (*World, error) {
	w, err := Load(ctx, live)
	if err == nil {
		w.cache = cache
	}
	return w, err
}

// Reload returns the world as another reader has it.
func (w *World) Reload(ctx context.Context, reader client.Reader) (*World, error) {
	return LoadLive(ctx, reader, w.cache)
}

// Suppose returns a world with other clusters and fleets, and the same objects.
func (w *World) Suppose(ctx context.Context, other *placement.World) *World {
	return newWorld(ctx, other, w.reader, w.cache)
}

// Namespace returns a namespace, which belongs to the cache.
func (w *World) Namespace(ctx context.Context, name string) (*corev1.Namespace, error) {
	namespace := &corev1.Namespace{}
	return namespace, w.reader.Get(ctx, client.ObjectKey{Name: name}, namespace, client.UnsafeDisableDeepCopy)
}

// Claims reports whether an object claims the entry at key on a cluster.
func (w *World) Claims(ctx context.Context, object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster, key entry.Key) (bool, error) {
	namespace, err := w.Namespace(ctx, object.GetNamespace())
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return access.Claims(w.World, object, namespace, cluster, key), nil
}

// Claimants returns the objects that claim the entry at key on a cluster, oldest first. The reader must be
// the cache.
func (w *World) Claimants(ctx context.Context, cluster *v1beta1.ConsulCluster, key entry.Key) ([]v1beta1.ConfigEntry, error) {
	named, err := index.Named(ctx, w.reader, key.Kind, key.Name)
	if err != nil {
		return nil, err
	}
	var claimants []v1beta1.ConfigEntry
	for _, object := range named {
		claims, err := w.Claims(ctx, object, cluster, key)
		if err != nil {
			return nil, err
		}
		if claims {
			claimants = append(claimants, object)
		}
	}
	slices.SortFunc(claimants, placement.BySeniority)
	return claimants, nil
}
