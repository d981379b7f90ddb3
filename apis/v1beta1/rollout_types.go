package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HealthCheck is one condition for a stage to pass. Set one of its fields.
type HealthCheck struct {
	// consul counts a service's instances.
	Consul *ConsulCheck `json:"consul,omitempty"`
	// prometheus asks the server in each ConsulCluster's spec.prometheus.
	Prometheus *PrometheusCheck `json:"prometheus,omitempty"`
}

// ConsulCheck holds while enough instances pass all their checks in Consul, and their sidecars' too. A warning is not a pass.
type ConsulCheck struct {
	// service is its name in Consul.
	Service string `json:"service,omitempty"`
	// subset narrows it to the instances that this subset of the service's resolver has.
	Subset string `json:"subset,omitempty"`
	// minPassing is the least number of them that must pass, by default 1.
	MinPassing *int32 `json:"minPassing,omitempty"`
	// minPassingPercent is the least share of them that must pass.
	MinPassingPercent int32 `json:"minPassingPercent,omitempty"`
}

// PrometheusCheck holds while every value that a query returns is within bounds. Set min, max or both.
type PrometheusCheck struct {
	// query is PromQL that gives an instant vector or a scalar.
	Query string `json:"query,omitempty"`
	// min is the least value that passes, as a number in quotes.
	Min string `json:"min,omitempty"`
	// max is the greatest value that passes, as a number in quotes.
	Max string `json:"max,omitempty"`
}

// Phase is how far a policy has come with one step.
type Phase string

// The phases, in order.
const (
	// PhasePending lasts until it is the policy's turn.
	PhasePending Phase = "Pending"
	// PhaseWriting lasts until each of its clusters has its entries, with the declared weights.
	PhaseWriting Phase = "Writing"
	// PhaseWritten lasts while what it no longer has is removed, and through minReadySeconds.
	PhaseWritten Phase = "Written"
	PhasePassed  Phase = "Passed"
)

// Written reports whether the phase is PhaseWritten or later.
func (p Phase) Written() bool { return p == PhaseWritten || p == PhasePassed }

// StageCluster reports one policy on one cluster.
type StageCluster struct {
	// policy names the sync policy.
	Policy string `json:"policy"`
	// name is the ConsulCluster's.
	Name string `json:"name"`
	// reason is Synced once the cluster has the policy's entries; otherwise it says what holds them.
	Reason Reason `json:"reason,omitempty"`
	// written is set once the cluster has had all of them, for the policy's present step.
	Written bool `json:"written,omitempty"`
	// checks has a row for each health check, while they run.
	// +listType=atomic
	Checks []CheckStatus `json:"checks,omitempty"`
}

// CheckState is what a health check last found.
type CheckState string

// The states of a health check.
const (
	CheckPassing CheckState = "Passing"
	CheckFailing CheckState = "Failing"
	CheckNoData  CheckState = "NoData"
)

// CheckStatus reports one health check on one cluster.
type CheckStatus struct {
	// name describes the check.
	Name string `json:"name"`
	// state is Passing, Failing or NoData.
	State CheckState `json:"state"`
	// message gives the value, or why there is none.
	Message string `json:"message,omitempty"`
	// failsAt is when the revision fails, if this state lasts.
	FailsAt *metav1.Time `json:"failsAt,omitempty"`
}

// RevisionResult is how a revision's rollout ended.
type RevisionResult string

// The results.
const (
	RevisionProgressing RevisionResult = "Progressing"
	RevisionCompleted   RevisionResult = "Completed"
	// RevisionSuperseded is for one whose spec changed before it was complete.
	RevisionSuperseded RevisionResult = "Superseded"
	RevisionUnhealthy  RevisionResult = "Unhealthy"
	RevisionRolledBack RevisionResult = "RolledBack"
)

// ApplicationRevision is one rollout of one set of entries.
type ApplicationRevision struct {
	// number counts the Application's rollouts.
	Number int32 `json:"number"`
	// digest identifies the policies' names, destinations and entries.
	Digest string `json:"digest"`
	// started is when the rollout began.
	Started metav1.Time `json:"started,omitzero"`
	// user is who wrote the spec, if that is known.
	User string `json:"user,omitempty"`
	// result is Progressing, Completed, Superseded, Unhealthy or RolledBack.
	Result RevisionResult `json:"result"`
	// message says which check failed, if one did.
	Message string `json:"message,omitempty"`
	// spec is the Application's as gzipped JSON. Of the completed revisions with one digest, the last has it.
	Spec []byte `json:"spec,omitempty"`
}

// RolloutFailure is the failed health check, or the abort, that ended the last revision in history.
type RolloutFailure struct {
	// id stands for this failure. To roll the revision out again, put it in the annotation lictor.dev/retry.
	ID string `json:"id"`
	// attempt identifies the revision together with the failed policy's checks. A change to either is tried anew.
	Attempt string `json:"attempt"`
	// policy names the sync policy.
	Policy string `json:"policy"`
	// cluster names the ConsulCluster where the check failed.
	Cluster string `json:"cluster,omitempty"`
	// check is as it was last seen. There is none after an abort or a restore.
	Check CheckStatus `json:"check,omitzero"`
	// time is when the revision failed.
	Time metav1.Time `json:"time,omitzero"`
	// rollbackTo is the number of the revision that is in force in place of the spec.
	RollbackTo int32 `json:"rollbackTo,omitempty"`
	// halted says why the revision was not rolled back, although that was asked for.
	Halted string `json:"halted,omitempty"`
	// aborted is set once someone has aborted the revision.
	Aborted bool `json:"aborted,omitempty"`
}
