package entries

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/tokensecret"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// sweepSecrets takes the credentials that are no longer declared, or no longer work, out of the object's Secrets. It runs
// after they have been revoked and before the record forgets them, so trouble with a Secret delays no revocation.
func (p *pass) sweepSecrets(ctx context.Context) error {
	if p.ref.Kind != kinds.ACLToken && p.ref.Kind != kinds.PeeringAcceptor {
		p.memo.ended = nil
		return nil
	}
	declared, _ := entry.SecretOf(entry.NameOf(p.object), p.object.GetBody())
	for _, name := range p.secretsToSweep(declared.Name) {
		secret, err := tokensecret.Read(ctx, p.Live, client.ObjectKey{Namespace: p.ref.Namespace, Name: name})
		if err == nil {
			err = secret.Drop(ctx, p.Client, func(key string, held tokensecret.Record) bool { return p.isStale(name, key, held) })
		}
		if err != nil {
			// Nothing may wait for a right that has gone, as it has in a namespace which is being deleted.
			refusal, err := p.explainSecret(err)
			if err != nil {
				return err
			}
			ctrl.LoggerFrom(ctx).Info("A Secret keeps a credential that has ended", "secret", name, "reason", refusal.Message)
		} else if name != declared.Name && !p.hasKeyIn(secret) {
			p.forgetSecret(name)
		}
	}
	p.memo.ended = nil
	return nil
}

// secretsToSweep returns those that may have something stale, given the one that the object declares.
func (p *pass) secretsToSweep(declared string) []string {
	names := sets.New[string]()
	for _, item := range p.memo.ended {
		names.Insert(item.Secrets...)
		if len(item.Secrets) == 0 {
			// The record is from before 0.3.0.
			at, _ := entry.SecretOf(item.Key.Name, p.object.GetBody())
			names.Insert(at.Name)
		}
	}
	for _, item := range p.decision.Record {
		for _, name := range item.Secrets {
			if name != declared && p.isDelivered(item.Cluster) {
				names.Insert(name)
			}
		}
	}
	if p.secret != nil && p.secret.err == nil {
		for key, held := range p.secret.Records() {
			if p.isStale(declared, key, held) {
				names.Insert(declared)
			}
		}
	}
	return sets.List(names.Delete(""))
}

// isStale reports whether a key of a Secret is to go.
func (p *pass) isStale(secret, key string, held tokensecret.Record) bool {
	if slices.ContainsFunc(p.memo.ended, isFor(held)) {
		return true
	}
	i := slices.IndexFunc(p.decision.Record, isFor(held))
	if i < 0 {
		return false
	}
	// The key may be from the object before a rename. But one for an entry that this object has given up may be its successor's.
	item := p.decision.Record[i]
	if !item.Current && held.Object != rollout.NameOf(p.object) {
		return false
	}
	on := p.decision.On(item.Cluster)
	if on != nil && on.Claim.Secret.Place == secret+"/"+key {
		// A token that was deleted is replaced at once, unless something is in the way.
		stuck := slices.ContainsFunc(p.decision.Rows, func(row claim.Row) bool {
			return row.Cluster == item.Cluster && !row.Pending() && !row.OK()
		})
		return stuck && item.LastToken().Revoked
	}
	orphaned := p.object.GetOptions().DeletionPolicy == v1beta1.DeletionOrphan && !item.Current
	return !orphaned && p.isDelivered(item.Cluster)
}

// isFor returns a test of whether a key holds a credential of an item. A renamed ConsulCluster leaves only the accessor to go by.
func isFor(held tokensecret.Record) func(record.Item) bool {
	return func(item record.Item) bool {
		return item.Key.String() == held.Entry && (item.Cluster == held.Cluster || slices.Contains(item.IDs(), held.ID))
	}
}

func (p *pass) hasKeyIn(secret *tokensecret.Secret) bool {
	for _, held := range secret.Records() {
		if slices.ContainsFunc(p.decision.Record, isFor(held)) {
			return true
		}
	}
	return false
}

// isDelivered reports whether the Secret that the object declares has a credential of its entry on a cluster.
func (p *pass) isDelivered(cluster string) bool {
	place := p.places[cluster]
	return place != nil && p.secret.Holding(place.key).Origin == place.origin
}

func (p *pass) forgetSecret(name string) {
	for _, item := range p.decision.Record {
		item.Secrets = slices.DeleteFunc(slices.Clone(item.Secrets), func(other string) bool { return other == name })
		p.decision.Record = p.decision.Record.With(item)
	}
}
