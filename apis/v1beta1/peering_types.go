package v1beta1

// PeeringAcceptorEntry offers a peering, named like the entry, and puts the token for its dialer in a Secret.
// +lictor:plural=peeringacceptors
// +lictor:shortName=peering-acceptor
type PeeringAcceptorEntry struct {
	// peer says where the token goes.
	Peer Peer `json:"peer,omitzero" consul:"-"`
	// serverExternalAddresses are where the dialer reaches this cluster's gRPC port, as host:port, by default the
	// servers' own addresses.
	ServerExternalAddresses []string `json:"serverExternalAddresses,omitempty" consul:"-"`
}

// PeeringDialerEntry makes a peering, named like the entry, with the token that an acceptor has put in a Secret.
// +lictor:plural=peeringdialers
// +lictor:shortName=peering-dialer
type PeeringDialerEntry struct {
	// peer says where the token is.
	Peer Peer `json:"peer,omitzero" consul:"-"`
}

// Peer is how the two sides of a peering find each other.
type Peer struct {
	// secret holds the peering token, in this object's namespace. Its key is "token" by default.
	Secret PeerSecret `json:"secret,omitzero"`
}

// PeerSecret locates a peering token.
type PeerSecret struct {
	LocalSecretKey `json:",inline"`
	// backend can only be "kubernetes".
	Backend string `json:"backend,omitempty"`
}
