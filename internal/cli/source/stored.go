package source

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

// Stored returns the set that a cluster holds, in one namespace or in all. It is not checked: its statuses tell.
func Stored(ctx context.Context, reader client.Reader, namespace string) (*Set, error) {
	world, err := lookup.Load(ctx, reader)
	if err != nil {
		return nil, fmt.Errorf("listing the Consul clusters: %w", err)
	}
	set := &Set{Clusters: world.Clusters}
	for _, kind := range kinds.All() {
		entries, err := StoredEntries(ctx, reader, kind, namespace)
		if err != nil {
			return nil, err
		}
		set.Entries = append(set.Entries, entries...)
	}
	set.Objects = len(set.Entries)
	return set, nil
}

// StoredEntries returns a cluster's objects of one kind, oldest first.
func StoredEntries(ctx context.Context, reader client.Reader, kind *kinds.Kind, namespace string) ([]*Declaration, error) {
	list := kind.NewList()
	if err := reader.List(ctx, list, client.InNamespace(namespace)); err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind.Plural, err)
	}
	var entries []*Declaration
	for _, object := range slices.SortedFunc(slices.Values(list.Entries()), placement.BySeniority[v1beta1.ConfigEntry]) {
		origin := &Origin{Object: kind.Name + " " + client.ObjectKeyFromObject(object).String()}
		entries = append(entries, &Declaration{Origin: origin, Entry: object, Paths: placement.StoredPaths})
	}
	return entries, nil
}
