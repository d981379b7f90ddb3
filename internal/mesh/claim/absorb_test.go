package claim_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func keyOf(name string) entry.Key { return entry.NewKey(kinds.ServiceDefaults, "", name) }

func wrote(name string) plan.Result {
	return plan.Result{Outcome: plan.Synced, Tried: true, Recorded: record.Item{Key: keyOf(name), ConsulID: "c1", Current: true}}
}

func TestAbsorb(t *testing.T) {
	cleared := func(result plan.Result) plan.Result {
		result.Cleared = []entry.Key{keyOf("web")}
		return result
	}
	refused := func(reason v1beta1.Reason) plan.Result {
		return plan.Result{Outcome: plan.Because(reason, "no"), Tried: true}
	}
	holder := defaults("name: web", "entry: {}", hasWeb)
	beside := func(subject v1beta1.ConfigEntry) scene {
		return scene{subject: subject, others: []v1beta1.ConfigEntry{holder}, results: map[entry.Ref]plan.Result{entry.RefOf(holder): {Outcome: plan.Synced}}}
	}

	for name, c := range map[string]struct {
		scene
		result   plan.Result
		reason   v1beta1.Reason
		owns     string
		recorded []string
		finished bool
	}{
		"a write":                   {scene{subject: defaults("name: web", "entry: {}", "")}, wrote("web"), v1beta1.ReasonSynced, "web", nil, false},
		"no answer yet":             {scene{subject: defaults("name: web", "entry: {}", "")}, plan.Result{}, v1beta1.ReasonClusterUnavailable, "", []string{"web"}, false},
		"no answer since a restart": {scene{subject: defaults("name: web", "entry: {}", hasWeb)}, plan.Result{}, v1beta1.ReasonSynced, "web", nil, false},
		"another has taken it": {
			scene{subject: defaults("name: web", "entry: {}", hasWeb)}, refused(v1beta1.ReasonNotOwned), v1beta1.ReasonNotOwned, "", []string{"web"}, false,
		},
		"the first half of a rename": {
			scene{subject: defaults("name: web", "name: shop, entry: {}", hasWeb)}, wrote("shop"), v1beta1.ReasonWaitingForDependency, "shop", []string{"web"}, false,
		},
		"the second half": {
			scene{subject: defaults("name: web", "name: shop, entry: {}", renaming)}, cleared(wrote("shop")), v1beta1.ReasonSynced, "shop", nil, false,
		},
		"a rival declares the same": {
			beside(defaults("name: new", "name: web, entry: {}", "")), refused(v1beta1.ReasonConflict), v1beta1.ReasonSynced, "", []string{"web"}, false,
		},
		"a rival declares something else": {
			beside(defaults("name: new", "name: web, entry: {protocol: http}", "")), refused(v1beta1.ReasonConflict), v1beta1.ReasonConflict, "", []string{"web"}, false,
		},
		"a deletion is blocked": {
			scene{subject: defaults("name: web, "+deleted, "entry: {}", hasWeb)}, refused(v1beta1.ReasonBlockedByDependent), v1beta1.ReasonBlockedByDependent, "", []string{"web"}, false,
		},
		"a deletion is done": {
			scene{subject: defaults("name: web, "+deleted, "entry: {}", hasWeb)}, cleared(plan.Result{Outcome: plan.Synced, Tried: true}), v1beta1.ReasonSynced, "", nil, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			decision := c.decide(g)
			status := absorb(decision, c.result)
			var owns string
			var recorded []string
			for _, row := range status.Clusters {
				owns += row.Owns.Name
			}
			for _, item := range status.Record {
				recorded = append(recorded, item.Name)
			}
			g.Expect(conditions.Ready(status.Observation).Reason).To(BeEquivalentTo(c.reason))
			g.Expect(owns).To(Equal(c.owns))
			g.Expect(recorded).To(Equal(c.recorded))
			g.Expect(decision.Finished()).To(Equal(c.finished))
			g.Expect(record.Of(kinds.ServiceDefaults, status)).To(ConsistOf(decision.Record), "the status keeps the whole record")
		})
	}
}

func TestAContributorHearsFromItsOwner(t *testing.T) {
	guest := func() v1beta1.ConfigEntry {
		return intentions("name: guest, namespace: other", "contributeTo: {namespace: team, name: owner},", "{name: api, action: allow}", "")
	}
	owner := func(options string) []v1beta1.ConfigEntry {
		return []v1beta1.ConfigEntry{intentions("name: owner", options, `{name: "*", action: deny}`, "")}
	}
	sharing := owner("shareWith: {namespaceSelector: {}},")
	ref, digest := entry.RefOf(sharing[0]), entry.Declared(guest(), entry.Scope{}).Digest
	result := func(whole plan.Outcome, part plan.Contributed) plan.Result {
		parts := map[entry.Owner]plan.Contributed{{Installation: "here", Namespace: "other", Name: "guest"}: part}
		return plan.Result{Outcome: whole, Tried: true, Recorded: wrote("web").Recorded, Contributions: parts}
	}

	for name, c := range map[string]struct {
		owner    []v1beta1.ConfigEntry
		result   plan.Result
		reason   v1beta1.Reason
		recorded bool
	}{
		"there is none":      {nil, plan.Result{}, v1beta1.ReasonWaitingForDependency, false},
		"it does not share":  {owner(""), plan.Result{}, v1beta1.ReasonWaitingForDependency, false},
		"it is under way":    {sharing, plan.Result{}, "", false},
		"it has an old spec": {sharing, result(plan.Synced, plan.Contributed{Outcome: plan.Synced}), "", false},
		"it is refused":      {sharing, result(plan.Because(v1beta1.ReasonNotOwned, "a value"), plan.Contributed{}), v1beta1.ReasonWaitingForDependency, false},
		"it has the part":    {sharing, result(plan.Synced, plan.Contributed{Outcome: plan.Synced, Digest: digest, Written: true}), v1beta1.ReasonSynced, true},
		"it has the part, and waits for its role": {
			sharing, result(plan.Because(v1beta1.ReasonWaitingForDependency, "a value"), plan.Contributed{Outcome: plan.Synced, Digest: digest, Written: true}),
			v1beta1.ReasonWaitingForDependency, true,
		},
		"it could not write the part": {
			sharing, result(plan.Because(v1beta1.ReasonRejected, "a value"), plan.Contributed{Outcome: plan.Synced, Digest: digest}), v1beta1.ReasonWaitingForDependency, false,
		},
		"the part is taken": {sharing, result(plan.Synced, plan.Contributed{Outcome: plan.Clash([]string{"api"}), Digest: digest, Written: true}), v1beta1.ReasonConflict, true},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := scene{subject: guest(), others: c.owner, results: map[entry.Ref]plan.Result{ref: c.result}}
			s.claims = map[entry.Ref]*plan.Claim{ref: {Entry: entry.Declared(sharing[0], entry.Scope{})}}
			decision := s.decide(g)
			absorb(decision, plan.Result{})
			g.Expect(decision.Rows).To(ConsistOf(And(HaveField("Reason", c.reason), HaveField("Message", Not(ContainSubstring("a value"))))))
			recorded := len(decision.Record) > 0
			g.Expect(recorded).To(Equal(c.recorded))
		})
	}
}

func TestAContributorWhoseNamespaceWasForcedAwayDoesNotStopItsOwner(t *testing.T) {
	g := NewWithT(t)
	guest := intentions("name: guest, namespace: other", "contributeTo: {namespace: team, name: owner},", "{name: api, action: allow}", "")
	owner := intentions("name: owner", "shareWith: {namespaceSelector: {matchLabels: {trusted: 'yes'}}},", `{name: "*", action: deny}`, "")
	s := scene{subject: owner, others: []v1beta1.ConfigEntry{guest}, gone: "other"}
	g.Expect(s.decide(g).On("default").Claim).To(And(HaveField("Entry", Not(BeNil())), HaveField("Contributions", BeEmpty())))
}

func TestAGatewaysRoleStaysInTheRecordUntilItsPolicyHasGone(t *testing.T) {
	g := NewWithT(t)
	const withACLs = "allowedNamespaces: {}, acl: {namespaces: {}}"
	gateway := object(kinds.TerminatingGateway, "{metadata: {name: egress}, spec: {aclRole: egress, entry: {}}}").(*v1beta1.TerminatingGateway)
	s := scene{subject: gateway, cluster: withACLs}
	decision := s.decide(g)
	g.Expect(decision.Record).To(ConsistOf(HaveField("ACLRole", "egress")), "before anything is written")
	g.Expect(record.Record{{Cluster: "default", Key: decision.Record[0].Key}}.Covers(decision.Record)).To(BeFalse())

	result := plan.Result{Outcome: plan.Synced, Tried: true, Recorded: record.Item{Key: decision.Record[0].Key, ConsulID: "c1", Current: true}}
	gateway.Status = *absorb(decision, result)
	gateway.Spec.ACLRole = ""
	for _, revoked := range []bool{false, true} {
		decision = s.decide(g)
		g.Expect(decision.On("default").Claim.NeedsACLs()).To(BeTrue())
		result.RightsRevoked = revoked
		gateway.Status = *absorb(decision, result)
	}
	g.Expect(s.decide(g).On("default").Claim.NeedsACLs()).To(BeFalse())
}
