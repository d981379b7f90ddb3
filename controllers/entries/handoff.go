package entries

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/tokensecret"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// secretRecheck is how often an object's Secret is read. A watch would take the right to list all of a namespace's.
const secretRecheck = 10 * time.Second

// handoff is the place where a token or a peering has its credential for one cluster.
type handoff struct {
	secret *tokensecret.Secret
	key    string
	origin tokensecret.Origin
}

// openSecret tells a claim what the object's Secret holds. Its outcome says whether that can serve.
func (p *pass) openSecret(ctx context.Context, v *visit, first bool) (plan.Outcome, error) {
	at, has := entry.SecretOf(v.claim.Entry.Name, v.claim.Entry.Body)
	if !has {
		return plan.Synced, nil
	}
	if target := p.object.GetOptions().Target; target != nil && target.Fleet != "" {
		at.Key = v.cluster.Name + "." + at.Key
	}
	p.usesSecret, v.claim.Secret.Version = true, p.object.GetAnnotations()[v1beta1.PeeringVersionAnnotation]
	secret, err := tokensecret.Read(ctx, p.Live, client.ObjectKey{Namespace: p.ref.Namespace, Name: at.Name})
	if err != nil {
		return p.explainSecret(err)
	}
	if p.ref.Kind == kinds.PeeringDialer {
		token := entry.NewSecret(strings.TrimSpace(secret.Value(at.Key)))
		// Nothing else that a Secret holds is ever sent to Consul.
		switch {
		case consul.PeerIDOf(token) != "":
			v.claim.Secret.Token = token
		case token != entry.Secret{}:
			return plan.Because(v1beta1.ReasonRejected, "key %s of Secret %s holds no peering token", at.Key, at.Name), nil
		}
		return plan.Synced, nil
	}

	origin := tokensecret.Origin{Object: rollout.NameOf(p.object), Cluster: v.cluster.Name, Entry: v.claim.Key.String()}
	if why := secret.Taken(at.Key, origin); why != "" {
		return plan.Outcome{Reason: v1beta1.ReasonConflict, Message: why}, nil
	}
	v.handoff = &handoff{secret, at.Key, origin}
	holding := secret.Holding(at.Key)
	if v.claim.Secret.Delivered, v.claim.Secret.Since = holding.ID, holding.Since; first && holding.ID == "" {
		return p.explainSecret(secret.Rehearse(ctx, p.Client))
	}
	return plan.Synced, nil
}

// explainSecret turns a refusal into an outcome, and leaves an error that may pass.
func (p *pass) explainSecret(err error) (plan.Outcome, error) {
	switch {
	case err == nil:
		return plan.Synced, nil
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return plan.Outcome{}, status.ErrStale
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), `resource "secrets"`):
		kubectl := "kubectl -n " + p.ref.Namespace + " create"
		return plan.Because(v1beta1.ReasonRejected, "the operator has no right to this namespace's Secrets. An administrator grants it with: %s", fmt.Sprintf(
			"%[1]s role lictor-secrets --resource=secrets --verb=get,create,update,delete && %[1]s rolebinding lictor-secrets --role=lictor-secrets --serviceaccount=%s:%s",
			kubectl, p.Namespace, names.Operator)), nil
	case apierrors.IsForbidden(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		// An admission webhook's own words might quote the value.
		return plan.Because(v1beta1.ReasonRejected, "Kubernetes refuses its Secret as %s, as for a quota, a policy or an immutable Secret", apierrors.ReasonForError(err)), nil
	}
	return plan.Outcome{}, err
}

// fillSecret puts a credential in the object's Secret, unless that has it.
func (p *pass) fillSecret(ctx context.Context, v *visit, credential plan.Credential) (plan.Outcome, error) {
	h := v.handoff
	if h == nil || credential.Value == (entry.Secret{}) {
		return plan.Synced, nil
	}
	if holding := h.secret.Holding(h.key); holding.ID == credential.ID && holding.Origin == h.origin {
		return plan.Synced, nil
	}
	// Another cluster of the fleet may have written it in this pass.
	secret, err := h.secret.Again(ctx, p.Live)
	if err == nil && secret.Taken(h.key, h.origin) != "" {
		err = status.ErrStale
	}
	if err == nil {
		err = secret.Put(ctx, p.Client, h.key, h.origin, credential.ID, credential.Value.Reveal())
	}
	if err != nil {
		return p.explainSecret(err)
	}
	p.enqueue(p.ref)
	if p.ref.Kind == kinds.PeeringAcceptor {
		dialers, err := index.List(ctx, p.Client, kinds.PeeringDialer, client.InNamespace(p.ref.Namespace))
		for _, ref := range appendRefs(ctx, nil, dialers, err) {
			p.enqueue(ref)
		}
	}
	return plan.Synced, nil
}

// emptySecret takes out the credentials that are about to be deleted. A failure never holds that up.
func (p *pass) emptySecret(ctx context.Context, v *visit) {
	for _, leftover := range v.claim.Leftovers {
		at, has := entry.SecretOf(leftover.Key.Name, p.object.GetBody())
		if !has || p.ref.Kind == kinds.PeeringDialer || leftover.Transfer || leftover.Unmark || leftover.DeleteIfBlocking {
			continue
		}
		secret, err := tokensecret.Read(ctx, p.Live, client.ObjectKey{Namespace: p.ref.Namespace, Name: at.Name})
		if err == nil {
			err = secret.Drop(ctx, p.Client, v.cluster.Name, leftover.Key.String())
		}
		if err != nil {
			ctrl.LoggerFrom(ctx).Info("A Secret keeps a credential that has ended", "secret", at.Name, "reason", apierrors.ReasonForError(err))
		}
	}
}
