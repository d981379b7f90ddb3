package v1beta1

// ExportedServicesSpec declares the entry and where it goes, or a share of it.
type ExportedServicesSpec struct {
	// entry is the config entry as Consul is to hold it. Required.
	Entry        *ExportedServicesEntry `json:"entry,omitempty"`
	EntryOptions `json:",inline"`
	Sharing      `json:",inline"`
}

// ExportedServicesEntry offers services to peers and other partitions. Its name in Consul is its partition's,
// which is "default" on the community edition.
// +lictor:plural=exportedservices
// +lictor:shortName=exported-services
type ExportedServicesEntry struct {
	// services are the ones on offer.
	Services []ExportedService `json:"services,omitempty"`
}

// ExportedService is a service and who may use it.
type ExportedService struct {
	// name is the service's, or "*" for all in the namespace.
	Name string `json:"name,omitempty"`
	// namespace is the service's Consul namespace, or "*" for all.
	Namespace string `json:"namespace,omitempty"`
	// consumers may use it.
	Consumers []ServiceConsumer `json:"consumers,omitempty"`
}

// ServiceConsumer is one partition, peer or sameness group.
type ServiceConsumer struct {
	// partition names an admin partition.
	Partition string `json:"partition,omitempty"`
	// peer names a cluster peer.
	Peer string `json:"peer,omitempty" alias:"peer_name"`
	// samenessGroup names a SamenessGroup.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}
