package consul

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

func (n node) check(id string) *api.HealthCheck {
	if i := slices.IndexFunc(n.checks, func(check *api.HealthCheck) bool { return strings.EqualFold(check.CheckID, id) }); i >= 0 {
		return n.checks[i]
	}
	return nil
}

// declaredStatus returns the status with which the writer, or an object that it replaces, has declared a check.
func (n node) declaredStatus(id string, w Write) string {
	for _, service := range append([]*api.AgentService{n.own}, n.others...) {
		if marks := checkMarksOf(service); marks.declares(id) && (service == n.own || w.answersFor(service.Meta[ownerKey])) {
			return marks.of(id)
		}
	}
	return ""
}

// refusesCheck says why a check would overwrite someone else's, or put someone else's instance at risk. adopts is set where
// the writer takes the instance over, and with it the checks that count for it.
func (n node) refusesCheck(check *api.HealthCheck, w Write, adopts bool) error {
	running := n.check(check.CheckID)
	before := n.declaredStatus(check.CheckID, w)
	owner := entry.ParseOwner(w.mark())
	taken := refusal("node %s already has a check %s, which is not this instance's", n.Node.Node, check.CheckID)
	if running != nil && running.ServiceID != "" {
		renamed := slices.ContainsFunc(n.others, func(other *api.AgentService) bool {
			return other.ID == running.ServiceID && w.answersFor(other.Meta[ownerKey])
		})
		if !renamed && (n.own == nil || !strings.EqualFold(running.ServiceID, n.own.ID)) {
			return taken
		}
	}
	wasOnNode := running != nil && running.ServiceID == ""
	switch unchanged := wasOnNode && sameCheck(check, running) && (before == "" || before == check.Status); {
	case unchanged, check.ServiceID != "" && !wasOnNode:
		return nil
	case wasOnNode && before == "" && !adopts:
		return taken
	}
	restores := running == nil && before == check.Status
	if stranger := n.stranger(owner); stranger != nil && !restores {
		return refusal("the check %s of node %s also counts for someone else's instance, %s", check.CheckID, n.Node.Node, stranger.ID)
	}
	// Of several that declare a check, the first by ID decides. They would otherwise overwrite each other without end.
	id := w.Entry.Body.(*v1beta1.RegistrationEntry).Service.ID
	for _, other := range n.others {
		if wasOnNode && other.ID < id && checkMarksOf(other).declares(check.CheckID) && !w.answersFor(other.Meta[ownerKey]) {
			return refusal("instance %s declares the check %s of node %s differently", other.ID, check.CheckID, n.Node.Node)
		}
	}
	return nil
}

// stranger returns an instance on the node that is not from the owner's namespace, or nil.
func (n node) stranger(owner entry.Owner) *api.AgentService {
	if i := slices.IndexFunc(n.others, func(other *api.AgentService) bool { return isStranger(other, owner) }); i >= 0 {
		return n.others[i]
	}
	return nil
}

func isStranger(service *api.AgentService, to entry.Owner) bool {
	theirs := entry.ParseOwner(service.Meta[ownerKey])
	return theirs.Installation != to.Installation || theirs.Namespace != to.Namespace
}

// mayDrop reports whether a check can go once its instance no longer declares it. One of the node stays while another
// instance may rely on it.
func (n node) mayDrop(id string, owner entry.Owner) bool {
	if check := n.check(id); check == nil || check.ServiceID != "" {
		return check != nil
	}
	return n.stranger(owner) == nil && !slices.ContainsFunc(n.others, func(other *api.AgentService) bool { return checkMarksOf(other).declares(id) })
}

// sameCheck reports whether a check that is to be sent has the settings of one that runs.
func sameCheck(sent, running *api.HealthCheck) bool {
	// The library has two fields for each duration, which only its JSON joins.
	sentDefinition, _ := json.Marshal(&sent.Definition)
	runningDefinition, _ := json.Marshal(&running.Definition)
	return sent.ServiceID == running.ServiceID && sent.Name == running.Name && sent.Notes == running.Notes &&
		sent.ExposedPort == running.ExposedPort && (sent.Type == "" || sent.Type == running.Type) && bytes.Equal(sentDefinition, runningDefinition)
}

// keepStatuses leaves each check's status to whatever runs it, unless the declared one has changed. It returns the checks
// in which Consul would miss the change.
func (n node) keepStatuses(checks api.HealthChecks, w Write, stored *entry.Entry) (unnoticed api.HealthChecks) {
	for _, check := range checks {
		running := n.check(check.CheckID)
		if running == nil {
			continue
		}
		was := checkIn(stored, check.CheckID)
		// A check of the node may be running for others already.
		joins := was == nil && check.ServiceID == "" && n.declaredStatus(check.CheckID, w) == ""
		if joins || was != nil && was.Status == check.Status || n.declaredStatus(check.CheckID, w) == check.Status {
			check.Status = running.Status
			check.Output = running.Output
		}
		if was != nil && was.Type != check.Type || running.ExposedPort != check.ExposedPort {
			unnoticed = append(unnoticed, check)
		}
	}
	return unnoticed
}

// checkIn returns a check of a registration, which may be nil, or else nil.
func checkIn(e *entry.Entry, id string) *v1beta1.RegisteredCheck {
	checks := checksOf(e)
	if i := slices.IndexFunc(checks, func(check v1beta1.RegisteredCheck) bool { return strings.EqualFold(check.CheckID, id) }); i >= 0 {
		return &checks[i]
	}
	return nil
}

func checksOf(e *entry.Entry) []v1beta1.RegisteredCheck {
	if e == nil {
		return nil
	}
	return e.Body.(*v1beta1.RegistrationEntry).Checks
}

// dropped returns the IDs of the checks that a write over stored, which may be nil, takes away.
func (n node) dropped(w Write, stored *entry.Entry) (ids []string) {
	for _, check := range checksOf(stored) {
		// Overwriting an instance gives no say in the checks of its node.
		ours := !check.OnNode || checkMarksOf(n.own).declares(check.CheckID)
		if ours && checkIn(w.Entry, check.CheckID) == nil && n.mayDrop(check.CheckID, entry.ParseOwner(w.mark())) {
			ids = append(ids, check.CheckID)
		}
	}
	return ids
}
