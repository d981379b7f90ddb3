package v1beta1

// ExportedServicesSpec declares the entry and where it goes, or a contribution to it.
type ExportedServicesSpec struct {
	// entry declares the exports, as Consul is to hold them. It is required.
	Entry        *ExportedServicesEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
}

// ExportedServicesEntry makes services visible to peered clusters and other partitions. Intentions still decide who
// may call them. It is named after its partition, which is "default" on Consul's community edition.
// +lictor:plural=exportedservices
// +lictor:shortName=exported-services
type ExportedServicesEntry struct {
	// services lists the services that are exported.
	Services []ExportedService `json:"services,omitempty"`
}

// ExportedService is a service and who may use it.
type ExportedService struct {
	// name is the name of the service, or "*" for all services in the Consul namespace. It is required.
	Name string `json:"name,omitempty"`
	// namespace is the Consul namespace of the service, or "*" for all.
	Namespace string `json:"namespace,omitempty"`
	// consumers lists where the service is exported to. At least one is required, and each has exactly one of peer,
	// partition and samenessGroup.
	Consumers []ServiceConsumer `json:"consumers,omitempty"`
}

// ServiceConsumer is one partition, peer or sameness group.
type ServiceConsumer struct {
	// partition names an admin partition that may use the service.
	Partition string `json:"partition,omitempty"`
	// peer names a peered cluster that may use the service.
	Peer string `json:"peer,omitempty" alias:"peer_name"`
	// samenessGroup names a sameness group whose members may use the service.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}
