package v1beta1

// ServiceResolverEntry decides which instances answer for a service: subsets, redirects and failover.
// +lictor:plural=serviceresolvers
// +lictor:shortName=service-resolver
type ServiceResolverEntry struct {
	// defaultSubset serves requests that name no subset.
	DefaultSubset string `json:"defaultSubset,omitempty"`
	// subsets are named groups of instances. Each key is a DNS label.
	Subsets map[string]Subset `json:"subsets,omitempty"`
	// redirect sends all of this service's traffic elsewhere. It excludes failover.
	Redirect *Redirect `json:"redirect,omitempty"`
	// failover says where traffic goes when a subset has no healthy instance. The key "*" covers the rest.
	Failover map[string]Failover `json:"failover,omitempty"`
	// connectTimeout limits how long connecting to the service takes.
	ConnectTimeout Duration `json:"connectTimeout,omitempty"`
	// requestTimeout limits how long an HTTP request to the service takes.
	RequestTimeout Duration `json:"requestTimeout,omitempty"`
	// loadBalancer chooses among healthy instances.
	LoadBalancer LoadBalancer `json:"loadBalancer,omitzero"`
	// prioritizeByLocality prefers nearby instances.
	PrioritizeByLocality PrioritizeByLocality `json:"prioritizeByLocality,omitzero"`
}

// Subset selects instances of a service.
type Subset struct {
	// filter is a Consul filter expression, such as "Service.Meta.version == v2". Empty selects all.
	Filter string `json:"filter,omitempty"`
	// onlyPassing also leaves out instances whose checks warn.
	OnlyPassing bool `json:"onlyPassing,omitempty"`
}

// ServiceRef points at a service or one of its subsets. What is left out stays as in the entry that refers to it.
type ServiceRef struct {
	// service is the service's name, by default this entry's.
	Service string `json:"service,omitempty"`
	// serviceSubset is a subset that the service's resolver defines.
	ServiceSubset string `json:"serviceSubset,omitempty"`
	// namespace is the service's Consul namespace.
	Namespace string `json:"namespace,omitempty"`
}

// ResolverTarget is a service that may be in another partition, datacenter or peer.
type ResolverTarget struct {
	ServiceRef `json:",inline"`
	// partition is the service's admin partition.
	Partition string `json:"partition,omitempty"`
	// datacenter is the service's datacenter.
	Datacenter string `json:"datacenter,omitempty"`
	// peer is the cluster peer that exports the service. It excludes serviceSubset, partition and datacenter.
	Peer string `json:"peer,omitempty"`
}

// Redirect is where a service's traffic goes instead.
type Redirect struct {
	ResolverTarget `json:",inline"`
	// samenessGroup redirects to the first member of this group.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}

// Failover is where traffic goes when no instance is healthy.
type Failover struct {
	ServiceRef `json:",inline"`
	// datacenters are tried in order.
	Datacenters []string `json:"datacenters,omitempty"`
	// targets are tried in order. It excludes service, serviceSubset and datacenters.
	Targets []ResolverTarget `json:"targets,omitempty"`
	// policy orders the targets.
	Policy FailoverPolicy `json:"policy,omitzero"`
	// samenessGroup fails over to the members of this group.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}

// LoadBalancer chooses among healthy instances.
type LoadBalancer struct {
	// policy is random, round_robin, least_request, ring_hash or maglev.
	Policy string `json:"policy,omitempty"`
	// ringHashConfig tunes the ring_hash policy.
	RingHashConfig *RingHashConfig `json:"ringHashConfig,omitempty"`
	// leastRequestConfig tunes the least_request policy.
	LeastRequestConfig *LeastRequestConfig `json:"leastRequestConfig,omitempty"`
	// hashPolicies say what ring_hash and maglev hash.
	HashPolicies []HashPolicy `json:"hashPolicies,omitempty"`
}

// RingHashConfig bounds the hash ring.
type RingHashConfig struct {
	// minimumRingSize is the fewest entries in the ring.
	MinimumRingSize int64 `json:"minimumRingSize,omitempty"`
	// maximumRingSize is the most entries in the ring.
	MaximumRingSize int64 `json:"maximumRingSize,omitempty"`
}

// LeastRequestConfig tunes the least_request policy.
type LeastRequestConfig struct {
	// choiceCount is how many random instances are compared.
	ChoiceCount int64 `json:"choiceCount,omitempty"`
}

// HashPolicy is one part of a request to hash.
type HashPolicy struct {
	// field is header, cookie or query_parameter. It excludes sourceIP.
	Field string `json:"field,omitempty"`
	// fieldValue names that header, cookie or parameter.
	FieldValue string `json:"fieldValue,omitempty"`
	// cookieConfig makes the proxy set the cookie where a request lacks it.
	CookieConfig *CookieConfig `json:"cookieConfig,omitempty"`
	// sourceIP hashes the caller's address.
	SourceIP bool `json:"sourceIP,omitempty"`
	// terminal skips the later policies once this one has given a hash.
	Terminal bool `json:"terminal,omitempty"`
}

// CookieConfig describes a cookie that the proxy sets.
type CookieConfig struct {
	// session makes it a session cookie. It excludes ttl.
	Session bool `json:"session,omitempty"`
	// ttl is the cookie's lifetime.
	TTL Duration `json:"ttl,omitempty"`
	// path is the cookie's path.
	Path string `json:"path,omitempty"`
}
