package application

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/staging"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// effects carries out, for one pass, what package staging asks for.
type effects struct {
	*pass
	ctx context.Context
	// watching holds the health checks that are to keep running.
	watching map[health.Subject]bool
	// uncounted holds the clusters on which a count has failed. They are not waited for again.
	uncounted map[string]bool
}

// Write implements staging.Objects.
func (e *effects) Write(have, want v1beta1.ConfigEntry) (plan.Outcome, error) {
	if have == nil {
		// Deleting an Application with --cascade=orphan leaves its objects, for a new one to take back.
		left := kinds.Of(want).New()
		if err := e.Client.Get(e.ctx, client.ObjectKeyFromObject(want), left); err == nil {
			have = left
		}
	}
	switch {
	case have == nil:
		object := want.DeepCopyObject().(v1beta1.ConfigEntry)
		object.SetFinalizers([]string{v1beta1.Finalizer})
		return refusalIn(e.Client.Create(e.ctx, object))
	case have.GetDeletionTimestamp() != nil:
		// The object is being deleted. A later pass creates it again once it has gone.
		return plan.Outcome{}, nil
	}
	object := have.DeepCopyObject().(v1beta1.ConfigEntry)
	entry.CopySpec(object, want)
	object.SetOwnerReferences(slices.Clone(want.GetOwnerReferences()))
	return refusalIn(e.Client.Update(e.ctx, object))
}

// Delete implements staging.Objects.
func (e *effects) Delete(object v1beta1.ConfigEntry) (plan.Outcome, error) {
	// An object that has changed since it was read may have been orphaned.
	unchanged := client.Preconditions{ResourceVersion: new(object.GetResourceVersion())}
	// Pass a copy, because the client overwrites the object with the answer when a finalizer delays the delete.
	err := e.Client.Delete(e.ctx, object.DeepCopyObject().(client.Object), unchanged)
	return refusalIn(client.IgnoreNotFound(err))
}

// refusalIn turns admission's refusal of an object into an outcome. An error that may be temporary is returned as it
// is.
func refusalIn(err error) (plan.Outcome, error) {
	switch {
	case err == nil, apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		// A conflict means that the cache is behind. It sends an event when it catches up, which causes another pass.
		return plan.Outcome{}, nil
	case apierrors.HasStatusCause(err, metav1.CauseTypeFieldValueDuplicate):
		return plan.Outcome{Reason: v1beta1.ReasonConflict, Message: err.Error()}, nil
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err),
		apierrors.IsMethodNotSupported(err), apierrors.IsNotFound(err):
		return plan.Outcome{Reason: v1beta1.ReasonRejected, Message: err.Error()}, nil
	}
	return plan.Outcome{}, err
}

// Watch implements staging.Checks.
func (e *effects) Watch(subject health.Subject, check v1beta1.HealthCheck, limits health.Limits, start bool) staging.Watch {
	app := client.ObjectKeyFromObject(e.app)
	watch := e.watches.Find(app, subject)
	if watch == nil && !start {
		return nil
	}
	if watch == nil {
		watch = e.watches.Start(e.ctx, app, subject, check, limits)
	}
	e.watching[subject] = true
	return watch
}

// Count implements staging.Checks.
func (e *effects) Count(cluster *v1beta1.ConsulCluster, endpoint traffic.Endpoint) (health.Count, bool) {
	if e.uncounted[cluster.Name] {
		return health.Count{}, false
	}
	instances := consul.Instances{Namespace: endpoint.Namespace, Service: endpoint.Name, Filter: endpoint.Filter}
	count, err := e.watches.Count(e.ctx, cluster.Name, instances)
	if err != nil {
		log.FromContext(e.ctx).Error(err, "Cannot count instances", "cluster", cluster.Name, "service", endpoint.String())
		e.uncounted[cluster.Name] = true
	}
	return count, err == nil
}
