package source

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// Query says what to read of a Kubernetes cluster beside its ConsulClusters and Fleets.
type Query struct {
	Kinds []*kinds.Kind
	// Whole adds all else that the operator goes by: Applications and namespaces.
	Whole bool
	// Homes are the namespaces to read if the user may not read all. With OnlyHomes they are the only ones in any case.
	Homes     []string
	OnlyHomes bool
}

// Stored returns the set that a cluster holds, as far as the user may read it; its Sight says how far. It is not checked:
// its statuses tell. It is empty where Lictor is not installed.
func Stored(ctx context.Context, reader client.Reader, query Query) (*Set, error) {
	set := &Set{Namespaces: map[string]*corev1.Namespace{}}
	switch err := set.readClusters(ctx, reader); {
	case meta.IsNoMatchError(err):
		return set, nil
	case apierrors.IsForbidden(err):
		// The statuses of the objects then tell what is known of the clusters.
		set.Sight.NoClusters = true
		query.Kinds = kinds.All()
	case err != nil:
		return nil, err
	}
	if err := set.readObjects(ctx, reader, query); err != nil {
		return nil, err
	}
	if query.Whole {
		if err := set.readNamespaces(ctx, reader); err != nil {
			return nil, err
		}
	}
	if set.Sight.NoClusters {
		set.Clusters = clustersInStatuses(set.Entries)
	}
	set.Objects = len(set.Entries)
	return set, nil
}

func (s *Set) readClusters(ctx context.Context, reader client.Reader) error {
	var clusters v1beta1.ConsulClusterList
	if err := reader.List(ctx, &clusters); err != nil {
		return fmt.Errorf("listing ConsulClusters: %w", err)
	}
	for i := range clusters.Items {
		s.Clusters = append(s.Clusters, &clusters.Items[i])
	}
	var fleets v1beta1.FleetList
	err := reader.List(ctx, &fleets)
	s.Fleets = fleets.Items
	s.Sight.NoFleets = apierrors.IsForbidden(err)
	if err != nil && !s.Sight.NoFleets {
		return fmt.Errorf("listing Fleets: %w", err)
	}
	return nil
}

func (s *Set) readObjects(ctx context.Context, reader client.Reader, query Query) error {
	if !query.OnlyHomes {
		forbidden, err := s.readIn(ctx, reader, query, metav1.NamespaceAll)
		if len(forbidden) == 0 {
			return err
		}
		s.Entries = nil
		s.storedApps = nil
	}
	s.Sight.Limited = true
	unread := sets.New[string]()
	for _, namespace := range sets.List(sets.New(query.Homes...)) {
		forbidden, err := s.readIn(ctx, reader, query, namespace)
		if err != nil {
			return err
		}
		if len(forbidden) >= len(query.Kinds) {
			s.Sight.Refused = append(s.Sight.Refused, namespace)
			continue
		}
		s.Sight.Namespaces = append(s.Sight.Namespaces, namespace)
		unread.Insert(forbidden...)
	}
	s.Sight.Kinds = sets.List(unread)
	return nil
}

// readIn adds the objects of a namespace, and returns the kinds that the user may not list there. In all namespaces it
// stops at the first of those.
func (s *Set) readIn(ctx context.Context, reader client.Reader, query Query, namespace string) (forbidden []string, _ error) {
	for _, kind := range query.Kinds {
		list := kind.NewList()
		err := reader.List(ctx, list, client.InNamespace(namespace))
		switch {
		case apierrors.IsForbidden(err) && namespace == metav1.NamespaceAll:
			return []string{kind.Plural}, nil
		case apierrors.IsForbidden(err):
			forbidden = append(forbidden, kind.Plural)
		case err != nil:
			return nil, fmt.Errorf("listing %s: %w", kind.Plural, err)
		}
		for _, object := range slices.SortedFunc(slices.Values(list.Entries()), placement.BySeniority[v1beta1.ConfigEntry]) {
			// These take more memory than the rest of the object, and decide nothing.
			object.SetManagedFields(nil)
			delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
			s.Entries = append(s.Entries, AsStored(object))
		}
	}
	if !query.Whole {
		return forbidden, nil
	}
	err := s.readApplications(ctx, reader, namespace)
	if apierrors.IsForbidden(err) {
		return append(forbidden, kinds.Application.Plural), nil
	}
	return forbidden, err
}

func (s *Set) readApplications(ctx context.Context, reader client.Reader, namespace string) error {
	var apps v1beta1.ApplicationList
	if err := reader.List(ctx, &apps, client.InNamespace(namespace)); err != nil {
		return fmt.Errorf("listing Applications: %w", err)
	}
	for i := range apps.Items {
		app := &apps.Items[i]
		origin := &Origin{Object: kinds.Application.Name + " " + client.ObjectKeyFromObject(app).String()}
		s.storedApps = append(s.storedApps, Application{origin, app})
		// An Application answers for the entries of an object that was deleted by hand.
		for _, standIn := range rollout.AllDeleted(app) {
			s.Entries = append(s.Entries, AsStored(standIn))
		}
	}
	return nil
}

// readNamespaces leaves out those that the user may not read. They are then taken to have the labels that selectors ask for.
func (s *Set) readNamespaces(ctx context.Context, reader client.Reader) error {
	var all corev1.NamespaceList
	err := reader.List(ctx, &all)
	if err != nil && !apierrors.IsForbidden(err) {
		return fmt.Errorf("listing namespaces: %w", err)
	}
	for i := range all.Items {
		s.Namespaces[all.Items[i].Name] = &all.Items[i]
	}
	for _, name := range s.Sight.Namespaces {
		if one := (&corev1.Namespace{}); s.Namespaces[name] == nil && reader.Get(ctx, client.ObjectKey{Name: name}, one) == nil {
			s.Namespaces[name] = one
		}
	}
	return nil
}

// AsStored returns the declaration of an object that is in no file.
func AsStored(object v1beta1.ConfigEntry) *Declaration {
	return &Declaration{Origin: &Origin{Object: entry.RefOf(object).String()}, Entry: object, Paths: placement.StoredPaths}
}
