package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HealthCheck is one condition for a stage to pass. Set exactly one of its fields.
type HealthCheck struct {
	// consul checks how many of a service's instances are healthy in Consul. A health check has either consul or
	// prometheus.
	Consul *ConsulCheck `json:"consul,omitempty"`
	// prometheus checks the result of a query, which Lictor sends to the server in each ConsulCluster's spec.prometheus.
	Prometheus *PrometheusCheck `json:"prometheus,omitempty"`
}

// ConsulCheck passes while enough instances pass all their checks in Consul, and their sidecars do too.
type ConsulCheck struct {
	// service names the service whose instances are counted. It is required.
	Service string `json:"service,omitempty"`
	// subset narrows the count to the instances in this subset of the service's resolver.
	Subset string `json:"subset,omitempty"`
	// minPassing is the least number of instances that must pass all their checks in Consul, where a warning does not
	// pass. The default is 1, which is also the least value.
	MinPassing *int32 `json:"minPassing,omitempty"`
	// minPassingPercent is the least percentage of the instances that must pass, in addition to minPassing. The default is
	// 0.
	MinPassingPercent int32 `json:"minPassingPercent,omitempty"`
}

// PrometheusCheck passes while every value that a query returns is within bounds. Set min, max or both.
type PrometheusCheck struct {
	// query is a PromQL expression that returns a scalar or an instant vector. Every value must be within min and max. It
	// is required.
	Query string `json:"query,omitempty"`
	// min is the least value that passes, as a number in quotes, such as "0.99". Set min, max or both.
	Min string `json:"min,omitempty"`
	// max is the greatest value that passes, as a number in quotes, such as "0.01".
	Max string `json:"max,omitempty"`
}

// Phase is how far a stage has come with one revision.
type Phase string

// The phases, in order.
const (
	// PhasePending lasts until it is the stage's turn.
	PhasePending Phase = "Pending"
	// PhaseWriting lasts until each of its clusters has its entries, with the declared weights.
	PhaseWriting Phase = "Writing"
	// PhaseWritten lasts while what it no longer has is removed, and through minReadySeconds.
	PhaseWritten Phase = "Written"
	PhasePassed  Phase = "Passed"
)

// Written reports whether the phase is PhaseWritten or later.
func (p Phase) Written() bool { return p == PhaseWritten || p == PhasePassed }

// StageCluster reports one stage on one cluster.
type StageCluster struct {
	// policy is the name of the stage.
	Policy string `json:"policy"`
	// name is the name of the ConsulCluster.
	Name string `json:"name"`
	// reason is Synced once the cluster has the stage's entries. Until then it says what they wait for.
	Reason Reason `json:"reason,omitempty"`
	// written is true once the cluster has had all the entries of the stage's present revision.
	Written bool `json:"written,omitempty"`
	// checks has a row for each health check, while the checks run.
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
	// name says what the check looks at.
	Name string `json:"name"`
	// state is what the check last found: Passing, Failing or NoData.
	State CheckState `json:"state"`
	// message gives the value that the check found, or says why there is none.
	Message string `json:"message,omitempty"`
	// failsAt is when the revision fails if this state lasts.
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
	// number identifies the revision. It goes up by one with each rollout.
	Number int32 `json:"number"`
	// digest identifies the names, destinations and entries of the revision's stages.
	Digest string `json:"digest"`
	// started is when the rollout of the revision began.
	Started metav1.Time `json:"started,omitzero"`
	// user is the user who wrote the revision's spec, if that is known.
	User string `json:"user,omitempty"`
	// result says how the rollout went: Progressing, Completed, Superseded, Unhealthy or RolledBack.
	Result RevisionResult `json:"result"`
	// message says which health check failed, if one did.
	Message string `json:"message,omitempty"`
	// spec is the Application's spec as gzipped JSON, kept for a rollback. If several completed revisions have the same
	// digest, only the last keeps it.
	Spec []byte `json:"spec,omitempty"`
}

// RolloutFailure is the failed health check, or the abort, that ended the last revision in history.
type RolloutFailure struct {
	// id identifies this failure. To roll the revision out again, run "lictor rollout retry", or put the id in the
	// Application's annotation lictor.dev/retry.
	ID string `json:"id"`
	// attempt is a digest of the revision and of the failed stage's checks. When either changes, Lictor starts a new
	// rollout.
	Attempt string `json:"attempt"`
	// policy names the stage that failed.
	Policy string `json:"policy"`
	// cluster names the ConsulCluster on which the check failed.
	Cluster string `json:"cluster,omitempty"`
	// check is the last state of the check that failed. It is absent after an abort or a restore.
	Check CheckStatus `json:"check,omitzero"`
	// time is when the revision failed.
	Time metav1.Time `json:"time,omitzero"`
	// rollbackTo is the number of the earlier revision that is in force in place of the spec.
	RollbackTo int32 `json:"rollbackTo,omitempty"`
	// halted says why Lictor did not roll the revision back, although a rollback was asked for.
	Halted string `json:"halted,omitempty"`
	// aborted is true if someone aborted the revision.
	Aborted bool `json:"aborted,omitempty"`
}
