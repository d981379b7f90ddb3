package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
)

// write makes Consul hold the claim's entry, if it may, and then does what that needs beside its settings.
func (a *attempt) write(ctx context.Context) (plan.Outcome, error) {
	if outcome := a.claim.BelongsIn(a.identity.Datacenter, a.identity.Primary); !outcome.OK() {
		return outcome, nil
	}
	outcome, err := a.writeClaimed(ctx)
	if !a.recorded.Current {
		return outcome, err
	}
	a.cluster.pool.Removed.lift(graveOf(a.consulID, a.claim.Key, ""))
	if stored := a.mirror.Get(a.claim.Key); stored != nil {
		a.recorded.Meta = stored.OthersMeta()
	}
	upkeep := a.planUpkeep(outcome.OK())
	if err != nil && upkeep.Chore == plan.Retire {
		// What has been replaced ends in time, even if its successor cannot be written.
		return outcome, errors.Join(err, a.keepUp(ctx, upkeep))
	}
	if err != nil {
		return outcome, err
	}
	if a.ref.Kind.GrantsRights && !a.unsettled {
		a.held = a.mirror.Get(a.claim.Key)
	}
	if outcome.OK() {
		outcome = upkeep.Outcome
	}
	return outcome, a.keepUp(ctx, upkeep)
}

// writeClaimed writes the claim's entry, with its contributions if it is shared.
func (a *attempt) writeClaimed(ctx context.Context) (plan.Outcome, error) {
	key := a.claim.Key
	if a.doubted.Has(key) || a.partial[key.Kind] && a.mirror.Get(key) == nil {
		// No listing vouches for what the mirror has there.
		if _, err := a.reread(ctx, key); err != nil {
			return plan.Outcome{}, err
		}
	}
	twin, outcome := a.claim.Twin(a.situation(a.recorded))
	if !outcome.OK() {
		a.backoff = retryDenied
		return outcome, nil
	}
	if err := a.rename(ctx, twin); err != nil {
		return plan.Outcome{}, err
	}
	a.recorded.Unclaimed = a.claim.Unclaimed(a.ownedEntry(), a.recorded.Current, a.recorded.Unclaimed).Kept
	if a.claim.Sharing != nil {
		return a.writeShared(ctx)
	}
	return a.writeEntry(ctx, a.claim.Merged(a.situation(a.recorded), nil))
}

// rename has the backend and the mirror show an entry that goes by its ID, which may be nil, at the claim's key.
func (a *attempt) rename(ctx context.Context, stored *entry.Entry) error {
	if stored == nil {
		return nil
	}
	a.server.Recall(a.claim.Key, stored.IDs())
	if _, err := a.reread(ctx, stored.Key); err != nil {
		return err
	}
	_, err := a.reread(ctx, a.claim.Key)
	return err
}

// writeEntry makes Consul hold declared, if the claimant has the right to and the change is not blocked.
func (a *attempt) writeEntry(ctx context.Context, declared *entry.Entry) (plan.Outcome, error) {
	key := declared.Key
	stored := a.mirror.Get(key)
	recorded := a.owns(key)
	if outcome := a.claim.MayWrite(stored, declared, recorded); !outcome.OK() {
		a.recorded.Current = false
		return outcome, nil
	}
	owned := stored != nil && a.claim.Owns(stored, recorded)
	if stored != nil && stored.FixedMark() && !owned {
		// Such an entry has no settings either, so only the record changes.
		a.report(stored, declared, false, false)
		owned = true
	}
	if owned {
		a.recorded.Current = true
		if a.claim.Marked(stored) && (stored.Equal(declared) || a.settled == declared.Digest && a.differsAt == stored.ModifyIndex) {
			a.settled = declared.Digest
			a.ignored = ignoredFields(stored, declared)
			return plan.Synced, nil
		}
	}
	if what := plan.Lacks(declared, a.lacking); what != "" {
		for _, required := range graph.Required(declared) {
			a.awaits = append(a.awaits, readability(required.Kind))
		}
		return a.tooOld(what), nil
	}
	if outcome := a.claim.MayCreate(); stored == nil && !outcome.OK() {
		return outcome, nil
	}
	outcome, waits := a.mustWait(ctx, key, declared)
	if waits {
		return outcome, nil
	}
	return a.overwrite(ctx, stored, declared, owned)
}

// overwrite puts declared in place of stored, which may be nil, and records that.
func (a *attempt) overwrite(ctx context.Context, stored, declared *entry.Entry, owned bool) (plan.Outcome, error) {
	recorded := a.owns(declared.Key)
	current, err := a.put(ctx, declared, a.claim.Meta(cmp.Or(stored, &entry.Entry{Meta: a.recorded.Meta}), declared), stored)
	// A create may take effect although it fails.
	created := stored == nil && (err == nil || current != nil && current.Owner() == a.claim.Owner)
	if err != nil && !created {
		return plan.Outcome{}, err
	}
	drifted := recorded && a.settled == declared.Digest
	a.noteNewLink(stored, declared, owned)
	if !recorded && !owned {
		a.recorded.Created = created && a.claim.Adopt.Policy != v1beta1.AdoptNever
	}
	a.recorded.Current = true
	a.settled = declared.Digest
	a.unlinked = false
	a.ignored = ignoredFields(current, declared)
	if current.Survived(stored) {
		// Consul saw nothing to change, so writing again would not end the difference.
		a.differsAt = current.ModifyIndex
		return plan.Synced, nil
	}
	a.report(stored, declared, owned, drifted)
	if created {
		a.createdAt = time.Now()
	}
	if err != nil {
		return plan.Outcome{}, err
	}
	return plan.Synced, nil
}

// ignoredFields returns the paths of the declared values that Consul lacks after it has accepted them. A value that
// Consul adds by itself is no loss.
func ignoredFields(stored, declared *entry.Entry) (paths []string) {
	if stored == nil || stored.Equal(declared) {
		return nil
	}
	for _, difference := range entry.Diff(stored, declared.Over(stored)) {
		if difference.Declared != "" {
			paths = append(paths, difference.Path)
		}
	}
	return paths
}

// noteNewLink records the time if a write has made a new link. A link that was adopted, or that a detour took out for
// a moment, is not new: it may have carried traffic for long.
func (a *attempt) noteNewLink(stored, written *entry.Entry, owned bool) {
	if graph.GainsLink(stored, written) && (stored == nil || owned && !a.unlinked) {
		a.recorded.Linked = metav1.Now().Rfc3339Copy()
	}
}
