package engine

import (
	"errors"
	"fmt"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/panics"
)

// explain turns a failed request into an outcome, and chooses when to try again.
func (a *attempt) explain(err error) plan.Outcome {
	if bug, panicked := errors.AsType[*panics.Error](err); panicked {
		a.backoff = retryInvalid
		return plan.Outcome{Reason: v1beta1.ReasonInternalError, Message: bug.Error()}
	}
	failure, ok := errors.AsType[*consul.Error](err)
	if !ok {
		failure = &consul.Error{Message: err.Error()}
	}
	outcome := plan.Outcome{Message: failure.Message}
	switch failure.Class {
	case consul.Unavailable:
		outcome.Reason = v1beta1.ReasonClusterUnavailable
		a.backoff = retryTransient
	case consul.Denied:
		outcome.Reason = v1beta1.ReasonRejected
		a.backoff = retryDenied
	case consul.Invalid:
		outcome.Reason = v1beta1.ReasonRejected
		a.backoff = retryInvalid
	case consul.Inconsistent:
		// Consul saw something that the mirror does not show, or not yet.
		outcome.Reason = v1beta1.ReasonBlockedByDependent
		a.backoff = retryDenied
		for _, key := range a.claim.Keys() {
			a.awaits = append(a.awaits, graph.Subject(key))
		}
		if a.claim.Entry != nil {
			outcome.Reason = v1beta1.ReasonWaitingForDependency
			a.awaits = append(a.awaits, graph.Refs(a.claim.Entry)...)
		}
	case consul.Unsupported:
		outcome.Reason = v1beta1.ReasonUnsupported
		a.backoff = retryUnsupported
		if len(failure.Keys) > 0 {
			fields := make([]string, len(failure.Keys))
			for i, key := range failure.Keys {
				fields[i] = entry.FieldPath(a.ref.Kind.NewBody(), key)
			}
			outcome = a.tooOld(fmt.Sprintf("field %s (%s)", strings.Join(fields, ", "), failure.Message))
		}
	}
	return outcome
}

// unlisted returns the outcome for a kind that cannot be listed. Its watch tries again, and then wakes the job.
func (a *attempt) unlisted(trouble error) plan.Outcome {
	outcome := a.explain(trouble)
	a.backoff = backoff{}
	return outcome
}

// tooOld returns the outcome for a kind or a field that this version of Consul lacks.
func (a *attempt) tooOld(what string) plan.Outcome {
	version := a.cluster.Health(a.config).Version
	return plan.Because(v1beta1.ReasonUnsupported, "%s does not support %s", strings.TrimSpace("Consul "+version), what)
}
