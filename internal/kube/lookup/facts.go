package lookup

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Facts reads everything that decides what becomes of an object's entries, except whether a CRD is being deleted.
// Check Err after using the facts.
func (w *World) Facts(ctx context.Context, object v1beta1.ConfigEntry) (*removal.Facts, error) {
	// A namespace that was forced away, or is new to the cache, has no labels to grant rights.
	namespace, err := w.Namespace(ctx, object.GetNamespace())
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	namespace.Name = object.GetNamespace()
	app, err := w.parentOf(ctx, object)
	if err != nil {
		return nil, err
	}
	f := w.factsOf(object, namespace, app)
	// Each cluster of a fleet asks for the same key.
	var known map[entry.Key][]*removal.Facts
	f.Peers = func(key entry.Key) []*removal.Facts {
		if known == nil {
			known = map[entry.Key][]*removal.Facts{}
		}
		if _, found := known[key]; !found {
			known[key] = w.peers(ctx, object, key)
		}
		return known[key]
	}
	f.Applications = func() map[string]*rollout.Desired {
		var apps v1beta1.ApplicationList
		w.err = cmp.Or(w.err, client.IgnoreNotFound(w.cache.List(ctx, &apps, client.InNamespace(namespace.Name), client.UnsafeDisableDeepCopy)))
		return desiredIn(namespace.Name, apps.Items)
	}
	return f, nil
}

// desiredIn is removal.Facts.Applications for a namespace.
func desiredIn(namespace string, apps []v1beta1.Application) map[string]*rollout.Desired {
	desired := map[string]*rollout.Desired{}
	for i := range apps {
		if app := &apps[i]; app.Namespace == namespace && app.DeletionTimestamp == nil {
			desired[app.Name] = Desired(app)
		}
	}
	return desired
}

func (w *World) factsOf(object v1beta1.ConfigEntry, namespace *corev1.Namespace, app *v1beta1.Application) *removal.Facts {
	f := &removal.Facts{Object: object, Record: record.Stored(object, object.GetStatus()), Namespace: namespace, World: w.World}
	if app != nil {
		f.Application = app
		f.Desired = Desired(app)
	}
	return f
}

func (w *World) peers(ctx context.Context, object v1beta1.ConfigEntry, key entry.Key) []*removal.Facts {
	named, err := index.Peers(ctx, w.cache, key.Kind, key.Name)
	w.err = cmp.Or(w.err, err)
	slices.SortFunc(named, placement.BySeniority)
	var peers []*removal.Facts
	for _, other := range named {
		if placement.Same(other, object) {
			continue
		}
		peer, err := w.Facts(ctx, other)
		if err != nil {
			w.err = cmp.Or(w.err, err)
			continue
		}
		peers = append(peers, peer)
	}
	return peers
}

// Err returns the first failure to find an object's peers. No decision that was made since can be trusted.
func (w *World) Err() error { return w.err }

// expansions caches Desired, so that an Application is not expanded again at each event of each of its objects.
var expansions = lru.New(1000)

type expansion struct {
	generation int64
	basis      string
	desired    *rollout.Desired
}

// Desired is rollout.Desire for a stored Application.
func Desired(app *v1beta1.Application) *rollout.Desired {
	basis := rollout.Basis(app)
	if known, ok := expansions.Get(app.UID); ok && known.(expansion).generation == app.Generation && known.(expansion).basis == basis {
		return known.(expansion).desired
	}
	desired := rollout.Desire(app)
	expansions.Add(app.UID, expansion{app.Generation, basis, desired})
	return desired
}
