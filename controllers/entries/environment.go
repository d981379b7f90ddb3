package entries

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

// environment is the claim.Environment of one pass.
type environment struct {
	*pass
	ctx context.Context
	// err is the first lookup that failed. A decision that was made after it cannot be trusted.
	err error
}

func (e *environment) fail(err error) { e.err = cmp.Or(e.err, err) }

func (e *environment) Object(ref entry.Ref) v1beta1.ConfigEntry {
	object := ref.Kind.New()
	err := e.Client.Get(e.ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, object, client.UnsafeDisableDeepCopy)
	if err != nil {
		e.fail(client.IgnoreNotFound(err))
		return nil
	}
	return object
}

func (e *environment) Siblings() []v1beta1.ConfigEntry {
	siblings, err := index.Siblings(e.ctx, e.Client, e.object)
	e.fail(err)
	return siblings
}

func (e *environment) User(object metav1.Object) string { return author.Of(object) }

func (e *environment) CRDGoing() bool {
	going, err := status.CRDGoing(e.ctx, e.Live, e.ref.Kind.CRDName())
	e.fail(err)
	return going
}

func (e *environment) NamespaceGone(name string) bool {
	err := e.Live.Get(e.ctx, client.ObjectKey{Name: name}, &corev1.Namespace{})
	e.fail(client.IgnoreNotFound(err))
	return apierrors.IsNotFound(err)
}

func (e *environment) Obstacle(cluster *v1beta1.ConsulCluster) (plan.Outcome, bool) {
	return e.engines[cluster.Name].Obstacle()
}

func (e *environment) Result(cluster *v1beta1.ConsulCluster, ref entry.Ref) (plan.Result, *plan.Claim) {
	return e.engines[cluster.Name].Result(ref)
}

func (e *environment) GuardVerdict(cluster *v1beta1.ConsulCluster, pending removal.Pending) removal.Verdict {
	if e.origin == unfinalized {
		// The object has gone, so the guard cannot count it, and a hold on it would be lost in a restart.
		return removal.Verdict{Allowed: true}
	}
	verdict := e.Guard.Verdict(cluster.Name, pending)
	verdict.Allowed = verdict.Allowed && e.deleterWait == 0
	return verdict
}

func (e *environment) ReadSecret(
	cluster *v1beta1.ConsulCluster, claim *plan.Claim, at v1beta1.LocalSecretKey,
) (plan.SecretState, plan.Outcome) {
	state, outcome, err := e.readSecret(e.ctx, cluster, claim, at)
	e.fail(err)
	return state, outcome
}
