package v1beta1

// SamenessGroupEntry groups partitions and peers in which services of the same name are interchangeable. Failovers,
// intentions and exports can then name the group. It needs Consul Enterprise.
// +lictor:plural=samenessgroups
// +lictor:shortName=sameness-group
type SamenessGroupEntry struct {
	// defaultForFailover makes every service that has no failover of its own fail over to this group.
	DefaultForFailover bool `json:"defaultForFailover,omitempty"`
	// includeLocal makes the local partition the first member of the group.
	IncludeLocal bool `json:"includeLocal,omitempty"`
	// members lists the partitions and peers in order of preference. At least one is required, and each has either
	// partition or peer.
	Members []SamenessMember `json:"members,omitempty"`
}

// SamenessMember is either a partition or a peer.
type SamenessMember struct {
	// partition names an admin partition of this datacenter.
	Partition string `json:"partition,omitempty"`
	// peer names a peered cluster.
	Peer string `json:"peer,omitempty"`
}
