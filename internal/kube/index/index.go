// Package index finds config entry objects in the manager's cache without scanning it.
//
// Everything that it returns belongs to the cache, and must not be changed.
package index

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/sharing"
	"lictor.dev/lictor/internal/panics"
)

const (
	byName        = "lictor.dev/name"
	byRef         = "lictor.dev/ref"
	byOwner       = "lictor.dev/contributeTo"
	byPart        = "lictor.dev/contributed"
	byApplication = "lictor.dev/application"
	// These two index Applications, by the deleted objects whose record they keep and by the entries in it.
	byDeleted      = "lictor.dev/deletedObjects"
	byDeletedEntry = "lictor.dev/deletedEntries"
)

var extractors = map[string]func(v1beta1.ConfigEntry) []string{
	byName: Names,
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
	byPart: func(object v1beta1.ConfigEntry) (names []string) {
		if entry.ContributesTo(object) != nil {
			for _, part := range sharing.Parts(object.GetBody()) {
				names = append(names, strings.ToLower(part.Name))
			}
		}
		return names
	},
	byApplication: func(object v1beta1.ConfigEntry) []string {
		if name := rollout.ParentOf(object); name != "" {
			return []string{object.GetNamespace() + "/" + name}
		}
		return nil
	},
}

// Names returns the names in Consul, in lower case, that an object declares or has in its record, and its service.
func Names(object v1beta1.ConfigEntry) []string {
	declared := entry.NewKey(kinds.Of(object), "", entry.NameOf(object))
	names := slices.Compact([]string{declared.Name, declared.Service()})
	for _, item := range record.Stored(object, object.GetStatus()) {
		if !slices.Contains(names, item.Key.Name) {
			names = append(names, item.Key.Name)
		}
	}
	return names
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
			err := indexer.IndexField(ctx, kind.New(), name, func(object client.Object) (values []string) {
				// The cache calls this, and a panic there would end the process at each start.
				_ = panics.Catch("the index of "+kind.Plural, func() error {
					values = extract(object.(v1beta1.ConfigEntry))
					return nil
				})
				return values
			})
			if err != nil {
				return fmt.Errorf("indexing %s: %w", kind.Plural, err)
			}
		}
	}
	return errors.Join(
		indexer.IndexField(ctx, &v1beta1.Application{}, byDeleted, func(app client.Object) []string {
			return slices.Collect(maps.Keys(app.(*v1beta1.Application).Status.DeletedObjects))
		}),
		indexer.IndexField(ctx, &v1beta1.Application{}, byDeletedEntry, func(app client.Object) (names []string) {
			for _, deleted := range app.(*v1beta1.Application).Status.DeletedObjects {
				for _, recorded := range deleted.Record {
					names = append(names, recorded.Name)
				}
			}
			return names
		}))
}

// Peers is Named, with a stand-in for each deleted object whose Application keeps such a record.
func Peers(ctx context.Context, cache client.Reader, kind *kinds.Kind, name string) ([]v1beta1.ConfigEntry, error) {
	peers, err := Named(ctx, cache, kind, name)
	var apps v1beta1.ApplicationList
	err = errors.Join(err, cache.List(ctx, &apps, client.MatchingFields{byDeletedEntry: name}, client.UnsafeDisableDeepCopy))
	for i := range apps.Items {
		for _, standIn := range rollout.AllDeleted(&apps.Items[i]) {
			if kinds.Of(standIn) == kind && slices.Contains(Names(standIn), name) &&
				!slices.ContainsFunc(peers, func(peer v1beta1.ConfigEntry) bool { return placement.Same(peer, standIn) }) {
				peers = append(peers, standIn)
			}
		}
	}
	return peers, err
}

// Keeper returns the Application that keeps the record of a deleted object, given as kind/name, or nil.
func Keeper(ctx context.Context, cache client.Reader, namespace, name string) (*v1beta1.Application, error) {
	var apps v1beta1.ApplicationList
	err := cache.List(ctx, &apps, client.InNamespace(namespace), client.MatchingFields{byDeleted: name}, client.UnsafeDisableDeepCopy)
	if len(apps.Items) == 0 {
		return nil, err
	}
	return &apps.Items[0], err
}

// List returns the objects of one kind.
func List(ctx context.Context, cache client.Reader, kind *kinds.Kind, options ...client.ListOption) ([]v1beta1.ConfigEntry, error) {
	list := kind.NewList()
	if err := cache.List(ctx, list, append(options, client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, err
	}
	return list.Entries(), nil
}

// Named returns the objects that declare or record an entry with that name in Consul, in any case.
func Named(ctx context.Context, cache client.Reader, kind *kinds.Kind, name string) ([]v1beta1.ConfigEntry, error) {
	return List(ctx, cache, kind, client.MatchingFields{byName: strings.ToLower(name)})
}

// OfService is Named for every kind that is named after a service.
func OfService(ctx context.Context, cache client.Reader, name string) (objects []v1beta1.ConfigEntry, err error) {
	for _, kind := range kinds.All() {
		if !kind.Global {
			named, err := Named(ctx, cache, kind, name)
			if err != nil {
				return nil, err
			}
			objects = append(objects, named...)
		}
	}
	return objects, nil
}

// Referring returns the objects whose entry may refer to key. The caller checks the kind and namespace.
func Referring(ctx context.Context, cache client.Reader, kind *kinds.Kind, key entry.Key) ([]v1beta1.ConfigEntry, error) {
	return List(ctx, cache, kind, client.MatchingFields{byRef: key.Name})
}

// Contributors returns the objects that ask to contribute to owner.
func Contributors(ctx context.Context, cache client.Reader, owner v1beta1.ConfigEntry) ([]v1beta1.ConfigEntry, error) {
	if _, shareable := v1beta1.SharingOf(owner); !shareable {
		return nil, nil
	}
	return List(ctx, cache, kinds.Of(owner), client.MatchingFields{byOwner: owner.GetNamespace() + "/" + owner.GetName()})
}

// Contributing returns the objects that contribute something about a service, given in lower case.
func Contributing(ctx context.Context, cache client.Reader, service string) (objects []v1beta1.ConfigEntry, err error) {
	for _, kind := range kinds.All() {
		if _, shareable := v1beta1.SharingOf(kind.New()); shareable {
			found, err := List(ctx, cache, kind, client.MatchingFields{byPart: service})
			if err != nil {
				return nil, err
			}
			objects = append(objects, found...)
		}
	}
	return objects, nil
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

// Siblings returns the objects of one kind that belong to the same Application as this one, which is among them.
func Siblings(ctx context.Context, cache client.Reader, object v1beta1.ConfigEntry) ([]v1beta1.ConfigEntry, error) {
	application := client.ObjectKey{Namespace: object.GetNamespace(), Name: rollout.ParentOf(object)}
	return List(ctx, cache, kinds.Of(object), client.MatchingFields{byApplication: application.String()})
}
