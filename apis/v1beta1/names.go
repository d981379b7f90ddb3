package v1beta1

// Keys in object metadata.
const (
	// Finalizer holds an object until its entries have left Consul, and a ConsulCluster until its tokens and removals have.
	Finalizer = "lictor.dev/finalizer"
	// ConsulK8sFinalizer is consul-k8s's, which comes along in a copy of one of its objects.
	ConsulK8sFinalizer = "finalizers.consul.hashicorp.com"
	// FleetLabel on a ConsulCluster names its fleet.
	FleetLabel = "lictor.dev/fleet"
	// FieldsAnnotation carries, on a v1alpha1 object, the spec fields that only v1beta1 has.
	FieldsAnnotation = "lictor.dev/v1beta1-fields"
	// MigrateAnnotation is consul-k8s's request for adoption. The value "true" acts as adopt: IfEqual.
	MigrateAnnotation = "consul.hashicorp.com/migrate-entry"
	// ApproveRemovalAnnotation on a ConsulCluster carries out the held removal whose id it has.
	ApproveRemovalAnnotation = "lictor.dev/approve-removal"
	// AllowUnlinkAnnotation, with the value "true" on an object or its Application, lets Lictor take the entry's
	// links out for a moment.
	AllowUnlinkAnnotation = "lictor.dev/allow-unlink"
	// ChangedByAnnotation names the user who gave an entry or an Application its spec. Admission sets it.
	ChangedByAnnotation = "lictor.dev/changed-by"
	// AdminRightAnnotation says whether that user had the admin right. Admission sets it.
	AdminRightAnnotation = "lictor.dev/admin-right"
	// FirstRecordAnnotation says where a new entry object may write before it has a status. Admission sets it.
	FirstRecordAnnotation = "lictor.dev/first-record"
	// DropSourcesAnnotation on a shared entry lists, with commas, the unclaimed sources or services that are to leave Consul.
	DropSourcesAnnotation = "lictor.dev/drop-sources"
	// PromoteAnnotation on an Application, as <stage>/<generation>, lets that stage skip its health checks and
	// minReadySeconds for one step. The stage * stands for all of the rollout. Lictor replaces the generation with a
	// ticket, which fits only that step or rollout.
	PromoteAnnotation = "lictor.dev/promote"
	// AbortAnnotation on an Application has the ticket of a revision that is to be rolled back. `lictor rollout abort` sets it.
	AbortAnnotation = "lictor.dev/abort"
	// FailedAnnotation on an Application identifies its failed revision, for a backup that has no status. Lictor sets it.
	FailedAnnotation = "lictor.dev/failed"
	// SuspendedAnnotation on an entry or an Application acts as spec.suspend, and says who, why and until when.
	// `lictor suspend` sets it.
	SuspendedAnnotation = "lictor.dev/suspended"
	// RetryAnnotation on an Application, with the id of its status.failure, rolls the failed revision out again.
	RetryAnnotation = "lictor.dev/retry"
	// PeeringVersionAnnotation is consul-k8s's. A new value on a PeeringAcceptor renews its token.
	PeeringVersionAnnotation = "consul.hashicorp.com/peering-version"
	// IssuedAnnotation marks a Secret that Lictor has made, and says what each key holds.
	IssuedAnnotation = "lictor.dev/issued"
)

// DefaultName names the ConsulCluster of entries without a target, the fleet of clusters without a label, and
// the only WebhookPolicy.
const DefaultName = "default"

// DefaultLoginAccount is the ServiceAccount, without rights, that every package has for logging in to Consul.
const DefaultLoginAccount = "lictor-login"

// AdminRole is the ClusterRole, in every package, that gives the admin right.
const AdminRole = "lictor-mesh-admin"

// Condition types.
const (
	// ConditionReady is true when Consul holds what the object declares.
	ConditionReady = "Ready"
	// ConditionSynced repeats Ready on a config entry, under the name that scripts for consul-k8s wait for.
	ConditionSynced = "Synced"
	// ConditionStalled is present while the object cannot become ready without someone changing something.
	ConditionStalled = "Stalled"
	// ConditionReconciling is present while the object is neither ready nor stalled. Flux goes by it where Ready
	// has another name.
	ConditionReconciling = "Reconciling"
)

// Reason says why an object is or is not ready.
type Reason string

// The reasons of config entries, which the other kinds share where they fit.
const (
	ReasonSynced               Reason = "Synced"
	ReasonWaitingForDependency Reason = "WaitingForDependency"
	ReasonBlockedByDependent   Reason = "BlockedByDependent"
	ReasonNotOwned             Reason = "NotOwned"
	ReasonConflict             Reason = "Conflict"
	ReasonRejected             Reason = "Rejected"
	ReasonUnsupported          Reason = "Unsupported"
	ReasonClusterUnavailable   Reason = "ClusterUnavailable"
	ReasonSuspended            Reason = "Suspended"
	// ReasonRemovalHeld also marks the ConsulCluster whose removal guard holds the entry.
	ReasonRemovalHeld Reason = "RemovalHeld"
	// ReasonTerminating marks a deleted object that only others' finalizers still hold, and a ConsulCluster whose deletion waits.
	ReasonTerminating Reason = "Terminating"
	// ReasonInternalError marks an object on which Lictor has hit a bug of its own.
	ReasonInternalError Reason = "InternalError"
)

// Reasons of the other kinds.
const (
	// ReasonConnected marks a ready ConsulCluster or Fleet.
	ReasonConnected Reason = "Connected"
	// ReasonProgressing marks an Application whose rollout is under way.
	ReasonProgressing Reason = "Progressing"
	// ReasonUnhealthy marks an Application that has halted on a failed health check.
	ReasonUnhealthy Reason = "Unhealthy"
	// ReasonRollingBack and ReasonRolledBack mark one that is returning, or has returned, to an earlier revision.
	ReasonRollingBack Reason = "RollingBack"
	ReasonRolledBack  Reason = "RolledBack"
)

// The reasons of a WebhookPolicy.
const (
	ReasonApplied       Reason = "Applied"
	ReasonInvalid       Reason = "Invalid"
	ReasonNotRegistered Reason = "NotRegistered"
	ReasonWriteFailed   Reason = "WriteFailed"
)

// Ready reports whether the reason goes with a true Ready condition.
func (r Reason) Ready() bool { return r == ReasonSynced || r == ReasonConnected || r == ReasonApplied }

// Stalls reports whether the reason lasts until someone acts.
func (r Reason) Stalls() bool {
	return r == ReasonNotOwned || r == ReasonConflict || r == ReasonRejected || r == ReasonUnsupported || r == ReasonInvalid ||
		r == ReasonRemovalHeld || r == ReasonUnhealthy || r == ReasonRollingBack || r == ReasonRolledBack || r == ReasonInternalError
}
