package claim_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
)

const (
	deleted  = `deletionTimestamp: "2026-01-01T00:00:00Z"`
	hasWeb   = "status: {observedGeneration: 1, clusters: [{name: default, ready: true, reason: Synced, owns: {name: web, store: c1}}]}"
	renaming = "status: {clusters: [{name: default, ready: true, reason: Synced, owns: {name: shop, store: c1}}], " +
		"record: [{cluster: default, name: web, store: c1}]}"
	withACLs = "allowedNamespaces: {}, acl: {namespaces: {}}"
)

func defaults(metadata, spec, status string) v1beta1.ConfigEntry {
	return object(kinds.ServiceDefaults, fmt.Sprintf("metadata: {%s}\nspec: {%s}\n%s", metadata, spec, status))
}

func intentions(metadata, options, sources, status string) v1beta1.ConfigEntry {
	const text = "metadata: {%s}\nspec: {%s entry: {destination: {name: web}, sources: [%s]}}\n%s"
	return object(kinds.ServiceIntentions, fmt.Sprintf(text, metadata, options, sources, status))
}

// summary words all that a decision says of the default cluster.
func summary(d *claim.Decision) string {
	on := d.On("default")
	var words []string
	say := func(format string, args ...string) {
		for _, arg := range args {
			format = strings.Replace(format, "%s", arg, 1)
		}
		words = append(words, format)
	}
	if !on.Outcome.OK() {
		say(string(on.Outcome.Reason))
	}
	if on.Claim.Entry != nil {
		say("writes %s", on.Claim.Key.Name)
	}
	if on.Claim.Postponed.Reason != "" {
		say("later")
	}
	for _, rival := range on.Claim.Rivals {
		say("against %s", rival.Owner.Name)
	}
	for _, from := range on.Claim.Predecessors {
		say("after %s", from.Name)
	}
	for _, contribution := range on.Claim.Contributions {
		say("with %s%s", contribution.From.Name, strings.Repeat(" frozen", min(1, len(contribution.Kept))))
	}
	for _, revocation := range on.Claim.Revocations {
		say("revokes %s", strings.Join(revocation.Unshared, " "))
	}
	for _, leftover := range on.Claim.Leftovers {
		verb := "deletes"
		if leftover.Transfer {
			verb = "transfers"
		} else if leftover.Unmark {
			verb = "unmarks"
		}
		say("%s %s", verb, leftover.Key.Name)
	}
	for _, kept := range on.Kept {
		say("keeps %s as %s", kept.Item.Key.Name, string(kept.Why.Reason))
	}
	for _, release := range d.Releases {
		say("releases %s", release.Item.Key.Name)
	}
	for _, item := range d.Record.On("default") {
		say("records %s", item.Key.Name)
	}
	return strings.Join(words, ", ")
}

func TestDecide(t *testing.T) {
	down := plan.Because(v1beta1.ReasonClusterUnavailable, "down")
	taken := plan.Because(v1beta1.ReasonConflict, "taken")
	token := func(status string) v1beta1.ConfigEntry {
		return object(kinds.ACLToken, "metadata: {name: web}\nspec: {entry: {}}\n"+status)
	}
	const (
		shares      = "shareWith: {namespaceSelector: {}},"
		denyAll     = `{name: "*", action: deny}`
		contributed = "status: {record: [{cluster: default, name: web, store: c1, sources: [api]}]}"
	)
	contributor := func(options, status string) []v1beta1.ConfigEntry {
		options += "contributeTo: {namespace: team, name: owner},"
		return []v1beta1.ConfigEntry{intentions("name: guest, namespace: other", options, "{name: api, action: allow}", status)}
	}

	for name, c := range map[string]struct {
		scene
		want string
	}{
		"a new object":        {scene{subject: defaults("name: web", "entry: {}", "")}, "writes web, records web"},
		"for another cluster": {scene{subject: defaults("name: web", "target: {cluster: spare}, entry: {}", "")}, ""},
		"suspended":           {scene{subject: defaults("name: web", "suspend: true, entry: {}", hasWeb)}, "Suspended, records web"},
		"invalid":             {scene{subject: defaults("name: web", "entry: {protocol: htpp}", hasWeb)}, "Rejected, records web"},
		"without an entry":    {scene{subject: defaults("name: web", "", hasWeb)}, "Rejected, records web"},
		"from a namespace that is shut out": {
			scene{subject: defaults("name: web", "entry: {}", ""), cluster: "allowedNamespaces: {matchLabels: {a: b}}"}, "Rejected",
		},
		"new, while Consul is down":     {scene{subject: defaults("name: web", "entry: {}", ""), obstacle: down}, "ClusterUnavailable"},
		"written, while Consul is down": {scene{subject: defaults("name: web", "entry: {}", hasWeb), obstacle: down}, "writes web, records web"},

		"a token where ACLs are off":        {scene{subject: token("")}, "Rejected"},
		"a token":                           {scene{subject: token(""), cluster: withACLs}, "writes web, records web"},
		"a new token that nobody would get": {scene{subject: token(""), cluster: withACLs, secret: taken}, "Conflict"},
		"a token that loses its Secret":     {scene{subject: token(hasWeb), cluster: withACLs, secret: taken}, "Conflict, writes web, records web"},

		"a rename begins": {
			scene{subject: defaults("name: web", "name: shop, entry: {}", hasWeb)},
			"writes shop, keeps web as WaitingForDependency, records web, records shop",
		},
		"a rename ends": {
			scene{subject: defaults("name: web", "name: shop, entry: {}", renaming)},
			"writes shop, deletes web, records shop, records web",
		},
		"a rename that the guard holds": {
			scene{subject: defaults("name: web", "name: shop, entry: {}", renaming), held: v1beta1.HoldRunningServices},
			"writes shop, keeps web as RemovalHeld, records shop, records web",
		},
		"an orphan's rename": {
			scene{subject: defaults("name: web", "name: shop, deletionPolicy: Orphan, entry: {}", renaming)},
			"writes shop, unmarks web, records shop, records web",
		},
		"a mistyped target": {
			scene{subject: defaults("name: web", "target: {cluster: typo}, entry: {}", hasWeb)}, "keeps web as ClusterUnavailable, records web",
		},
		"a gateway that gains a deployment's name": {
			scene{subject: object(kinds.TerminatingGateway, "metadata: {name: web}\nspec: {entry: {deployment: {gatewayName: exit}}}\n"+hasWeb)},
			"writes web, records web",
		},
		"a deletion":           {scene{subject: defaults("name: web, "+deleted, "entry: {}", hasWeb)}, "deletes web, records web"},
		"an orphan's deletion": {scene{subject: defaults("name: web, "+deleted, "deletionPolicy: Orphan, entry: {}", hasWeb)}, "releases web"},

		"a rival": {
			scene{subject: defaults("name: new", "name: web, entry: {}", ""), others: []v1beta1.ConfigEntry{defaults("name: web", "entry: {}", hasWeb)}},
			"writes web, against web, records web",
		},
		"a successor": {
			scene{subject: defaults("name: new", "name: web, entry: {}", ""), others: []v1beta1.ConfigEntry{defaults("name: web, "+deleted, "entry: {}", hasWeb)}},
			"writes web, after web, records web",
		},
		"a predecessor": {
			scene{subject: defaults("name: web, "+deleted, "entry: {}", hasWeb), others: []v1beta1.ConfigEntry{defaults("name: new", "name: web, entry: {}", "")}},
			"transfers web, records web",
		},

		"an owner": {
			scene{subject: intentions("name: owner", shares, denyAll, ""), others: contributor("", "")}, "writes web, with guest, records web",
		},
		"an owner whose contributor is suspended": {
			scene{subject: intentions("name: owner", shares, denyAll, ""), others: contributor("suspend: true,", contributed)},
			"writes web, with guest frozen, records web",
		},
		"an owner whose CRD is going": {
			scene{subject: intentions("name: owner", shares, denyAll, hasWeb), crdGoing: true}, "Suspended, records web",
		},
		"a suspended owner that stops sharing": {
			scene{subject: intentions("name: owner", "suspend: true,", denyAll, hasWeb), others: contributor("", contributed)},
			"Suspended, revokes api, records web",
		},
		"a contributor": {scene{subject: contributor("", "")[0]}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(summary(c.decide(g))).To(Equal(c.want))
		})
	}
}

// staged returns an Application with one policy, whose stored status has it in a phase, and the objects that it calls for.
func staged(phase v1beta1.Phase, entries ...string) (*v1beta1.Application, []v1beta1.ConfigEntry) {
	text := "{metadata: {name: app, namespace: team}, spec: {syncPolicies: [{name: all, entries: [" + strings.Join(entries, ", ") + "]}]}}"
	app := parse(text, &v1beta1.Application{})
	stage := rollout.Desire(app).Stages[0]
	app.Status.SyncPolicies = []v1beta1.PolicyStatus{{Name: "all", Step: stage.Step, Phase: phase}}
	var objects []v1beta1.ConfigEntry
	for _, embedded := range stage.Entries {
		objects = append(objects, embedded.Object)
	}
	return app, objects
}

func TestIntentionsWaitForTheRestOfTheirStage(t *testing.T) {
	embedded := func(destination, action string) string {
		return fmt.Sprintf("{kind: ServiceIntentions, name: %q, entry: {sources: [{name: api, action: %s}]}}", destination, action)
	}
	_, old := staged(v1beta1.PhasePassed, embedded("*", "deny"), embedded("web", "allow"))
	writing, next := staged(v1beta1.PhaseWriting, embedded("*", "allow"), embedded("web", "deny"))
	pending, _ := staged(v1beta1.PhasePending, embedded("*", "allow"), embedded("web", "deny"))

	for name, c := range map[string]struct {
		app              *v1beta1.Application
		subject, sibling v1beta1.ConfigEntry
		waits            bool
	}{
		"the wildcard is first":          {writing, next[0], old[1], true},
		"the destination is first":       {writing, next[1], old[0], true},
		"both have their new spec":       {writing, next[0], next[1], false},
		"its own spec is the old one":    {writing, old[0], old[1], false},
		"the stage has not had its turn": {pending, next[1], old[0], false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := scene{app: c.app, subject: c.subject.DeepCopyObject().(v1beta1.ConfigEntry), others: []v1beta1.ConfigEntry{c.sibling}}
			on := s.decide(g).On("default")
			g.Expect(on.Claim.Entry).NotTo(BeNil(), "others are planned around it")
			waits := on.Claim.Postponed.Reason != ""
			g.Expect(waits).To(Equal(c.waits))
		})
	}
}

func TestARenameInAnApplicationReplacesOnlyWhatThatHasDropped(t *testing.T) {
	g := NewWithT(t)
	token := func(name string) string { return "{kind: ACLToken, name: " + name + ", entry: {}}" }
	_, old := staged(v1beta1.PhasePassed, token("before"), token("stays"))
	app, next := staged(v1beta1.PhaseWriting, token("after"), token("stays"))

	s := scene{app: app, subject: next[0], others: old, cluster: withACLs}
	g.Expect(s.decide(g).On("default").Claim.Replaced).To(ConsistOf(entry.Owner{Installation: "here", Namespace: "team", Name: old[0].GetName()}))
	s = scene{app: app, subject: old[0], others: next, cluster: withACLs}
	g.Expect(s.decide(g).On("default").Claim.Replaced).To(BeEmpty(), "the dropped one must not take anything back")
}

func TestARemovalFollowsOnlyFromFactsThatLeadToIt(t *testing.T) {
	g := NewWithT(t)
	s := scene{subject: defaults("name: web, "+deleted, "entry: {}", hasWeb)}
	decision := s.decide(g)
	decided := decision.On("default").Removals[0]
	g.Expect(decided.FollowsFrom(decision.Facts)).To(BeTrue())

	orphaned := decision.Facts
	orphaned.Object = defaults("name: web, "+deleted, "deletionPolicy: Orphan, entry: {}", hasWeb)
	g.Expect(decided.FollowsFrom(orphaned)).To(BeFalse())

	moved, edited := decision.Facts, decided.Cluster.DeepCopy()
	edited.Generation++
	moved.World = moved.World.WithCluster(edited)
	g.Expect(decided.FollowsFrom(moved)).To(BeFalse())
}
