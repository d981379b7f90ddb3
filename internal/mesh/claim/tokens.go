package claim

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// SecretOn returns the Secret and the key that the object has for a cluster, and whether its kind has one.
func (d *Decision) SecretOn(cluster *v1beta1.ConsulCluster) (v1beta1.LocalSecretKey, bool) {
	at, hasSecret := entry.SecretOf(entry.NameOf(d.Object), d.Object.GetBody())
	if target := d.Object.GetOptions().Target; hasSecret && target != nil && target.Fleet != "" {
		at.Key = cluster.Name + "." + at.Key
	}
	return at, hasSecret
}

// withOverlap begins the overlap of a token that is to be deleted since one of another name replaces it. Until a Secret has
// that one, it keeps the token.
func (d *Decision) withOverlap(on *OnCluster, decision removal.Decision, item record.Item) (removal.Decision, record.Item) {
	if len(item.Tokens) == 0 || item.InOverlap() || len(d.NewNames(on.Cluster, decision.Cause, item)) == 0 {
		return decision, item
	}
	var since time.Time
	replacement, _ := d.Record.Find(record.Declared(d.Object, on.Cluster))
	switch secret := on.Claim.Secret; {
	case d.Deleting() && !rollout.StandsIn(d.Object, d.Application):
		// An Application deletes the old object once the new one is Ready.
		since = d.Object.GetDeletionTimestamp().Time
	case decision.Cause != removal.Renamed || removal.Outlasts(item.Key.Kind, on.Cluster) || on.Claim.Key.Anonymous():
		return decision, item
	case secret.Delivered != "" && secret.Delivered == replacement.LastToken().Accessor:
		since = secret.Since
	default:
		why := plan.Because(v1beta1.ReasonWaitingForDependency, "%s stays until the Secret has the new token", item.Key)
		return removal.Decision{Cause: decision.Cause, Why: why}, item
	}
	item.Tokens = slices.Clone(item.Tokens)
	for i := range item.Tokens {
		if item.Tokens[i].Replaced.IsZero() {
			item.Tokens[i].Replaced = plan.Stamp(since)
		}
	}
	return decision, item
}

// overlapEnd returns when a token that was renamed may go. It is zero for any other leftover, and once the object is
// deleted for good.
func (d *Decision) overlapEnd(cause removal.Cause, item record.Item) time.Time {
	if cause != removal.Renamed && cause != removal.Pruned {
		return time.Time{}
	}
	return plan.OverlapEnd(item.LastToken(), d.overlap())
}

// awaitedOverlap says why an object has yet to leave a cluster, if that is for a token's overlap. Otherwise it is Synced.
func (d *Decision) awaitedOverlap(on *OnCluster) plan.Outcome {
	for _, leftover := range on.Claim.Leftovers {
		if _, stays := d.Record.Find(leftover.Item); stays && !leftover.NotBefore.IsZero() {
			return plan.Because(v1beta1.ReasonWaitingForDependency,
				"%s stays until its overlap ends, at %s", leftover.Key, leftover.NotBefore.UTC().Format(time.RFC3339))
		}
	}
	return plan.Synced
}

func (d *Decision) overlap() time.Duration {
	token, isToken := d.Object.GetBody().(*v1beta1.ACLTokenEntry)
	if !isToken {
		token = &v1beta1.ACLTokenEntry{}
	}
	return entry.OverlapOf(token)
}

// expiries ends the overlaps of the tokens that the claim's entry does not cover. So a replaced token goes in time even while
// its object is invalid, shut out or held.
func (d *Decision) expiries(on *OnCluster) (expiries []plan.Expiry) {
	if d.Suspension() != "" {
		return nil
	}
	for _, item := range d.Record.On(on.Cluster.Name) {
		if len(item.Tokens) < 2 || on.Claim.Entry != nil && item.Key == on.Claim.Key {
			continue
		}
		for _, token := range item.Tokens[:len(item.Tokens)-1] {
			if at := plan.OverlapEnd(token, d.overlap()); !at.IsZero() {
				expiries = append(expiries, plan.Expiry{Key: item.Key, Accessor: token.Accessor, At: at})
			}
		}
	}
	return expiries
}

// tokenOn describes the object's current token on a cluster. It is nil if there is none.
func (d *Decision) tokenOn(cluster string) *v1beta1.TokenStatus {
	declared, isToken := d.Object.GetBody().(*v1beta1.ACLTokenEntry)
	if !isToken {
		return nil
	}
	for _, item := range d.Record.On(cluster) {
		token := item.LastToken()
		if !item.Current || token.Accessor == "" || token.Revoked {
			continue
		}
		status := &v1beta1.TokenStatus{Accessor: token.Accessor, Created: metav1.NewTime(token.Created.Time).Rfc3339Copy()}
		if next := entry.NextRotation(declared, token.Created.Time); !next.IsZero() {
			status.NextRotation = metav1.NewTime(next).Rfc3339Copy()
		}
		return status
	}
	return nil
}
