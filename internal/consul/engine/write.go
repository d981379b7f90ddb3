package engine

import (
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

// write makes Consul hold the claim's entry, if it may.
func (a *attempt) write(ctx context.Context) (plan.Outcome, error) {
	if a.filtered[a.ref.Kind] {
		if _, err := a.refresh(ctx, a.claim.Key); err != nil {
			return plan.Outcome{}, err
		}
	}
	if len(a.claim.Contributions) > 0 {
		return a.writeShared(ctx)
	}
	return a.writeEntry(ctx, a.claim.Entry)
}

func (a *attempt) writeEntry(ctx context.Context, declared *entry.Entry) (plan.Outcome, error) {
	key := declared.Key
	stored, held := a.mirror.Get(key), a.owns == key
	if outcome := a.claim.MayWrite(stored, declared, held); !outcome.OK() {
		a.owns = entry.Key{}
		return outcome, nil
	}
	owned := stored != nil && a.claim.Owns(stored, held)
	if owned {
		a.owns = key
		if stored.MarkedFor(a.claim.Owner) && (stored.Equal(declared) || a.settled == declared.Digest && a.respelled == stored.ModifyIndex) {
			a.settled = declared.Digest
			return plan.Synced, nil
		}
	}
	if outcome, unsupported := a.needsNewerServer(declared); unsupported {
		return outcome, nil
	}
	if outcome, waits := a.hold(ctx, key, declared); waits {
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
	drifted := held && a.settled == declared.Digest
	// An adopted link may have carried traffic for long, and so may one that was only out for a moment.
	linked := stored == nil && key.Kind == kinds.ExportedServices || graph.Links(declared) && !graph.Links(stored)
	if linked && (stored == nil || owned && !a.interim) {
		a.linked = time.Now().Truncate(time.Second)
	}
	a.owns, a.settled, a.interim = key, declared.Digest, false
	if stored != nil && current != nil && current.ModifyIndex == stored.ModifyIndex {
		// Consul saw nothing to change, so the difference is one of spelling that Lictor does not know.
		a.respelled = current.ModifyIndex
		return plan.Synced, nil
	}
	if current == nil {
		// A secondary datacenter reads its own writes late.
		a.backoff = later
	}
	a.report(stored, declared, owned, drifted)
	return plan.Synced, nil
}

func (a *attempt) report(stored, declared *entry.Entry, owned, drifted bool) {
	switch {
	case drifted && stored == nil:
		a.did(DriftRepaired, "Restored %s, which was missing", declared)
	case drifted && stored.Equal(declared):
		a.did(DriftRepaired, "Restored the owner mark of %s", declared)
	case drifted:
		a.did(DriftRepaired, "Restored %s (%s)", declared, entry.Summarize(entry.Diff(stored, declared)))
	case stored == nil:
		a.did(Created, "Created %s", declared)
	case owned:
		a.did(Updated, "Updated %s", declared)
	case stored.Equal(declared):
		a.did(Adopted, "Adopted %s unchanged", declared)
	default:
		a.did(Adopted, "Adopted and overwrote %s (%s)", declared, entry.Summarize(entry.Diff(stored, declared)))
	}
	if stored == nil {
		a.created = time.Now()
	}
}

// needsNewerServer catches an entry that would wait for ever, for a kind that the server does not have.
func (a *attempt) needsNewerServer(declared *entry.Entry) (plan.Outcome, bool) {
	for _, required := range graph.Required(declared) {
		if a.lacking[required.Kind] {
			return a.tooOld("field " + graph.FieldFor(required.Kind) + ", which needs kind " + required.Kind.Name), true
		}
	}
	return plan.Synced, false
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

// writeShared writes intentions together with their contributions. One that cannot be written stays as Consul
// has it, and holds up neither the owner nor the others.
func (a *attempt) writeShared(ctx context.Context) (plan.Outcome, error) {
	claim := a.claim
	a.contributions = map[entry.Owner]Contributed{}
	parts := make([]plan.Contribution, len(claim.Contributions))
	write := func() (plan.Outcome, error) {
		merged, _ := plan.Merge(claim.Entry, parts, a.ownedEntry())
		return a.writeEntry(ctx, merged)
	}
	refused := func(outcome plan.Outcome, err error) bool {
		return !outcome.OK() && err == nil || consul.ClassOf(err) != consul.Unavailable
	}

	copy(parts, claim.Contributions)
	own := map[entry.Owner]plan.Outcome{}
	outcome, err := write()
	if refused(outcome, err) {
		for i := range parts {
			parts[i] = parts[i].Frozen()
		}
		outcome, err = write()
		for i := 0; i < len(parts) && outcome.OK(); i++ {
			parts[i] = claim.Contributions[i]
			added, addErr := write()
			if !refused(added, addErr) {
				outcome, err = added, addErr
				continue
			}
			if addErr != nil {
				added = a.explain(addErr)
			}
			parts[i], own[parts[i].From] = parts[i].Frozen(), added
		}
	}

	_, clashes := plan.Merge(claim.Entry, parts, a.ownedEntry())
	for _, part := range claim.Contributions {
		result, failed := own[part.From]
		switch {
		case failed:
		case len(clashes[part.From]) > 0:
			result = plan.Clash(clashes[part.From])
		default:
			result = plan.Synced
		}
		if part.Entry != nil {
			a.contributions[part.From] = Contributed{result, part.Entry.Digest}
		}
	}
	return outcome, err
}

// ownedEntry returns the stored entry if it is the claimant's, or is being handed to it.
func (a *attempt) ownedEntry() *entry.Entry {
	stored := a.mirror.Get(a.claim.Key)
	if stored != nil && (a.claim.Owns(stored, a.owns == stored.Key) || slices.Contains(a.claim.Predecessors, stored.Owner())) {
		return stored
	}
	return nil
}
