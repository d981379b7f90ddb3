// Package index finds config entry objects in the manager's cache without scanning it.
//
// Everything that it returns belongs to the cache, and must not be changed.
package index

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rollout"
)

const (
	byName        = "lictor.dev/name"
	byRef         = "lictor.dev/ref"
	byOwner       = "lictor.dev/contributeTo"
	byApplication = "lictor.dev/application"
)

var extractors = map[string]func(v1beta1.ConfigEntry) []string{
	byName: func(object v1beta1.ConfigEntry) []string { return []string{strings.ToLower(entry.NameOf(object))} },
	byRef: func(object v1beta1.ConfigEntry) []string {
		if object.GetBody() == nil {
			return nil
		}
		var names []string
		for _, ref := range graph.Refs(&entry.Entry{Name: entry.NameOf(object), Body: object.GetBody()}) {
			names = append(names, ref.Name)
		}
		return names
	},
	byOwner: func(object v1beta1.ConfigEntry) []string {
		if owner := entry.ContributesTo(object); owner != nil {
			return []string{owner.Namespace + "/" + owner.Name}
		}
		return nil
	},
	byApplication: func(object v1beta1.ConfigEntry) []string {
		if name := rollout.ParentOf(object); name != "" {
			return []string{object.GetNamespace() + "/" + name}
		}
		return nil
	},
}

// registered lets the webhooks and the controllers each ask for the indexes, since either may be off.
var registered sync.Map

// Register adds the indexes to a cache, once.
func Register(ctx context.Context, indexer client.FieldIndexer) error {
	if _, done := registered.LoadOrStore(indexer, true); done {
		return nil
	}
	for _, kind := range kinds.All() {
		for name, extract := range extractors {
			err := indexer.IndexField(ctx, kind.New(), name, func(object client.Object) []string {
				return extract(object.(v1beta1.ConfigEntry))
			})
			if err != nil {
				return fmt.Errorf("indexing %s: %w", kind.Plural, err)
			}
		}
	}
	return nil
}

// List returns the objects of one kind.
func List(ctx context.Context, cache client.Reader, kind *kinds.Kind, options ...client.ListOption) ([]v1beta1.ConfigEntry, error) {
	list := kind.NewList()
	if err := cache.List(ctx, list, append(options, client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, err
	}
	return list.Entries(), nil
}

// Named returns the objects whose entry has that name in Consul, in any case.
func Named(ctx context.Context, cache client.Reader, kind *kinds.Kind, name string) ([]v1beta1.ConfigEntry, error) {
	return List(ctx, cache, kind, client.MatchingFields{byName: strings.ToLower(name)})
}

// Referring returns the objects whose entry may refer to key. The caller checks the kind and namespace.
func Referring(ctx context.Context, cache client.Reader, kind *kinds.Kind, key entry.Key) ([]v1beta1.ConfigEntry, error) {
	return List(ctx, cache, kind, client.MatchingFields{byRef: key.Name})
}

// Contributors returns the objects that ask to contribute to owner.
func Contributors(ctx context.Context, cache client.Reader, owner v1beta1.ConfigEntry) ([]v1beta1.ConfigEntry, error) {
	if kinds.Of(owner) != kinds.ServiceIntentions {
		return nil, nil
	}
	return List(ctx, cache, kinds.ServiceIntentions, client.MatchingFields{byOwner: owner.GetNamespace() + "/" + owner.GetName()})
}

// Children returns the objects of an Application.
func Children(ctx context.Context, cache client.Reader, application client.ObjectKey) ([]v1beta1.ConfigEntry, error) {
	var children []v1beta1.ConfigEntry
	for _, kind := range kinds.All() {
		objects, err := List(ctx, cache, kind, client.MatchingFields{byApplication: application.String()})
		if err != nil {
			return nil, err
		}
		children = append(children, objects...)
	}
	return children, nil
}
