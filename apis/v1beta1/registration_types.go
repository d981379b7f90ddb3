package v1beta1

// RegistrationEntry puts one instance of an external service in the catalog, on a node that has no agent.
// +lictor:plural=registrations
type RegistrationEntry struct {
	// node names the node. Lictor makes it if Consul lacks it.
	Node             string `json:"node,omitempty"`
	RegistrationNode `json:",inline"`
	// skipNodeUpdate uses the node's fields only to make it.
	SkipNodeUpdate bool `json:"skipNodeUpdate,omitempty" consul:"-"`
	// datacenter, if set, must be the ConsulCluster's.
	Datacenter string `json:"datacenter,omitempty" consul:"-"`
	// partition, if set, must be the ConsulCluster's.
	Partition string `json:"partition,omitempty" consul:"-"`
	// service is the instance.
	Service RegisteredService `json:"service,omitzero"`
	// checks are the health checks of the instance and of its node. Consul does not run them; consul-esm does.
	Checks []RegisteredCheck `json:"checks,omitempty"`
	// check is one more, in the place where consul-k8s has it.
	Check *RegisteredCheck `json:"check,omitempty" consul:"-"`
}

// RegistrationNode is what a Registration says of its node. Of several on one node, the one that made it decides.
type RegistrationNode struct {
	// id is the node's UUID.
	ID string `json:"id,omitempty"`
	// address is the node's host name or IP address.
	Address string `json:"address,omitempty"`
	// taggedAddresses are further addresses of the node, such as wan.
	TaggedAddresses map[string]string `json:"taggedAddresses,omitempty"`
	// nodeMeta is the node's metadata.
	NodeMeta map[string]string `json:"nodeMeta,omitempty" alias:"meta"`
	// locality is where the node is. It needs Consul 1.16.
	Locality Locality `json:"locality,omitzero"`
}

// Locality is a place in a cloud.
type Locality struct {
	// region is such as eu-west-1.
	Region string `json:"region,omitempty"`
	// zone is one of the region's.
	Zone string `json:"zone,omitempty"`
}

// RegisteredService is one instance of a service.
type RegisteredService struct {
	// name is the service's.
	Name string `json:"name,omitempty" alias:"service"`
	// id tells the instance from others on its node, and is the name by default.
	ID string `json:"id,omitempty"`
	// address is the instance's, by default the node's.
	Address string `json:"address,omitempty"`
	// port is the instance's.
	Port int64 `json:"port,omitempty"`
	// ports are several named ports, in place of port. They need Consul 1.22.
	Ports []ServicePort `json:"ports,omitempty"`
	// socketPath is a Unix socket, in place of address and port.
	SocketPath string `json:"socketPath,omitempty"`
	// taggedAddresses are further addresses, such as wan.
	TaggedAddresses map[string]ServiceAddress `json:"taggedAddresses,omitempty"`
	// tags are for filters and DNS.
	Tags []string `json:"tags,omitempty"`
	// meta is the instance's metadata.
	Meta map[string]string `json:"meta,omitempty"`
	// weights are its share of traffic, by default 1 in either state.
	Weights ServiceWeights `json:"weights,omitzero"`
	// enableTagOverride is stored, but Lictor restores the tags all the same.
	EnableTagOverride bool `json:"enableTagOverride,omitempty"`
	// connect says how the instance takes part in the mesh.
	Connect ServiceConnect `json:"connect,omitzero"`
	// locality is where the instance is. It needs Consul 1.16.
	Locality Locality `json:"locality,omitzero"`
	// namespace is its Consul namespace, by default the one that this object's maps to.
	Namespace string `json:"namespace,omitempty" consul:"-"`
	// partition, if set, must be the ConsulCluster's.
	Partition string `json:"partition,omitempty" consul:"-"`
}

// ServicePort is one of an instance's ports.
type ServicePort struct {
	// name tells it from the others.
	Name string `json:"name,omitempty"`
	// port is its number.
	Port int64 `json:"port,omitempty"`
	// default marks the one for callers that name none.
	Default bool `json:"default,omitempty"`
}

// ServiceConnect says how an instance takes part in the mesh.
type ServiceConnect struct {
	// native is set if the instance speaks the mesh's TLS itself, without a proxy.
	Native bool `json:"native,omitempty"`
}

// ServiceAddress is one address of an instance.
type ServiceAddress struct {
	// address is a host name or an IP address.
	Address string `json:"address,omitempty"`
	// port is the one at that address.
	Port int64 `json:"port,omitempty"`
}

// ServiceWeights are an instance's share of traffic, by its health.
type ServiceWeights struct {
	// passing applies while its checks pass.
	Passing int64 `json:"passing,omitempty"`
	// warning applies while one warns.
	Warning int64 `json:"warning,omitempty"`
}

// RegisteredCheck is a health check of an external instance, or of its node.
type RegisteredCheck struct {
	// checkId tells the check from others on its node, and is the name by default.
	CheckID string `json:"checkId,omitempty"`
	// name is for people.
	Name string `json:"name,omitempty"`
	// onNode makes it a check of the node, which counts for every instance there.
	OnNode bool `json:"onNode,omitempty"`
	// notes are for people.
	Notes string `json:"notes,omitempty"`
	// status is passing, warning or critical, by default critical. It is written when the check is made and when
	// this changes; in between, whatever runs the check decides.
	Status string `json:"status,omitempty"`
	// output is written together with status.
	Output string `json:"output,omitempty" consul:"-"`
	// type is such as http. Consul works it out by default.
	Type string `json:"type,omitempty"`
	// exposedPort is stored with the check.
	ExposedPort int64 `json:"exposedPort,omitempty"`
	// definition says how to run the check.
	Definition CheckDefinition `json:"definition,omitzero"`
	// node, if set, must be the registration's.
	Node string `json:"node,omitempty" consul:"-"`
	// serviceId, if set, must be the instance's.
	ServiceID string `json:"serviceId,omitempty" consul:"-"`
	// serviceName has no effect, as in Consul.
	ServiceName string `json:"serviceName,omitempty" consul:"-"`
	// namespace, if set, must be the instance's.
	Namespace string `json:"namespace,omitempty" consul:"-"`
	// partition, if set, must be the ConsulCluster's.
	Partition string `json:"partition,omitempty" consul:"-"`
}

// CheckDefinition says how to run a health check.
type CheckDefinition struct {
	// http is a URL to request.
	HTTP string `json:"http,omitempty"`
	// method is that request's, by default GET.
	Method string `json:"method,omitempty"`
	// header holds its headers.
	Header map[string][]string `json:"header,omitempty"`
	// body is its body.
	Body string `json:"body,omitempty"`
	// tcp is a host:port to connect to.
	TCP string `json:"tcp,omitempty"`
	// tcpUseTLS also makes a TLS handshake there. It needs Consul 1.17.
	TCPUseTLS bool `json:"tcpUseTLS,omitempty"`
	// udp is a host:port to send to.
	UDP string `json:"udp,omitempty"`
	// grpc is a host:port, and optionally /service, to ask for its health.
	GRPC string `json:"grpc,omitempty"`
	// grpcUseTLS asks over TLS.
	GRPCUseTLS bool `json:"grpcUseTLS,omitempty"`
	// osService names a service of the operating system.
	OSService string `json:"osService,omitempty"`
	// tlsServerName is the name to expect in the certificate.
	TLSServerName string `json:"tlsServerName,omitempty"`
	// tlsSkipVerify accepts any certificate.
	TLSSkipVerify bool `json:"tlsSkipVerify,omitempty"`
	// intervalDuration is the time between two runs.
	IntervalDuration Duration `json:"intervalDuration,omitempty" alias:"interval"`
	// timeoutDuration is how long one may take.
	TimeoutDuration Duration `json:"timeoutDuration,omitempty" alias:"timeout"`
	// deregisterCriticalServiceAfterDuration is stored, but Lictor registers the instance again.
	DeregisterCriticalServiceAfterDuration Duration `json:"deregisterCriticalServiceAfterDuration,omitempty" alias:"deregister_critical_service_after"`
}
