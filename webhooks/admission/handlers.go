// Package admission admits Lictor's own kinds. No handler calls Consul or changes a spec.
package admission

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	expiring "k8s.io/apimachinery/pkg/util/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/webhooks"
)

type handlers struct {
	// cached reads from the cache, and writes access reviews and who deleted an object; live reads from the API server.
	cached client.Client
	live   client.Reader
	// namespace is the operator's.
	namespace string
	// synced is set once the cache can answer. Webhooks serve before that, since filling it may need them.
	synced atomic.Bool
	// adminAnswers holds, by user, what the API server has just said of the admin right.
	adminAnswers *expiring.Expiring
	// deleters holds, by an object's UID, the last deletion that was admitted for it and has yet to be noted.
	deleters sync.Map
}

// Handlers returns the handler of each path.
func Handlers(ctx context.Context, mgr ctrl.Manager, operatorNamespace string) (map[string]admission.Handler, error) {
	if err := index.Register(ctx, mgr.GetFieldIndexer()); err != nil {
		return nil, err
	}
	for _, object := range []client.Object{&v1beta1.ConsulCluster{}, &v1beta1.Fleet{}, &corev1.Namespace{}} {
		if _, err := mgr.GetCache().GetInformer(ctx, object, cache.BlockUntilSynced(false)); err != nil {
			return nil, err
		}
	}
	h := &handlers{cached: mgr.GetClient(), live: mgr.GetAPIReader(), namespace: operatorNamespace, adminAnswers: expiring.NewExpiring()}
	return map[string]admission.Handler{
		webhooks.EntryPath:             validating(h.checkStamps, checkSuspension, h.validateEntry),
		webhooks.MutateEntryPath:       mutating(addFinalizer, stampSuspension, stampAuthor, h.stampAdminRight, h.recordFirst, dropRemains),
		webhooks.MutateApplicationPath: mutating(stampSuspension, stampAuthor, h.stampAdminRight),
		webhooks.MutateOtherPath:       mutating(),
		webhooks.ClusterPath:           validating(h.validateCluster),
		webhooks.MutateClusterPath:     mutating(addFinalizer, labelFleet),
		webhooks.ACLDeletionPath:       admission.HandlerFunc(h.admitACLDeletion),
		webhooks.DeletionPath:          h.notingDeleter(h.admitDeletion),
		webhooks.FleetPath:             validating(h.validateFleet),
		webhooks.ApplicationPath:       validating(h.checkStamps, checkSuspension, h.validateApplication),
	}, mgr.Add(h)
}

// Start implements manager.Runnable. The manager calls it once the cache is filled.
func (h *handlers) Start(context.Context) error {
	h.synced.Store(true)
	return nil
}

// NeedLeaderElection implements manager.LeaderElectionRunnable: every replica admits.
func (*handlers) NeedLeaderElection() bool { return false }

// malformed marks an error in the request, as opposed to a failure to answer it.
type malformed struct{ error }

func decode[T any](raw []byte, into T) error {
	if err := json.Unmarshal(raw, into); err != nil {
		return malformed{fmt.Errorf("reading the object: %w", err)}
	}
	return nil
}

// decodePair returns a request's object, and on update the old one.
func decodePair[T any](request admission.Request) (object, old *T, err error) {
	object = new(T)
	if err := decode(request.Object.Raw, object); err != nil || request.Operation != admissionv1.Update {
		return object, nil, err
	}
	old = new(T)
	return object, old, decode(request.OldObject.Raw, old)
}

func validating(validators ...func(context.Context, admission.Request, *verdict) error) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		v := newVerdict()
		if request.Operation != admissionv1.Create && request.Operation != admissionv1.Update {
			return admission.Allowed("")
		}
		var err error
		for _, validate := range validators {
			err = cmp.Or(err, validate(ctx, request, v))
		}
		if _, bad := err.(malformed); bad { //nolint:errorlint // It is never wrapped.
			return admission.Errored(http.StatusBadRequest, err)
		}
		if err != nil && len(v.errors) == 0 {
			return admission.Errored(http.StatusServiceUnavailable, err)
		}
		if len(v.errors) > 0 {
			return refusal(request, v.errors).WithWarnings(v.warnings...)
		}
		return admission.Allowed("").WithWarnings(v.warnings...)
	}
}
