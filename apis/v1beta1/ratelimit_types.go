package v1beta1

// RateLimitEntry caps all requests to Consul's servers together. Its name in Consul is "global".
// +lictor:plural=ratelimits
type RateLimitEntry struct {
	// config holds the limits.
	Config *GlobalRateLimit `json:"config,omitempty"`
}

// GlobalRateLimit caps all requests to Consul's servers together.
type GlobalRateLimit struct {
	// readRate caps reads per second. Leaving it out sets no cap.
	ReadRate *float64 `json:"readRate,omitempty"`
	// writeRate caps writes per second. Leaving it out sets no cap.
	WriteRate *float64 `json:"writeRate,omitempty"`
	// priority puts these limits before the ones in the servers' own configuration.
	Priority bool `json:"priority,omitempty"`
	// excludeEndpoints lists RPC endpoints that are never limited, such as Health.Check.
	ExcludeEndpoints []string `json:"excludeEndpoints,omitempty"`
}
