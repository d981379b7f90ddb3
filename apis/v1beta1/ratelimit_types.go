package v1beta1

// RateLimitEntry limits the rate of all requests to Consul's servers together. It must be named "global".
// +lictor:plural=ratelimits
type RateLimitEntry struct {
	// config holds the limits. It is required.
	Config *GlobalRateLimit `json:"config,omitempty"`
}

// GlobalRateLimit caps all requests to Consul's servers together.
type GlobalRateLimit struct {
	// readRate is the most reads a second that the servers accept. Without it, reads have no limit.
	ReadRate *float64 `json:"readRate,omitempty"`
	// writeRate is the most writes a second that the servers accept. Without it, writes have no limit.
	WriteRate *float64 `json:"writeRate,omitempty"`
	// priority makes these limits override those in the servers' own configuration. With it, a rate below 1 is refused
	// unless excludeEndpoints has the calls that Lictor needs to lift the limit again.
	Priority bool `json:"priority,omitempty"`
	// excludeEndpoints lists RPC endpoints that are never limited, such as Health.Check.
	ExcludeEndpoints []string `json:"excludeEndpoints,omitempty"`
}
