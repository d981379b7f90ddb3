package lifecycle_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// The ways to run diff.
const (
	baseDiff       = "diff --base"
	kubernetesDiff = "live diff with Kubernetes"
	marksDiff      = "live diff without Kubernetes"
)

// forecast is what one run of diff said.
type forecast struct {
	way string
	// members are the clusters that it is about.
	members []*member
	code    int
	stderr  string
	Changes []change
	// evident is set if the files alone show that the step is Unsupported.
	evident bool
}

type change struct{ Cluster, Entry, Action, HeldReason string }

func (f forecast) String() string {
	return fmt.Sprintf("exit code %d, %v %s", f.code, f.Changes, strings.TrimSpace(f.stderr))
}

// forecasts runs diff in each way that can tell of a step.
func (w *walk) forecasts(s step) []forecast {
	if conformance {
		return nil
	}
	base := w.writeFile("base.json", slices.Concat(w.fixtureManifests(), w.manifests(w.state)))
	whole := w.writeFile("whole.json", slices.Concat(w.fixtureManifests(), w.manifests(s.to)))
	all := []forecast{w.diff(baseDiff, w.lane.members, nil, "--base", base, "-f", whole)}
	// Live diff stands for kubectl apply, which deletes no object.
	if len(w.deleted(s.to)) > 0 {
		return all
	}
	next := w.writeFile("next.json", w.manifests(s.to))
	for _, m := range w.membersToAsk(s) {
		env := []string{"CONSUL_HTTP_ADDR=" + m.Address, "CONSUL_HTTP_TOKEN=" + m.Token}
		args := []string{"-f", next, "--target", m.name}
		all = append(all, w.diff(marksDiff, []*member{m}, env, args...))
		all = append(all, w.diff(kubernetesDiff, []*member{m}, append(env, "KUBECONFIG="+kube.Kubeconfig), args...))
	}
	evident := slices.ContainsFunc(all[0].Changes, func(c change) bool { return c.HeldReason == string(v1beta1.ReasonUnsupported) })
	for i := range all {
		all[i].evident = evident
	}
	return all
}

// membersToAsk returns the clusters to run live diff on. Where a step is the same on each, they take turns.
func (w *walk) membersToAsk(s step) []*member {
	if w.state.members != nil && !slices.Equal(w.state.members, s.to.members) {
		return w.lane.members
	}
	return []*member{s.to.members[len(w.results)%len(s.to.members)]}
}

func (w *walk) writeFile(name string, objects []tree) string {
	path := filepath.Join(w.folder, name)
	items := slices.Concat(w.lane.manifests, objects)
	Expect(os.WriteFile(path, []byte(asJSON(tree{"apiVersion": "v1", "kind": "List", "items": items})), 0o600)).To(Succeed())
	return path
}

// diff runs the real program with only these variables.
func (w *walk) diff(way string, members []*member, env []string, args ...string) forecast {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, Must(testbed.CLI()), append([]string{"diff", "-o", "json"}, args...)...)
	// A run is so short that collecting garbage would take a good part of it.
	cmd.Env = append([]string{"HOME=" + w.folder, "GOGC=off"}, env...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()
	Expect(cmd.ProcessState).NotTo(BeNil(), "%v", err)
	f := forecast{way: way, members: members, code: cmd.ProcessState.ExitCode(), stderr: stderr.String()}
	if f.code == 0 || f.code == 1 {
		Expect(json.Unmarshal(stdout.Bytes(), &f)).To(Succeed())
	}
	return f
}

// on returns what the forecast says of one cluster: the net action on each entry, and the reasons for holding changes back.
func (f forecast) on(m *member) (actions map[string]string, held []v1beta1.Reason) {
	actions = map[string]string{}
	for _, c := range f.Changes {
		switch {
		case f.way == baseDiff && c.Cluster != m.name:
		case c.HeldReason != "":
			held = append(held, v1beta1.Reason(c.HeldReason))
		case c.Action != "forget" && c.Action != "resume" && c.Action != "keep":
			actions[c.Entry] = netAction(actions[c.Entry], c.Action)
		}
	}
	return actions, held
}

// netAction returns what two steps on one entry add up to. The first may be empty.
func netAction(first, second string) string {
	switch {
	case first == "create" && second == "delete":
		return ""
	case first == "delete" && second == "create":
		return "update"
	case second == "create", second == "delete", second == "rotate":
		return second
	case first == "create", first == "rotate":
		return first
	}
	return "update"
}

// actionsBetween returns what the operator did to each entry of a server.
func actionsBetween(before, after holdings) map[string]string {
	actions := map[string]string{}
	for _, key := range differingKeys(before, after) {
		switch {
		case strings.HasPrefix(key, nodePrefix):
		case before[key] == nil:
			actions[key] = "create"
		case after[key] == nil:
			actions[key] = "delete"
		case before[key]["AccessorID"] != after[key]["AccessorID"]:
			actions[key] = "rotate"
		default:
			actions[key] = "update"
		}
	}
	return actions
}

// checkForecasts is the second test: each run of diff foretold what the operator then did.
func (w *walk) checkForecasts(s step, all []forecast, before, after observation) faults {
	var found faults
	for _, f := range all {
		for _, fault := range w.checkForecast(s, f, before, after) {
			found.add("%s: %s. It gave %s. The operator says %v", f.way, fault, f, after.Messages)
		}
	}
	return found
}

func (w *walk) checkForecast(s step, f forecast, before, after observation) faults {
	var found faults
	if f.code != 0 && f.code != 1 {
		// Without Kubernetes, diff may refuse a shared entry, and a cluster for which the files have nothing.
		mayRefuse := f.way == marksDiff && (isShared(s.to.subject) || !slices.Contains(s.to.members, f.members[0]))
		if f.code != 2 || !mayRefuse {
			found.add("it could not run")
		}
		return found
	}
	if f.code == 0 && len(f.Changes) > 0 {
		found.add("it exits 0 with changes")
	}
	for _, m := range f.members {
		for _, fault := range w.compareForecast(s, f, m, before, after) {
			found.add("on %s %s", m.name, fault)
		}
	}
	return found
}

func (w *walk) compareForecast(s step, f forecast, m *member, before, after observation) faults {
	var found faults
	done := actionsBetween(before.Consul[m.name], after.Consul[m.name])
	if f.way == marksDiff && strings.Contains(s.name, "change entry.secret") {
		// Only the object's record tells which Secret a token was made for.
		return nil
	}
	if f.code == 0 && len(done) > 0 {
		found.add("it exits 0, and the operator did %v", done)
		return found
	}
	unsupported := after.heldFor(v1beta1.ReasonUnsupported)
	if f.way == baseDiff && !w.baseInForce(before) {
		return nil
	}
	// Diff cannot know that a removal on one cluster will wait for another that lacks the kind.
	if unsupported && !slices.Contains(s.to.members, m) {
		return nil
	}
	foretold, held := f.on(m)
	w.allowImpliedUnlink(foretold, done)
	// Files show nothing of a server. A live server shows that it lacks a kind, but only a write shows that it lacks a field.
	blind := unsupported && !f.evident && (f.way == baseDiff || !lackingKinds[w.seed.kind()])
	for _, subject := range []*declaration{w.state.subject, s.to.subject} {
		if subject != nil && blind {
			forget(foretold, done, *subject)
		}
	}
	if asJSON(foretold) != asJSON(done) {
		found.add("it foretold %v, and the operator did %v", foretold, done)
	}
	if blind && f.way == baseDiff && !slices.Contains(after.Held[m.name], v1beta1.ReasonWaitingForDependency) {
		// To the files, an entry of a kind that the server lacks is one that has yet to be declared.
		held = slices.DeleteFunc(held, func(reason v1beta1.Reason) bool { return reason == v1beta1.ReasonWaitingForDependency })
	}
	return append(found, compareHeld(held, m, before, after, blind)...)
}

// compareHeld compares the reasons for which diff holds changes back with the operator's. blind is set if diff cannot
// know that the step is Unsupported.
func compareHeld(held []v1beta1.Reason, m *member, before, after observation, blind bool) faults {
	var found faults
	for _, reason := range held {
		// A status has one reason for each cluster, so it does not show that an old entry waits for a new one that is held back.
		hidden := reason == v1beta1.ReasonWaitingForDependency && len(held) > 1 && !after.ready()
		if !slices.Contains(after.Held[m.name], reason) && !hidden {
			found.add("it foretold %s, which did not happen", reason)
		}
	}
	for _, reason := range after.Held[m.name] {
		switch {
		case slices.Contains(held, reason):
		case blind && reason == v1beta1.ReasonUnsupported:
		case reason == v1beta1.ReasonSuspended && before.ready():
			// The step only suspends the object, so there is no change to hold back.
		default:
			found.add("it did not foretell %s", reason)
		}
	}
	return found
}

// baseInForce reports whether Consul is as the manifests alone would make it, which diff --base assumes. It may not be
// while a change is held back, and it is not where a gateway has kept its name against its deployment.gatewayName.
func (w *walk) baseInForce(before observation) bool {
	if w.state.subject != nil && !w.inApplication && text(w.state.subject.Spec, "entry.deployment.gatewayName") != "" {
		return false
	}
	return before.ready() || before.Reason == v1beta1.ReasonSuspended
}

// allowImpliedUnlink lets diff be silent about a role that only loses a deleted policy, since Consul does that itself.
func (w *walk) allowImpliedUnlink(foretold, done map[string]string) {
	if w.state.subject == nil {
		return
	}
	role := "acl-role/" + text(w.state.subject.Spec, "aclRole")
	replaced := slices.ContainsFunc(sortedKeys(done), func(key string) bool {
		return strings.HasPrefix(key, "acl-policy/") && done[key] == "create"
	})
	if done["acl-policy/"+gatewayPolicy(*w.state.subject)] == "delete" && !replaced && foretold[role] == "" {
		delete(done, role)
	}
}

// forget takes an entry out of a comparison, where the operator did nothing to it.
func forget(foretold, done map[string]string, d declaration) {
	for _, key := range []string{d.key(), "acl-policy/" + gatewayPolicy(d)} {
		if done[key] == "" {
			delete(foretold, key)
		}
	}
}

// isShared reports whether live diff needs Kubernetes for a declaration, and so has to refuse to run without it.
func isShared(d *declaration) bool {
	return d != nil && (d.Spec["shareWith"] != nil || d.Spec["contributeTo"] != nil)
}

// checkRefusal is checkForecasts for a step that admission refused. Diff must refuse it too, or hold it back.
func checkRefusal(all []forecast, refusal error) faults {
	var found faults
	for _, f := range all {
		warns := slices.ContainsFunc(f.Changes, func(c change) bool { return c.HeldReason != "" })
		if f.code != 2 && !warns {
			found.add("%s gave %s, and admission refused the change: %v", f.way, f, refusal)
		}
	}
	return found
}
