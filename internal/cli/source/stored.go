package source

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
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
		entries = append(entries, AsStored(object))
	}
	return entries, nil
}

// AsStored returns the declaration of an object that is in no file.
func AsStored(object v1beta1.ConfigEntry) *Declaration {
	return &Declaration{Origin: &Origin{Object: entry.RefOf(object).String()}, Entry: object, Paths: placement.StoredPaths}
}

// StoredWhole is Stored for all namespaces, with all else that the operator goes by. The set is empty where Lictor is
// not installed.
func StoredWhole(ctx context.Context, reader client.Reader) (*Set, error) {
	var apps v1beta1.ApplicationList
	if err := reader.List(ctx, &apps); meta.IsNoMatchError(err) {
		return &Set{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("listing Applications: %w", err)
	}
	set, err := Stored(ctx, reader, metav1.NamespaceAll)
	if err != nil {
		return nil, err
	}
	var namespaces corev1.NamespaceList
	if err := reader.List(ctx, &namespaces); err != nil {
		return nil, fmt.Errorf("listing namespaces: %w", err)
	}
	var fleets v1beta1.FleetList
	if err := reader.List(ctx, &fleets); err != nil {
		return nil, fmt.Errorf("listing Fleets: %w", err)
	}

	set.Fleets = fleets.Items
	set.Namespaces = map[string]*corev1.Namespace{}
	for i := range namespaces.Items {
		set.Namespaces[namespaces.Items[i].Name] = &namespaces.Items[i]
	}
	for i := range apps.Items {
		app := &apps.Items[i]
		origin := &Origin{Object: kinds.Application.Name + " " + client.ObjectKeyFromObject(app).String()}
		set.storedApps = append(set.storedApps, Application{origin, app})
		// An Application answers for the entries of an object that was deleted by hand.
		for _, standIn := range rollout.AllDeleted(app) {
			set.Entries = append(set.Entries, AsStored(standIn))
		}
	}
	return set, nil
}
