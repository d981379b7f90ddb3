package configentry

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// parent is what an Application's present spec declares, however far its rollout has come. An entry that it
// declares on a cluster is never taken out there, only handed from one of its objects to another.
// A nil parent declares nothing.
type parent struct {
	uid        types.UID
	generation int64
	invalid    bool
	// objects holds the objects that the spec calls for, by their name in Consul in lower case.
	objects map[string][]v1beta1.ConfigEntry
}

func (r *Reconciler) parentOf(ctx context.Context, object v1beta1.ConfigEntry) (*parent, error) {
	key := client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}
	if key.Name == "" {
		return nil, nil
	}
	var app v1beta1.Application
	if err := r.Client.Get(ctx, key, &app, client.UnsafeDisableDeepCopy); apierrors.IsNotFound(err) {
		r.parents.Delete(key)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return r.expand(&app), nil
}

func (r *Reconciler) expand(app *v1beta1.Application) *parent {
	key := client.ObjectKeyFromObject(app)
	if app.DeletionTimestamp != nil {
		r.parents.Delete(key)
		return nil
	}
	if known, ok := r.parents.Load(key); ok && known.(*parent).uid == app.UID && known.(*parent).generation == app.Generation {
		return known.(*parent)
	}
	stages, findings := rollout.Expand(app)
	expanded := &parent{app.UID, app.Generation, len(findings.Errors) > 0, map[string][]v1beta1.ConfigEntry{}}
	for _, stage := range stages {
		for _, embedded := range stage.Entries {
			name := strings.ToLower(entry.NameOf(embedded.Object))
			expanded.objects[name] = append(expanded.objects[name], embedded.Object)
		}
	}
	r.parents.Store(key, expanded)
	return expanded
}

// assigned returns the names of the objects that are to deliver the entry at key to a cluster.
func (p *parent) assigned(cluster *v1beta1.ConsulCluster, key entry.Key) []string {
	if p == nil {
		return nil
	}
	var names []string
	for _, object := range p.objects[key.Name] {
		if placement.KeyOf(object, cluster) == key && placement.Selects(object.GetOptions().Target, cluster) {
			names = append(names, object.GetName())
		}
	}
	return names
}

// unreadable reports whether the spec is invalid, so that nobody can tell what it still wants.
func (p *parent) unreadable() bool { return p != nil && p.invalid }
