package v1beta1

// RegistrationEntry puts one instance of an external service, such as a hosted database, in Consul's catalog, on a
// node that has no agent.
// +lictor:plural=registrations
type RegistrationEntry struct {
	// node is the name of the node that the instance is on. It is required. Lictor creates the node if Consul lacks it.
	Node             string `json:"node,omitempty"`
	RegistrationNode `json:",inline"`
	// skipNodeUpdate makes Lictor use the node's fields only to create the node, and never to change it.
	SkipNodeUpdate bool `json:"skipNodeUpdate,omitempty" consul:"-"`
	// datacenter exists for consul-k8s's manifests. If it is set, it must be the datacenter of the ConsulCluster.
	Datacenter string `json:"datacenter,omitempty" consul:"-"`
	// partition exists for consul-k8s's manifests. If it is set, it must be the partition of the ConsulCluster.
	Partition string `json:"partition,omitempty" consul:"-"`
	// service describes the instance. It is required.
	Service RegisteredService `json:"service,omitzero"`
	// checks lists the health checks of the instance and of its node. Consul's servers do not run them, so their status
	// changes only if a program such as consul-esm does.
	Checks []RegisteredCheck `json:"checks,omitempty"`
	// check declares a single health check, as consul-k8s's manifests do. It may stand beside checks.
	Check *RegisteredCheck `json:"check,omitempty" consul:"-"`
}

// RegistrationNode is what a Registration says of its node. Of several on one node, the one that made it decides.
type RegistrationNode struct {
	// id is the ID of the node, as a UUID in lower case.
	ID string `json:"id,omitempty"`
	// address is the host name or IP address of the node. It is required, unless skipNodeUpdate is set.
	Address string `json:"address,omitempty"`
	// taggedAddresses holds further addresses of the node, under tags such as wan.
	TaggedAddresses map[string]string `json:"taggedAddresses,omitempty"`
	// nodeMeta holds the metadata of the node. Keys that begin with "consul-" or "lictor-" are reserved.
	NodeMeta map[string]string `json:"nodeMeta,omitempty" alias:"meta"`
	// locality says in which region and zone the node is. It needs Consul 1.16.
	Locality Locality `json:"locality,omitzero"`
}

// Locality is a place in a cloud.
type Locality struct {
	// region is the name of the cloud region, such as eu-west-1.
	Region string `json:"region,omitempty"`
	// zone is the name of the zone within the region, such as eu-west-1a.
	Zone string `json:"zone,omitempty"`
}

// RegisteredService is one instance of a service.
type RegisteredService struct {
	// name is the name of the service. It is required.
	Name string `json:"name,omitempty" alias:"service"`
	// id tells the instance from the others on its node. The default is the service's name.
	ID string `json:"id,omitempty"`
	// address is the host name or IP address of the instance. The default is the node's address.
	Address string `json:"address,omitempty"`
	// port is the port on which the instance listens.
	Port int64 `json:"port,omitempty"`
	// ports lists several named ports, and cannot be set together with port. It needs Consul 1.22.
	Ports []ServicePort `json:"ports,omitempty"`
	// socketPath is the path of a Unix socket on which the instance listens. It cannot be set together with address or
	// port.
	SocketPath string `json:"socketPath,omitempty"`
	// taggedAddresses holds further addresses of the instance, under tags such as wan.
	TaggedAddresses map[string]ServiceAddress `json:"taggedAddresses,omitempty"`
	// tags lists words by which filters and DNS queries can select the instance.
	Tags []string `json:"tags,omitempty"`
	// meta holds the metadata of the instance. Keys that begin with "consul-" or "lictor-" are reserved.
	Meta map[string]string `json:"meta,omitempty"`
	// weights sets the instance's share of traffic, relative to other instances. Without it, both weights are 1.
	Weights ServiceWeights `json:"weights,omitzero"`
	// enableTagOverride is stored in Consul, but Lictor still restores the declared tags if someone changes them.
	EnableTagOverride bool `json:"enableTagOverride,omitempty"`
	// connect says how the instance takes part in the mesh.
	Connect ServiceConnect `json:"connect,omitzero"`
	// locality says in which region and zone the instance is. It needs Consul 1.16.
	Locality Locality `json:"locality,omitzero"`
	// namespace is the Consul namespace of the instance. By default it follows spec.namespaces of the ConsulCluster.
	Namespace string `json:"namespace,omitempty" consul:"-"`
	// partition exists for consul-k8s's manifests. If it is set, it must be the partition of the ConsulCluster.
	Partition string `json:"partition,omitempty" consul:"-"`
}

// ServicePort is one of an instance's ports.
type ServicePort struct {
	// name tells the port from the instance's other ports. It is required.
	Name string `json:"name,omitempty"`
	// port is the number of the port. It is required.
	Port int64 `json:"port,omitempty"`
	// default marks the port for callers that name none. Exactly one port must have it.
	Default bool `json:"default,omitempty"`
}

// ServiceConnect says how an instance takes part in the mesh.
type ServiceConnect struct {
	// native says that the instance speaks the mesh's mutual TLS itself, without a proxy.
	Native bool `json:"native,omitempty"`
}

// ServiceAddress is one address of an instance.
type ServiceAddress struct {
	// address is a host name or an IP address of the instance.
	Address string `json:"address,omitempty"`
	// port is the port on which the instance listens at that address.
	Port int64 `json:"port,omitempty"`
}

// ServiceWeights are an instance's share of traffic, by its health.
type ServiceWeights struct {
	// passing is the weight of the instance while all its checks pass, from 1 to 65535.
	Passing int64 `json:"passing,omitempty"`
	// warning is the weight of the instance while one of its checks warns, from 0 to 65535.
	Warning int64 `json:"warning,omitempty"`
}

// RegisteredCheck is a health check of an external instance, or of its node.
type RegisteredCheck struct {
	// checkId tells the check from the others on its node. The default is the check's name.
	CheckID string `json:"checkId,omitempty"`
	// name is the name that Consul shows for the check. A check needs a name or a checkId.
	Name string `json:"name,omitempty"`
	// onNode makes this a check of the node, which counts for every instance on that node.
	OnNode bool `json:"onNode,omitempty"`
	// notes is free text about the check, for people.
	Notes string `json:"notes,omitempty"`
	// status is the first state of the check: passing, warning or critical. The default is critical. Lictor writes it when
	// it creates the check and when this field changes, and otherwise leaves it to the program that runs the check.
	Status string `json:"status,omitempty"`
	// output is the text that Consul shows as the check's result. Lictor writes it only together with status.
	Output string `json:"output,omitempty" consul:"-"`
	// type is the sort of check, such as http. By default Consul works it out.
	Type string `json:"type,omitempty"`
	// exposedPort is the port on which a proxy exposes the check. Consul only stores it.
	ExposedPort int64 `json:"exposedPort,omitempty"`
	// definition tells a program such as consul-esm how to run the check.
	Definition CheckDefinition `json:"definition,omitzero"`
	// node exists for consul-k8s's manifests. If it is set, it must be the node of the Registration.
	Node string `json:"node,omitempty" consul:"-"`
	// serviceId exists for consul-k8s's manifests. If it is set, it must be the id of the instance. It cannot be set
	// together with onNode.
	ServiceID string `json:"serviceId,omitempty" consul:"-"`
	// serviceName exists for consul-k8s's manifests, and has no effect.
	ServiceName string `json:"serviceName,omitempty" consul:"-"`
	// namespace exists for consul-k8s's manifests. If it is set, it must be the Consul namespace of the instance.
	Namespace string `json:"namespace,omitempty" consul:"-"`
	// partition exists for consul-k8s's manifests. If it is set, it must be the partition of the ConsulCluster.
	Partition string `json:"partition,omitempty" consul:"-"`
}

// CheckDefinition says how to run a health check.
type CheckDefinition struct {
	// http is the URL that an HTTP check requests.
	HTTP string `json:"http,omitempty"`
	// method is the method of an HTTP check's request. The default is GET.
	Method string `json:"method,omitempty"`
	// header holds the headers of an HTTP check's request.
	Header map[string][]string `json:"header,omitempty"`
	// body is the body of an HTTP check's request.
	Body string `json:"body,omitempty"`
	// tcp is the host:port that a TCP check connects to.
	TCP string `json:"tcp,omitempty"`
	// tcpUseTLS makes a TCP check complete a TLS handshake too. It needs Consul 1.17.
	TCPUseTLS bool `json:"tcpUseTLS,omitempty"`
	// udp is the host:port that a UDP check sends to.
	UDP string `json:"udp,omitempty"`
	// grpc is the host:port that a gRPC check asks for its health. Add /service to ask about one gRPC service.
	GRPC string `json:"grpc,omitempty"`
	// grpcUseTLS makes a gRPC check connect over TLS.
	GRPCUseTLS bool `json:"grpcUseTLS,omitempty"`
	// osService names a service of the operating system that must be running.
	OSService string `json:"osService,omitempty"`
	// tlsServerName is the name that the check expects in the server's certificate.
	TLSServerName string `json:"tlsServerName,omitempty"`
	// tlsSkipVerify makes the check accept any certificate.
	TLSSkipVerify bool `json:"tlsSkipVerify,omitempty"`
	// intervalDuration is the time between two runs of the check, such as 10s.
	IntervalDuration Duration `json:"intervalDuration,omitempty" alias:"interval"`
	// timeoutDuration is how long one run of the check may take.
	TimeoutDuration Duration `json:"timeoutDuration,omitempty" alias:"timeout"`
	// deregisterCriticalServiceAfterDuration is how long the check may be critical before the instance is deregistered.
	// Lictor then registers the instance again at once.
	DeregisterCriticalServiceAfterDuration Duration `json:"deregisterCriticalServiceAfterDuration,omitempty" alias:"deregister_critical_service_after"`
}
