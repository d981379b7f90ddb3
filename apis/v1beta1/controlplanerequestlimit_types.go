package v1beta1

// ControlPlaneRequestLimitEntry caps the requests that each client address makes to Consul's servers. It needs
// Consul Enterprise.
// +lictor:plural=controlplanerequestlimits
type ControlPlaneRequestLimitEntry struct {
	// mode is enforcing, permissive (only log) or disabled.
	Mode  string `json:"mode,omitempty"`
	Rates `json:",inline"`
	// acl overrides the rates for ACL requests.
	ACL *Rates `json:"acl,omitempty"`
	// catalog overrides the rates for catalog requests.
	Catalog *Rates `json:"catalog,omitempty"`
	// configEntry overrides the rates for config entry requests.
	ConfigEntry *Rates `json:"configEntry,omitempty"`
	// connectCA overrides the rates for mesh CA requests.
	ConnectCA *Rates `json:"connectCA,omitempty"`
	// coordinate overrides the rates for network coordinate requests.
	Coordinate *Rates `json:"coordinate,omitempty"`
	// discoveryChain overrides the rates for discovery chain requests.
	DiscoveryChain *Rates `json:"discoveryChain,omitempty"`
	// health overrides the rates for health requests.
	Health *Rates `json:"health,omitempty"`
	// intention overrides the rates for intention requests.
	Intention *Rates `json:"intention,omitempty"`
	// kv overrides the rates for key/value requests.
	KV *Rates `json:"kv,omitempty"`
	// tenancy overrides the rates for namespace and partition requests.
	Tenancy *Rates `json:"tenancy,omitempty"`
	// preparedQuery overrides the rates for prepared query requests.
	PreparedQuery *Rates `json:"preparedQuery,omitempty"`
	// perparedQuery is an outdated spelling of preparedQuery.
	OldPreparedQuery *Rates `json:"perparedQuery,omitempty" consul:"-" outdated:"preparedQuery"`
	// session overrides the rates for session requests.
	Session *Rates `json:"session,omitempty"`
	// txn overrides the rates for transaction requests.
	Txn *Rates `json:"txn,omitempty"`
	// serverDiscovery overrides the rates for server discovery requests.
	ServerDiscovery *Rates `json:"serverDiscovery,omitempty"`
	// autoConfig overrides the rates for auto-config requests.
	AutoConfig *Rates `json:"autoConfig,omitempty"`
	// federationState overrides the rates for federation state requests.
	FederationState *Rates `json:"federationState,omitempty"`
	// internal overrides the rates for internal requests.
	Internal *Rates `json:"internal,omitempty"`
	// peerStream overrides the rates for peering stream requests.
	PeerStream *Rates `json:"peerStream,omitempty"`
	// peering overrides the rates for peering requests.
	Peering *Rates `json:"peering,omitempty"`
	// dataPlane overrides the rates for dataplane requests.
	DataPlane *Rates `json:"dataPlane,omitempty"`
	// dns overrides the rates for DNS requests.
	DNS *Rates `json:"dns,omitempty"`
	// subscribe overrides the rates for streaming subscription requests.
	Subscribe *Rates `json:"subscribe,omitempty"`
	// resource overrides the rates for resource API requests.
	Resource *Rates `json:"resource,omitempty"`
}

// Rates are limits in requests per second.
type Rates struct {
	// readRate caps reads per second.
	ReadRate float64 `json:"readRate,omitempty"`
	// writeRate caps writes per second.
	WriteRate float64 `json:"writeRate,omitempty"`
}
