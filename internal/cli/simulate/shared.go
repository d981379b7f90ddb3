package simulate

import (
	"cmp"
	"fmt"
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/preview"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// contributor is an object that asks for a place in a writer's entry.
type contributor struct {
	*object
	// refusal says why it has none, and taken lists the parts that others have.
	refusal string
	taken   []string
	// doubt, unless empty, is why it may stand otherwise in a real cluster.
	doubt string
}

// merge gives a writer its entry, with the contributions that it takes.
func (s *system) merge(w *writer, c *Cluster) {
	own, stored := w.declared(placement.ScopeOf(w.Object, c.ConsulCluster)), c.Entries.Get(w.item.Key)
	if _, shareable := v1beta1.SharingOf(w.Object); !shareable {
		w.next = own
		return
	}
	var parts []plan.Contribution
	w.byObject = map[*object]*contributor{}
	for _, peer := range s.peers(w.object, own.Key) {
		owner := w.Object
		if s.namespaces[peer.Namespace.Name] == nil && entry.SharesWith(owner) != nil {
			if w.lenient == nil {
				w.lenient = lenientOwner(owner)
			}
			owner = w.lenient
		}
		grants, shares := access.Consent(owner, peer.Namespace)
		part := plan.Contribution{From: peer.owner(), Grants: grants}
		if peer.contributes() && peer.source.OwnerRef() == w.source.Ref() && !peer.deleting() && peer.Object.GetBody() != nil && slices.Contains(peer.selected, c) {
			asking := s.admit(w, owner, peer, c)
			w.contributors, w.byObject[peer] = append(w.contributors, asking), asking
			if asking.refusal == "" {
				if part.Entry = peer.declared(own.Scope); s.guessing || !peer.Object.GetOptions().Suspend {
					parts = append(parts, part)
					continue
				}
				part = part.Frozen()
			}
		}
		// Whatever is wrong with it now, the parts in its record stay until it takes them back or consent ends.
		if item, found := peer.Record.Contribution(c.Name, own.Key); found && shares {
			part.Kept = item.Sources
		}
		if len(part.Kept) > 0 {
			parts = append(parts, part)
		}
	}
	parts = parts[:min(len(parts), rules.MaxContributors)]
	if len(w.item.Unclaimed) > 0 {
		parts = append(parts, plan.Contribution{Kept: w.item.Unclaimed})
	}
	merged := plan.Merge(own, parts, stored)
	w.next = merged.Entry
	for _, asking := range w.contributors {
		asking.taken = merged.Clashes[asking.owner()]
	}
}

// admit judges a contribution. owner is the writer's object, as the contributor's namespace meets it.
func (s *system) admit(w *writer, owner v1beta1.ConfigEntry, peer *object, c *Cluster) *contributor {
	asking := &contributor{object: peer, refusal: access.Withholds(owner, peer.Object, peer.Namespace)}
	errs := access.Permit(peer.World, peer.Object, peer.Namespace, peer.World.Cluster(c.Name), placement.StoredPaths)
	switch {
	case asking.refusal != "":
	case entry.Destination(peer.Object).Namespace != "" && placement.KeyOf(peer.Object, c.ConsulCluster) != w.item.Key:
		asking.refusal = "the owner's destination is in another Consul namespace"
	case len(errs) > 0:
		if asking.refusal = errs.ToAggregate().Error(); c.IsStandIn() {
			asking.doubt = "its namespace may be an admin of the ConsulCluster, which the files lack"
		}
	case owner != w.Object && !admitsByName(w.Object, peer):
		asking.doubt = fmt.Sprintf("it counts only if the owner's shareWith selects the labels of Namespace %s, which the files lack", peer.Namespace.Name)
	}
	if own := w.declared(placement.ScopeOf(w.Object, c.ConsulCluster)); asking.refusal == "" && c.careful[own.Key] {
		// One that Consul cannot take holds up no other.
		alone := plan.Merge(own.With(peer.Object.GetBody()), nil, nil).Entry
		if verdict := graph.Check(c.Entries, own.Key, alone); len(verdict.Needs) > 0 {
			asking.refusal, asking.doubt = verdict.String(), "entries that the files lack may meet its need"
		}
	}
	return asking
}

// admitsByName reports whether an owner takes a contribution whatever labels its namespace has beside its name.
func admitsByName(owner v1beta1.ConfigEntry, peer *object) bool {
	share := entry.SharesWith(owner)
	if selectsByName(share.NamespaceSelector, peer.Namespace) {
		return true
	}
	grants := slices.DeleteFunc(slices.Clone(share.Grants), func(grant v1beta1.Grant) bool {
		return !selectsByName(grant.NamespaceSelector, peer.Namespace)
	})
	return !slices.ContainsFunc(sharing.Parts(peer.Object.GetBody()), func(part sharing.Part) bool {
		return !slices.ContainsFunc(grants, func(grant v1beta1.Grant) bool { return sharing.Admits(grant, part) })
	})
}

// hearFromOwner says how a contribution stands once its owner has had its turn, and records what is in force.
func (s *system) hearFromOwner(o *object, c *Cluster) {
	item := record.Declared(o.Object, c.ConsulCluster)
	ref := o.source.OwnerRef()
	owner := s.byRef[ref]
	key, doubt := item.Key, ""
	if owner != nil && !owner.gone {
		key = placement.KeyOf(owner.Object, c.ConsulCluster)
	}
	waiting := func(format string, args ...any) plan.Outcome {
		return plan.Because(v1beta1.ReasonWaitingForDependency, format, args...)
	}
	var asking *contributor
	if w := c.writers[key]; w != nil && w.object == owner {
		asking = w.byObject[o]
	}
	outcome := plan.Synced
	switch {
	case owner == nil || owner.gone || owner.deleting():
		outcome, doubt = waiting("its owner %s/%s is not in the files", ref.Namespace, ref.Name), "the owner may be elsewhere"
	case !slices.Contains(owner.selected, c):
		outcome = waiting("the owner needs to target this cluster")
	case owner.outcomes[c].Reason == v1beta1.ReasonSuspended:
		// The owner's own change, if there is one, is what is held back.
		s.report(o, c, waiting("its owner is suspended"))
		return
	case !owner.outcomes[c].OK():
		outcome = waiting("its owner is %s", owner.outcomes[c].Reason)
	case asking == nil:
		outcome = waiting("%s", cmp.Or(access.Withholds(lenientOwner(owner.Object), o.Object, o.Namespace), "its owner does not have the entry"))
	case asking.refusal != "":
		outcome, doubt = waiting("%s", asking.refusal), asking.doubt
	case !s.guessing && o.Object.GetOptions().Suspend:
		outcome = plan.Because(v1beta1.ReasonSuspended, "spec.suspend is set")
	default:
		if doubt = asking.doubt; len(asking.taken) > 0 {
			outcome = plan.Clash(asking.taken)
		}
		item.Current, item.ConsulID = true, store
		s.record(o, item)
	}
	s.report(o, c, outcome)

	note := Note{Doubt: doubt != "", Parts: partNames(o), Text: describe(o.source) + ": " + doubt}
	if e := o.declared(placement.ScopeOf(o.Object, c.ConsulCluster)); !outcome.OK() && (outcome.Reason != v1beta1.ReasonSuspended || o.edited && !inForce(e, c.Entries.Get(key))) {
		held := stepOf(o.source, plan.Step{Key: key, Entry: e}, nil)
		held.Action, held.Held = preview.Contribute, outcome
		c.held, note.Text = append(c.held, held), heldBack(o, outcome)
	} else if doubt == "" {
		return
	}
	c.notes[key] = append(c.notes[key], note)
}

// inForce reports whether stored has each part of a contribution as it is.
func inForce(contribution, stored *entry.Entry) bool {
	held := sharing.ByKey(stored)
	return !slices.ContainsFunc(sharing.PartsOf(contribution), func(part sharing.Part) bool { return !held[part.Key()].Same(part) })
}

func partNames(o *object) (names []string) {
	for _, part := range sharing.Parts(o.Object.GetBody()) {
		names = append(names, part.Name)
	}
	return names
}
