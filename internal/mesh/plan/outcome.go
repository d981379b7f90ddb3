package plan

import (
	"fmt"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Outcome is how things stand, for a status.
type Outcome struct {
	Reason  v1beta1.Reason
	Message string
	// FormerInstallation is the owner id of an installation that this one may be replacing. It goes into the status.
	FormerInstallation string
}

// Synced is the outcome when Consul holds what is claimed.
var Synced = Outcome{Reason: v1beta1.ReasonSynced}

// OK reports whether nothing stands in the way.
func (o Outcome) OK() bool { return o.Reason == v1beta1.ReasonSynced }

// Because returns an outcome with a formatted message.
func Because(reason v1beta1.Reason, format string, args ...any) Outcome {
	return Outcome{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Lacks names what an entry needs and a server does not have, given the kinds that the server lacks. It returns "" if
// there is nothing.
func Lacks(declared *entry.Entry, lacking map[*kinds.Kind]bool) string {
	if kind := declared.Key.Kind; lacking[kind] {
		return "kind " + kind.Name + " (" + kind.ConsulKind + ")"
	}
	for _, required := range graph.Required(declared) {
		if lacking[required.Kind] {
			return "field " + graph.FieldFor(required.Kind) + ", which needs kind " + required.Kind.Name
		}
	}
	return ""
}

// Blocked returns the outcome of a change that has to wait for other entries.
func Blocked(verdict graph.Verdict) Outcome {
	if len(verdict.Needs) > 0 {
		return Outcome{Reason: v1beta1.ReasonWaitingForDependency, Message: verdict.String()}
	}
	return Outcome{Reason: v1beta1.ReasonBlockedByDependent, Message: verdict.String()}
}
