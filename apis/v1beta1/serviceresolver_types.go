package v1beta1

// ServiceResolverEntry decides which instances get a service's traffic. It defines subsets, such as versions, and can
// redirect traffic or fail it over. It is named after the service.
// +lictor:plural=serviceresolvers
// +lictor:shortName=service-resolver
type ServiceResolverEntry struct {
	// defaultSubset names the subset that gets the requests which name no subset. Without it, they go to all instances.
	DefaultSubset string `json:"defaultSubset,omitempty"`
	// subsets defines named groups of the service's instances. Each name must be a DNS label.
	Subsets map[string]Subset `json:"subsets,omitempty"`
	// redirect sends all of this service's traffic to another service, datacenter or peer. It must name a service, unless
	// it has only datacenter or samenessGroup. It cannot be set together with failover.
	Redirect *Redirect `json:"redirect,omitempty"`
	// failover says where traffic goes when no instance is healthy. A key is the name of a subset, or "*" for all traffic
	// that has no key of its own.
	Failover map[string]Failover `json:"failover,omitempty"`
	// connectTimeout is how long a caller's proxy may take to connect to the service.
	ConnectTimeout Duration `json:"connectTimeout,omitempty"`
	// requestTimeout is how long an HTTP request to the service may take.
	RequestTimeout Duration `json:"requestTimeout,omitempty"`
	// loadBalancer says how a caller's proxy chooses among the healthy instances.
	LoadBalancer LoadBalancer `json:"loadBalancer,omitzero"`
	// prioritizeByLocality makes callers prefer the instances in their own region and zone.
	PrioritizeByLocality PrioritizeByLocality `json:"prioritizeByLocality,omitzero"`
}

// Subset selects instances of a service.
type Subset struct {
	// filter is a Consul filter expression that selects the instances, such as "Service.Meta.version == v2". Without it,
	// the subset has all instances.
	Filter string `json:"filter,omitempty"`
	// onlyPassing leaves out the instances whose checks warn, as well as those whose checks are critical.
	OnlyPassing bool `json:"onlyPassing,omitempty"`
}

// ServiceRef points at a service or one of its subsets. What is left out stays as in the entry that refers to it.
type ServiceRef struct {
	// service names the service that gets the traffic. The default is this entry's own service.
	Service string `json:"service,omitempty"`
	// serviceSubset names the subset that gets the traffic, which the service's resolver must define. Without it, the
	// resolver's default subset does.
	ServiceSubset string `json:"serviceSubset,omitempty"`
	// namespace is the Consul namespace of the service that gets the traffic. The default is this entry's.
	Namespace string `json:"namespace,omitempty"`
}

// ResolverTarget is a service that may be in another partition, datacenter or peer.
type ResolverTarget struct {
	ServiceRef `json:",inline"`
	// partition is the admin partition of the service that gets the traffic.
	Partition string `json:"partition,omitempty"`
	// datacenter names the datacenter whose instances get the traffic.
	Datacenter string `json:"datacenter,omitempty"`
	// peer names the peered cluster that exports the service. It cannot be set together with serviceSubset, partition or
	// datacenter.
	Peer string `json:"peer,omitempty"`
}

// Redirect is where a service's traffic goes instead.
type Redirect struct {
	ResolverTarget `json:",inline"`
	// samenessGroup redirects to the first member of this sameness group. It cannot be set together with serviceSubset,
	// partition, datacenter or peer.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}

// Failover is where traffic goes when no instance is healthy.
type Failover struct {
	ServiceRef `json:",inline"`
	// datacenters lists the datacenters to try, in order. Set at most one of datacenters, targets and samenessGroup.
	Datacenters []string `json:"datacenters,omitempty"`
	// targets lists the services to try, in order. It cannot be set together with service or serviceSubset.
	Targets []ResolverTarget `json:"targets,omitempty"`
	// policy says in which order the targets are tried.
	Policy FailoverPolicy `json:"policy,omitzero"`
	// samenessGroup fails over to the members of this sameness group. It cannot be set together with serviceSubset.
	SamenessGroup string `json:"samenessGroup,omitempty"`
}

// LoadBalancer chooses among healthy instances.
type LoadBalancer struct {
	// policy is the way to choose an instance: random, round_robin, least_request, ring_hash or maglev.
	Policy string `json:"policy,omitempty"`
	// ringHashConfig sets the size of the hash ring. It needs policy to be ring_hash.
	RingHashConfig *RingHashConfig `json:"ringHashConfig,omitempty"`
	// leastRequestConfig says how many instances are compared. It needs policy to be least_request.
	LeastRequestConfig *LeastRequestConfig `json:"leastRequestConfig,omitempty"`
	// hashPolicies lists the parts of a request that are hashed to choose an instance. It needs policy to be ring_hash or
	// maglev.
	HashPolicies []HashPolicy `json:"hashPolicies,omitempty"`
}

// RingHashConfig bounds the hash ring.
type RingHashConfig struct {
	// minimumRingSize is the least number of slots in the hash ring.
	MinimumRingSize int64 `json:"minimumRingSize,omitempty"`
	// maximumRingSize is the greatest number of slots in the hash ring.
	MaximumRingSize int64 `json:"maximumRingSize,omitempty"`
}

// LeastRequestConfig tunes load balancing by least_request.
type LeastRequestConfig struct {
	// choiceCount is how many instances a proxy picks at random. The one with the fewest open requests gets the request.
	ChoiceCount int64 `json:"choiceCount,omitempty"`
}

// HashPolicy is one part of a request to hash.
type HashPolicy struct {
	// field says which part of the request is hashed: header, cookie or query_parameter. It needs fieldValue, and cannot
	// be set together with sourceIP.
	Field string `json:"field,omitempty"`
	// fieldValue is the name of the header, cookie or query parameter that is hashed.
	FieldValue string `json:"fieldValue,omitempty"`
	// cookieConfig makes the proxy set the cookie if a request lacks it. It needs field to be cookie.
	CookieConfig *CookieConfig `json:"cookieConfig,omitempty"`
	// sourceIP hashes the IP address of the caller.
	SourceIP bool `json:"sourceIP,omitempty"`
	// terminal skips the later items of hashPolicies if this one gives a hash.
	Terminal bool `json:"terminal,omitempty"`
}

// CookieConfig describes a cookie that the proxy sets.
type CookieConfig struct {
	// session makes the cookie last until the browser's session ends. It cannot be set together with ttl.
	Session bool `json:"session,omitempty"`
	// ttl is how long the cookie lasts.
	TTL Duration `json:"ttl,omitempty"`
	// path is the URL path to which the cookie applies.
	Path string `json:"path,omitempty"`
}
