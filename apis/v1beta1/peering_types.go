package v1beta1

// PeeringAcceptorEntry offers a peering to another Consul cluster, and puts the token for that cluster's PeeringDialer
// in a Secret. Its name is the one by which this cluster knows the peer.
// +lictor:plural=peeringacceptors
// +lictor:shortName=peering-acceptor
type PeeringAcceptorEntry struct {
	// peer says where Lictor puts the peering token. It is required.
	Peer Peer `json:"peer,omitzero" consul:"-"`
	// serverExternalAddresses lists the addresses, as host:port, at which the other cluster reaches this one's gRPC port.
	// The default is the servers' own addresses.
	ServerExternalAddresses []string `json:"serverExternalAddresses,omitempty" consul:"-"`
}

// PeeringDialerEntry connects to another Consul cluster with the token that a PeeringAcceptor has put in a Secret. Its
// name is the one by which this cluster knows the peer.
// +lictor:plural=peeringdialers
// +lictor:shortName=peering-dialer
type PeeringDialerEntry struct {
	// peer says where Lictor finds the peering token. It is required.
	Peer Peer `json:"peer,omitzero" consul:"-"`
}

// Peer is how the two sides of a peering find each other.
type Peer struct {
	// secret names the Secret that holds the peering token. Its name is required.
	Secret PeerSecret `json:"secret,omitzero"`
}

// PeerSecret locates a peering token.
type PeerSecret struct {
	LocalSecretKey `json:",inline"`
	// backend exists for consul-k8s's manifests. If it is set, it must be "kubernetes".
	Backend string `json:"backend,omitempty"`
}
