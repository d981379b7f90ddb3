package v1beta1

// SamenessGroupEntry names partitions and peers in which services of one name are the same service. It needs
// Consul Enterprise.
// +lictor:plural=samenessgroups
// +lictor:shortName=sameness-group
type SamenessGroupEntry struct {
	// defaultForFailover makes services without a failover of their own fail over to this group.
	DefaultForFailover bool `json:"defaultForFailover,omitempty"`
	// includeLocal puts the local partition first among the members.
	IncludeLocal bool `json:"includeLocal,omitempty"`
	// members are in order of preference.
	Members []SamenessMember `json:"members,omitempty"`
}

// SamenessMember is either a partition or a peer.
type SamenessMember struct {
	// partition names an admin partition of this datacenter.
	Partition string `json:"partition,omitempty"`
	// peer names a cluster peer.
	Peer string `json:"peer,omitempty"`
}
