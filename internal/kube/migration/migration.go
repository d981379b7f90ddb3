// Package migration rewrites objects that are stored in an older API version, and then trims their CRD's
// status.storedVersions, so that a later release may drop that version.
//
// It keeps no state. Rewriting an object that is already current writes nothing, so an interrupted
// migration is simply run again.
package migration

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// settleTime lets every API server learn of a new stored version. One that has not would store the old one again.
	settleTime = 5 * time.Second
	pageSize   = 100
)

// Pending returns the CRDs that may still have objects in an older version.
//
// A CRD that stores any version but ours is left alone. OLM installs the next release's CRDs while this
// release still runs, and waiting for a migration that only the next release can do would hold it for ever.
func Pending(ctx context.Context, reader client.Reader) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	current := v1beta1.GroupVersion.Version
	var pending []*apiextensionsv1.CustomResourceDefinition
	for _, resource := range kinds.Resources() {
		if len(resource.Versions) == 1 {
			continue
		}
		crd := &apiextensionsv1.CustomResourceDefinition{}
		if err := reader.Get(ctx, client.ObjectKey{Name: resource.CRDName()}, crd); err != nil {
			return nil, err
		}
		storesCurrent := slices.ContainsFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return v.Storage && v.Name == current
		})
		if storesCurrent && !slices.Equal(crd.Status.StoredVersions, []string{current}) {
			pending = append(pending, crd)
		}
	}
	return pending, nil
}

// Migrate migrates the CRDs that Pending returned. One that fails holds up no other. The client must not cache.
func Migrate(ctx context.Context, c client.Client, crds []*apiextensionsv1.CustomResourceDefinition) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(settleTime):
	}
	var errs []error
	for _, crd := range crds {
		if err := migrate(ctx, c, crd); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", crd.Name, err))
		}
	}
	return errors.Join(errs...)
}

func migrate(ctx context.Context, c client.Client, crd *apiextensionsv1.CustomResourceDefinition) error {
	// Without the webhook an old object reads as empty, and rewriting it would make that permanent.
	if conversion := crd.Spec.Conversion; conversion == nil || conversion.Strategy != apiextensionsv1.WebhookConverter {
		return errors.New("its conversion webhook is off")
	}
	rewritten, err := rewriteAll(ctx, c, crd)
	if err != nil {
		return err
	}
	latest, err := unchanged(ctx, c, crd)
	if err != nil {
		return err
	}
	patch := client.MergeFromWithOptions(latest.DeepCopy(), client.MergeFromWithOptimisticLock{})
	latest.Status.StoredVersions = []string{v1beta1.GroupVersion.Version}
	if err := c.Status().Patch(ctx, latest, patch); err != nil {
		return err
	}
	log.FromContext(ctx).Info("Migrated stored objects", "crd", crd.Name, "objects", rewritten)
	return nil
}

// rewriteAll sends every object an empty patch. The API server applies it to the latest copy,
// so no concurrent edit is lost, and stores the result in the current version.
func rewriteAll(ctx context.Context, c client.Client, crd *apiextensionsv1.CustomResourceDefinition) (int, error) {
	var (
		rewritten, failed int
		firstFailure      error
	)
	for next, more := "", true; more; {
		if _, err := unchanged(ctx, c, crd); err != nil {
			return 0, err
		}
		page := &metav1.PartialObjectMetadataList{}
		page.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(crd.Spec.Names.ListKind))
		if err := c.List(ctx, page, client.Limit(pageSize), client.Continue(next)); err != nil {
			return 0, err
		}
		for i := range page.Items {
			object := &page.Items[i]
			object.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(crd.Spec.Names.Kind))
			if err := c.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte("{}"))); client.IgnoreNotFound(err) == nil {
				rewritten++
			} else if failed++; failed == 1 {
				firstFailure = fmt.Errorf("%s: %w", client.ObjectKeyFromObject(object), err)
			}
		}
		next, more = page.Continue, page.Continue != ""
	}
	if failed > 0 {
		return 0, fmt.Errorf("%d objects cannot be rewritten, the first being %w", failed, firstFailure)
	}
	return rewritten, nil
}

// unchanged reads the CRD again, and fails if its stored version or its conversion may have changed.
func unchanged(ctx context.Context, reader client.Reader, crd *apiextensionsv1.CustomResourceDefinition) (*apiextensionsv1.CustomResourceDefinition, error) {
	latest := &apiextensionsv1.CustomResourceDefinition{}
	if err := reader.Get(ctx, client.ObjectKeyFromObject(crd), latest); err != nil {
		return nil, err
	}
	if latest.UID != crd.UID || latest.Generation != crd.Generation {
		return nil, errors.New("it changed during the migration")
	}
	return latest, nil
}
