package entries

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/kube/tokensecret"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// secretRecheck is how often an object's Secret is read. A watch would need the right to list all Secrets of the
// namespace.
const secretRecheck = 10 * time.Second

// secretReading is the result of reading an object's Secret. One serves all its clusters.
type secretReading struct {
	*tokensecret.Secret
	err error
	// rehearse finds out, once, whether the Secret could be written.
	rehearse func() error
}

// secretKey is the place where a token or a peering has its credential for one cluster.
type secretKey struct {
	key    string
	origin tokensecret.Origin
	// replaced names the objects from which the key may be taken over.
	replaced []string
}

// readSecret returns what the object's Secret holds for a cluster. Its outcome says whether the Secret can be used.
func (p *pass) readSecret(
	ctx context.Context, cluster *v1beta1.ConsulCluster, claim *plan.Claim, at v1beta1.LocalSecretKey,
) (plan.SecretState, plan.Outcome, error) {
	state := plan.SecretState{Version: p.object.GetAnnotations()[v1beta1.PeeringVersionAnnotation]}
	if p.secret == nil {
		read, err := tokensecret.Read(ctx, p.Live, client.ObjectKey{Namespace: p.ref.Namespace, Name: at.Name})
		p.secret = &secretReading{read, err, sync.OnceValue(func() error { return read.Rehearse(ctx, p.Client) })}
	}
	secret, err := p.secret.Secret, p.secret.err
	if err != nil {
		outcome, err := p.explainSecret(err)
		return state, outcome, err
	}
	if p.ref.Kind.ReadsSecret {
		var outcome plan.Outcome
		state.Token, outcome = suppliedBy(p.ref.Kind, secret, at)
		return state, outcome, nil
	}

	origin := tokensecret.Origin{Object: rollout.NameOf(p.object), Cluster: cluster.Name, Entry: claim.Key.String()}
	place := &secretKey{key: at.Key, origin: origin}
	for _, owner := range claim.Replaced {
		place.replaced = append(place.replaced, p.ref.Kind.Name+"/"+owner.Name)
	}
	if why := secret.Taken(at.Key, origin, place.replaced); why != "" {
		return state, plan.Outcome{Reason: v1beta1.ReasonConflict, Message: why}, nil
	}
	p.places[cluster.Name] = place
	holding := secret.Holding(at.Key)
	state.Delivered = holding.ID
	state.Since = holding.Since
	if !claim.Recorded.Current && holding.ID == "" {
		err = p.secret.rehearse()
	}
	outcome, err := p.explainSecret(err)
	return state, outcome, err
}

// suppliedBy returns what a user's Secret holds for a dialer or an auth method.
func suppliedBy(kind *kinds.Kind, secret *tokensecret.Secret, at v1beta1.LocalSecretKey) (entry.Secret, plan.Outcome) {
	value := entry.NewSecret(strings.TrimSpace(secret.Value(at.Key)))
	switch empty := value == (entry.Secret{}); {
	case kind == kinds.PeeringDialer && !empty && value.PeerID() == "":
		// Nothing else that a Secret holds is ever sent to the other side.
		return entry.Secret{}, plan.Because(v1beta1.ReasonRejected, "key %s of Secret %s holds no peering token", at.Key, at.Name)
	case kind == kinds.ACLAuthMethod && empty:
		return value, plan.Because(v1beta1.ReasonWaitingForDependency, "Secret %s is missing, or lacks the key %s", at.Name, at.Key)
	}
	return value, plan.Synced
}

// explainSecret turns a refusal into an outcome. An error that may be temporary is returned as it is.
func (p *pass) explainSecret(err error) (plan.Outcome, error) {
	switch {
	case err == nil:
		return plan.Synced, nil
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return plan.Outcome{}, status.ErrStale
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), `resource "secrets"`):
		kubectl := "kubectl -n " + p.ref.Namespace + " create"
		grant := fmt.Sprintf("%[1]s role lictor-secrets --resource=secrets --verb=get,create,update,delete && "+
			"%[1]s rolebinding lictor-secrets --role=lictor-secrets --serviceaccount=%s:%s", kubectl, p.Namespace, names.Operator)
		return plan.Because(v1beta1.ReasonRejected,
			"the operator has no right to this namespace's Secrets. An administrator grants it with: %s", grant), nil
	case apierrors.IsForbidden(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		// Only the reason is shown, because an admission webhook's message might quote the Secret's value.
		return plan.Because(v1beta1.ReasonRejected,
			"Kubernetes refuses its Secret as %s, as for a quota, an admission policy or an immutable Secret", apierrors.ReasonForError(err)), nil
	}
	return plan.Outcome{}, err
}

// fillSecret puts a credential in the object's Secret, unless it is there already.
func (p *pass) fillSecret(ctx context.Context, on *claim.OnCluster, credential plan.Credential) (plan.Outcome, error) {
	place := p.places[on.Cluster.Name]
	if place == nil || credential.Value == (entry.Secret{}) || credential.Place != on.Claim.Secret.Place {
		return plan.Synced, nil
	}
	if holding := p.secret.Holding(place.key); holding.ID == credential.ID && holding.Origin == place.origin {
		return plan.Synced, nil
	}
	// A token is recorded before anyone gets it. A restore could otherwise make the one before it current again.
	if err := p.writeAhead(ctx); err != nil {
		return plan.Outcome{}, err
	}
	// Read the Secret again, because this pass may have written it for another cluster of the fleet.
	secret, err := p.secret.Again(ctx, p.Live)
	if err == nil && secret.Taken(place.key, place.origin, place.replaced) != "" {
		err = status.ErrStale
	}
	if err == nil {
		err = secret.Put(ctx, p.Client, place.key, place.origin, credential.ID, credential.Value.Reveal())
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
