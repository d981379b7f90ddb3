package lifecycle_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	. "lictor.dev/lictor/test/suite"
)

// faults says, in sentences, what is wrong after a step.
type faults []string

func (f *faults) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

// checkDeclared is the first test: either Consul and the Secret hold what is declared, or the object is not Ready.
func (w *walk) checkDeclared(s step, before, after observation) faults {
	var found faults
	if !after.ready() {
		why := fmt.Sprint(after.Reason, " ", after.Messages)
		switch {
		case after.Reason == reasonPending:
			found.add("the operator has not finished: %s", why)
		case w.readyAlone[s.name]:
			found.add("the step ends Ready standalone, but here %s", why)
		case s.to.subject == nil:
			found.add("the entry is no longer declared, and yet %s", why)
		}
		return found
	}
	if s.to.subject != nil && (lackingKinds[w.seed.kind()] || w.withoutACL) {
		found.add("it is Ready, though the cluster cannot take the kind")
	}
	for _, m := range w.lane.members {
		for _, fault := range w.compareMember(m, s.to, after) {
			found.add("it is Ready, but on %s %s", m.name, fault)
		}
	}
	if s.to.subject != nil && !slices.ContainsFunc(after.Specs, func(spec tree) bool { return hasAllOf(spec, *s.to.subject) }) {
		found.add("it is Ready, but no object has the declared spec: %s", asJSON(after.Specs))
	}
	// Config entries are compared in Lictor's own canonical form. This finds a field that the form has lost.
	unchanged := asJSON(before.Consul) == asJSON(after.Consul) && asJSON(before.Secrets) == asJSON(after.Secrets)
	if s.mustShow && before.ready() && unchanged {
		found.add("it is Ready, but neither Consul nor a Secret has changed")
	}
	if s.to.subject == nil && w.state.subject != nil {
		found = append(found, w.compareDroppedSecret(after)...)
	}
	return found
}

// hasAllOf reports whether an object's spec has each value of a declaration.
func hasAllOf(spec tree, d declaration) bool {
	var typed tree
	Expect(convert(Must(d.object()), &typed)).To(Succeed())
	for key, value := range typed["spec"].(tree) {
		if asJSON(spec[key]) != asJSON(value) {
			return false
		}
	}
	return true
}

// compareMember compares all that a server holds with what a state declares for it.
func (w *walk) compareMember(m *member, s state, o observation) faults {
	var found faults
	held := o.Consul[m.name]
	expected := map[string]bool{}
	var declarations []declaration
	if slices.Contains(s.members, m) {
		declarations = s.declarations()
	}
	for _, d := range declarations {
		expected[d.key()] = true
		if held[d.key()] == nil {
			found.add("%s is missing", d.key())
			continue
		}
		found = append(found, compareEntry(d, held[d.key()])...)
		found = append(found, w.compareSecret(d, m, o)...)
		if d.kind() == kinds.Registration {
			expected[nodePrefix+text(d.Spec, "entry.node")] = true
		}
		if gatewayPolicy(d) != "" {
			expected["acl-policy/"+gatewayPolicy(d)] = true
			expected["acl-role/"+text(d.Spec, "aclRole")] = true
			found = append(found, compareGatewayRights(d, held)...)
		}
	}
	for _, key := range differingKeys(m.baseline, held) {
		if !expected[key] {
			found.add("%s, which nothing declares, is %s", key, asJSON(held[key]))
		}
	}
	return found
}

func differingKeys(a, b holdings) []string {
	keys := slices.Concat(sortedKeys(a), sortedKeys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return asJSON(a[key]) == asJSON(b[key]) })
}

func compareEntry(d declaration, stored tree) faults {
	var found faults
	switch d.kind().API {
	case kinds.ConfigAPI:
		for _, difference := range entry.Diff(Must(entry.Decode([]byte(asJSON(stored)))), d.canonical()) {
			found.add("%s: %s", d.key(), difference)
		}
	case kinds.PeeringAPI:
		// A peering has no settings in Consul. Its token has them.
	default:
		body := d.kind().NewBody()
		Expect(convert(asBody(d, stored), body)).To(Succeed())
		have := scalarsOf(body)
		want := scalarsOf(d.Spec["entry"])
		for _, check := range []string{"entry.check", "entry.checks[0]"} {
			if path := check + ".type"; want[path] == nil && want[check+".definition."+fmt.Sprint(have[path]["value"])] != nil {
				// Where no type is declared, Consul names it after what the definition has.
				delete(have, path)
			}
		}
		for _, path := range differingKeys(have, want) {
			if isStored(d.kind(), path) {
				found.add("%s: %s is %v in Consul but %v here", d.key(), path, have[path]["value"], want[path]["value"])
			}
		}
	}
	return found
}

func isStored(kind *kinds.Kind, path string) bool {
	return lookUpPath(notStored, kind, path)+lookUpPath(withoutEffect, kind, path) == ""
}

// scalarsOf returns each value in a body that says something, by path, with one spelling for each duration.
func scalarsOf(body any) holdings {
	var plain tree
	Expect(convert(body, &plain)).To(Succeed())
	scalars := holdings{}
	for _, node := range (examples.Example{Entry: tree{"entry": plain}}).Nodes() {
		value := node.Value
		duration, err := time.ParseDuration(fmt.Sprint(value))
		if err == nil {
			value = duration.String()
		}
		if len(node.Alternatives()) > 0 && !saysNothing(value) {
			scalars[node.Path] = tree{"value": value}
		}
	}
	return scalars
}

func compareGatewayRights(d declaration, held holdings) faults {
	var found faults
	policy := gatewayPolicy(d)
	rules := text(held["acl-policy/"+policy], "Rules")
	services := list(d.Spec, "entry.services")
	for _, service := range services {
		if !strings.Contains(rules, fmt.Sprintf("service %q", text(service, "name"))) || strings.Count(rules, "service ") != len(services) {
			found.add("the policy %s does not fit the gateway's services: %q", policy, rules)
		}
	}
	links := list(held["acl-role/"+text(d.Spec, "aclRole")], "Policies")
	if len(links) != 1 || text(links[0], "Name") != policy {
		found.add("the gateway's role has the policies %s", asJSON(links))
	}
	return found
}

// peeringToken is what the test reads of one.
type peeringToken struct {
	PeerID                string
	ManualServerAddresses []any
}

func (w *walk) compareSecret(d declaration, m *member, o observation) faults {
	var found faults
	name, key := w.secretOf(d, m)
	if name == "" {
		return nil
	}
	value := o.Secrets[name][key]
	stored := o.Consul[m.name][d.key()]
	if d.kind() == kinds.ACLToken {
		if value == "" || value != text(stored, "SecretID") {
			found.add("key %s of Secret %s does not hold the newest token", key, name)
		}
		if markOf(stored).Rotation != text(d.Spec, "entry.rotation.id") {
			found.add("the newest token was made for rotation.id %q", markOf(stored).Rotation)
		}
		return found
	}
	var token peeringToken
	data, _ := base64.StdEncoding.DecodeString(value)
	err := json.Unmarshal(data, &token)
	acceptorID := text(stored, "ID")
	if d.kind() == kinds.PeeringDialer {
		acceptorID = text(stored, "PeerID")
	}
	if err != nil || token.PeerID != acceptorID {
		found.add("key %s of Secret %s does not hold a token of this peering", key, name)
	}
	if !slices.Equal(token.ManualServerAddresses, list(d.Spec, "entry.serverExternalAddresses")) {
		found.add("the peering token has the addresses %v", token.ManualServerAddresses)
	}
	return found
}

// compareDroppedSecret checks that a deleted token or acceptor has left its Secret. A dialer's Secret is the user's.
func (w *walk) compareDroppedSecret(o observation) faults {
	var found faults
	for _, m := range w.state.members {
		name, key := w.secretOf(*w.state.subject, m)
		if w.seed.kind() != kinds.PeeringDialer && o.Secrets[name][key] != "" {
			found.add("key %s of Secret %s is left", key, name)
		}
	}
	return found
}
