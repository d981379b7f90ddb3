// Package controllers wires Lictor's controllers into a manager.
package controllers

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/controllers/application"
	"lictor.dev/lictor/controllers/cluster"
	"lictor.dev/lictor/controllers/entries"
	"lictor.dev/lictor/controllers/fleet"
	"lictor.dev/lictor/controllers/suspensions"
	"lictor.dev/lictor/controllers/tombstones"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/events"
	"lictor.dev/lictor/internal/kube/guard"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/entry"
)

// SyncOptions configure the controllers that sync to Consul.
type SyncOptions struct {
	// Namespace is the operator's.
	Namespace string
	// OwnerID names this installation in owner marks. Empty means the UID of kube-system.
	OwnerID string
}

// CacheOptions confine the cache of Secrets to the one namespace where the operator may read them.
func CacheOptions(namespace string) cache.Options {
	return cache.Options{
		DefaultTransform: cache.TransformStripManagedFields(),
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Secret{}: {Namespaces: map[string]cache.Config{namespace: {}}},
		},
	}
}

// SetupSync registers the controllers of config entries, ConsulClusters, Fleets and Applications.
func SetupSync(ctx context.Context, mgr ctrl.Manager, options SyncOptions) error {
	var system corev1.Namespace
	err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Name: "kube-system"}, &system)
	// With an owner id, the default one only tells what was written before that was set.
	if err != nil && (options.OwnerID == "" || !apierrors.IsForbidden(err)) {
		return fmt.Errorf("reading the UID of kube-system, which is the default owner id: %w", err)
	}
	defaultID := string(system.UID)
	installation := cmp.Or(options.OwnerID, defaultID)
	if !entry.ValidInstallation(installation) {
		return fmt.Errorf("--owner-id %q %s", installation, entry.InstallationRule)
	}
	mgr.GetLogger().Info("Marking entries in Consul", "ownerID", installation)
	if err := index.Register(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	cached, live := mgr.GetClient(), mgr.GetAPIReader()
	bearers := lookup.Bearers(cached, options.Namespace)
	pool := &engine.Pool{
		Installation: installation,
		Connect:      func(config consul.Config) (consul.Server, error) { return consul.Connect(config, bearers) },
	}
	if err := mgr.Add(tombstones.NewKeeper(&pool.Removed, live, cached, options.Namespace)); err != nil {
		return err
	}
	recorder, err := events.NewRecorder(ctx, mgr)
	if err != nil {
		return err
	}
	removals := &guard.Guard{}
	for _, controller := range []interface{ Setup(ctrl.Manager) error }{
		&entries.Reconciler{
			Client: cached, Live: live, Recorder: recorder, Pool: pool, Guard: removals,
			Installation: installation, DefaultID: defaultID, Namespace: options.Namespace,
		},
		&cluster.Reconciler{Client: cached, Live: live, Recorder: recorder, Pool: pool, Guard: removals, Namespace: options.Namespace},
		&fleet.Reconciler{Client: cached},
		&application.Reconciler{Client: cached, Live: live, Recorder: recorder, Pool: pool, Installation: installation, Namespace: options.Namespace},
		&suspensions.Reconciler{Client: cached},
	} {
		if err := controller.Setup(mgr); err != nil {
			return err
		}
	}
	return mgr.Add(pool)
}
