package health

// Subject is one check on one cluster.
type Subject struct {
	// Gate changes with the rollout, and with the policy's checks and limits. A new one starts afresh.
	Gate    string
	Cluster string
	// Index is the check's in its policy.
	Index int
}
