package engine

import (
	"context"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// write makes Consul hold the claim's entry, if it may.
func (a *attempt) write(ctx context.Context) (plan.Outcome, error) {
	if outcome := a.elsewhere(); !outcome.OK() {
		return outcome, nil
	}
	if a.ref.Kind.API == kinds.PeeringAPI {
		return a.writePeering(ctx)
	}
	outcome, err := a.writeClaimed(ctx)
	switch {
	case !a.recorded.Current || err != nil:
		return outcome, err
	case a.ref.Kind == kinds.TerminatingGateway:
		granted, err := a.grant(ctx)
		if outcome.OK() {
			outcome = granted
		}
		return outcome, err
	case a.ref.Kind.API == kinds.ACLAPI:
		return outcome, a.rotate(ctx, outcome.OK())
	}
	return outcome, nil
}

// elsewhere refuses an entry that would end up in another datacenter than the one it is meant for.
func (a *attempt) elsewhere() plan.Outcome {
	here := a.identity.Datacenter
	primary := a.identity.Primary
	switch body := a.claim.Entry.Body.(type) {
	case *v1beta1.RegistrationEntry:
		if body.Datacenter != "" && here != "" && !strings.EqualFold(body.Datacenter, here) {
			return plan.Because(v1beta1.ReasonRejected, "its datacenter is %s, but the ConsulCluster addresses %s", body.Datacenter, here)
		}
	case *v1beta1.ACLTokenEntry:
		if body.Local && primary != "" && !strings.EqualFold(primary, here) {
			return plan.Because(v1beta1.ReasonUnsupported,
				"Lictor makes tokens in the primary datacenter, %s, so a local one would not work in %s", primary, here)
		}
	}
	return plan.Synced
}

// writeClaimed writes the claim's entry, with its contributions if it is shared.
func (a *attempt) writeClaimed(ctx context.Context) (plan.Outcome, error) {
	// Read the entry first if the mirror may lack it. A filtered list leaves entries out, and the mirror has only those
	// registrations that were claimed before.
	if a.filtered[a.ref.Kind] || a.ref.Kind == kinds.Registration && a.mirror.Get(a.claim.Key) == nil {
		if _, err := a.refresh(ctx, a.claim.Key); err != nil {
			return plan.Outcome{}, err
		}
	}
	a.recorded.Unclaimed = a.claim.Unclaimed(a.ownedEntry(), a.recorded.Current, a.recorded.Unclaimed).Kept
	if a.claim.Sharing != nil {
		return a.writeShared(ctx)
	}
	return a.writeEntry(ctx, a.claim.Merged(a.situation(a.recorded), nil))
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
	if owned {
		a.recorded.Current = true
		if stored.MarkedFor(a.claim.Owner) && (stored.Equal(declared) || a.settled == declared.Digest && a.differsAt == stored.ModifyIndex) {
			a.settled = declared.Digest
			a.ignored = ignoredFields(stored, declared)
			return plan.Synced, nil
		}
	}
	if what := plan.Lacks(declared, a.lacking); what != "" {
		return a.tooOld(what), nil
	}
	outcome, waits := a.mustWait(ctx, key, declared)
	if waits {
		return outcome, nil
	}
	if err := a.ensureNamespace(ctx, key.Namespace); err != nil {
		return plan.Outcome{}, err
	}

	var meta map[string]string
	if stored != nil {
		meta = stored.Meta
	}
	current, err := a.put(ctx, declared, entry.Mark(meta, a.claim.Owner), stored)
	if err != nil {
		// The namespace may have been deleted since it was last seen.
		delete(a.namespaces, key.Namespace)
		return plan.Outcome{}, err
	}
	drifted := recorded && a.settled == declared.Digest
	a.noteNewLink(stored, declared, owned)
	if !recorded && !owned {
		a.recorded.Created = stored == nil && a.claim.Adopt.Policy != v1beta1.AdoptNever
	}
	a.recorded.Current = true
	a.settled = declared.Digest
	a.unlinked = false
	a.ignored = ignoredFields(current, declared)
	if stored != nil && current != nil && current.ModifyIndex == stored.ModifyIndex {
		// Consul saw nothing to change, so writing again would not end the difference.
		a.differsAt = current.ModifyIndex
		return plan.Synced, nil
	}
	if current == nil {
		// Someone has deleted it already, too soon for a watch to show.
		a.backoff = retryTransient
	}
	a.report(stored, declared, owned, drifted)
	if stored == nil {
		a.createdAt = time.Now()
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
	if gainsLink(stored, written) && (stored == nil || owned && !a.unlinked) {
		a.recorded.Linked = metav1.Now().Rfc3339Copy()
	}
}

// gainsLink reports whether a write gives an entry its first link to another service, or creates an export.
func gainsLink(stored, declared *entry.Entry) bool {
	return stored == nil && declared.Key.Kind == kinds.ExportedServices || graph.Links(declared) && !graph.Links(stored)
}

func (a *attempt) ensureNamespace(ctx context.Context, name string) error {
	if name == "" || name == entry.Wildcard || a.namespaces[name] {
		return nil
	}
	if err := a.client.EnsureNamespace(ctx, name, a.namespacePolicy); err != nil {
		return err
	}
	a.namespaces[name] = true
	return nil
}
