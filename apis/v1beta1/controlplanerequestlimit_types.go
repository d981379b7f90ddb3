package v1beta1

// ControlPlaneRequestLimitEntry limits the rate of requests that each client address makes to Consul's servers. It
// needs Consul Enterprise.
// +lictor:plural=controlplanerequestlimits
type ControlPlaneRequestLimitEntry struct {
	// mode says what happens to a request over the limit: enforcing refuses it, permissive only logs it, and disabled
	// turns the limits off. It is required.
	Mode  string `json:"mode,omitempty"`
	Rates `json:",inline"`
	// acl sets other limits for ACL requests.
	ACL *Rates `json:"acl,omitempty"`
	// catalog sets other limits for catalog requests.
	Catalog *Rates `json:"catalog,omitempty"`
	// configEntry sets other limits for config entry requests.
	ConfigEntry *Rates `json:"configEntry,omitempty"`
	// connectCA sets other limits for mesh CA requests.
	ConnectCA *Rates `json:"connectCA,omitempty"`
	// coordinate sets other limits for network coordinate requests.
	Coordinate *Rates `json:"coordinate,omitempty"`
	// discoveryChain sets other limits for discovery chain requests.
	DiscoveryChain *Rates `json:"discoveryChain,omitempty"`
	// health sets other limits for health requests.
	Health *Rates `json:"health,omitempty"`
	// intention sets other limits for intention requests.
	Intention *Rates `json:"intention,omitempty"`
	// kv sets other limits for key/value requests.
	KV *Rates `json:"kv,omitempty"`
	// tenancy sets other limits for namespace and partition requests.
	Tenancy *Rates `json:"tenancy,omitempty"`
	// preparedQuery sets other limits for prepared query requests.
	PreparedQuery *Rates `json:"preparedQuery,omitempty"`
	// perparedQuery is an outdated spelling of preparedQuery. If both are set, they must agree.
	OldPreparedQuery *Rates `json:"perparedQuery,omitempty" consul:"-" outdated:"preparedQuery"`
	// session sets other limits for session requests.
	Session *Rates `json:"session,omitempty"`
	// txn sets other limits for transaction requests.
	Txn *Rates `json:"txn,omitempty"`
	// serverDiscovery sets other limits for server discovery requests.
	ServerDiscovery *Rates `json:"serverDiscovery,omitempty"`
	// autoConfig sets other limits for auto-config requests.
	AutoConfig *Rates `json:"autoConfig,omitempty"`
	// federationState sets other limits for federation state requests.
	FederationState *Rates `json:"federationState,omitempty"`
	// internal sets other limits for internal requests.
	Internal *Rates `json:"internal,omitempty"`
	// peerStream sets other limits for peering stream requests.
	PeerStream *Rates `json:"peerStream,omitempty"`
	// peering sets other limits for peering requests.
	Peering *Rates `json:"peering,omitempty"`
	// dataPlane sets other limits for dataplane requests.
	DataPlane *Rates `json:"dataPlane,omitempty"`
	// dns sets other limits for DNS requests.
	DNS *Rates `json:"dns,omitempty"`
	// subscribe sets other limits for streaming subscription requests.
	Subscribe *Rates `json:"subscribe,omitempty"`
	// resource sets other limits for resource API requests.
	Resource *Rates `json:"resource,omitempty"`
}

// Rates are limits in requests per second.
type Rates struct {
	// readRate is the most reads a second that one client address may make.
	ReadRate float64 `json:"readRate,omitempty"`
	// writeRate is the most writes a second that one client address may make.
	WriteRate float64 `json:"writeRate,omitempty"`
}
