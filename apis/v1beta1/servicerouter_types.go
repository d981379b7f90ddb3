package v1beta1

// ServiceRouterEntry sends a service's HTTP requests to different places by path, header, query or method.
// +lictor:plural=servicerouters
// +lictor:shortName=service-router
type ServiceRouterEntry struct {
	// routes are tried in order. A request that matches none goes to the service itself.
	Routes []Route `json:"routes,omitempty"`
}

// Route sends matching requests to one destination.
type Route struct {
	// match selects requests. Without it the route takes all.
	Match RouteMatch `json:"match,omitzero"`
	// destination is where they go, by default the service itself.
	Destination RouteDestination `json:"destination,omitzero"`
}

// RouteMatch selects requests.
type RouteMatch struct {
	// http holds tests that must all pass.
	HTTP RouteHTTPMatch `json:"http,omitzero"`
}

// RouteHTTPMatch holds tests on an HTTP request.
type RouteHTTPMatch struct {
	PathMatch `json:",inline"`
	// caseInsensitive ignores case in pathExact and pathPrefix.
	CaseInsensitive bool `json:"caseInsensitive,omitempty"`
	// header holds tests on headers.
	Header []HeaderMatch `json:"header,omitempty"`
	// queryParam holds tests on query parameters.
	QueryParam []QueryParamMatch `json:"queryParam,omitempty"`
	// methods lists the methods that match. Empty matches all.
	Methods []HTTPMethod `json:"methods,omitempty"`
}

// QueryParamMatch tests one query parameter in exactly one way.
type QueryParamMatch struct {
	// name is the parameter's.
	Name string `json:"name,omitempty"`
	// present matches any value.
	Present bool `json:"present,omitempty"`
	// exact matches this value.
	Exact string `json:"exact,omitempty"`
	// regex matches values by an RE2 regular expression.
	Regex string `json:"regex,omitempty"`
}

// RouteDestination is where a route's requests go, and how.
type RouteDestination struct {
	ServiceRef `json:",inline"`
	// partition is the service's admin partition.
	Partition string `json:"partition,omitempty"`
	// prefixRewrite replaces the part of the path that pathExact or pathPrefix matched.
	PrefixRewrite string `json:"prefixRewrite,omitempty"`
	// idleTimeout limits how long a request may be silent.
	IdleTimeout Duration `json:"idleTimeout,omitempty"`
	// requestTimeout limits a whole request, retries included.
	RequestTimeout Duration `json:"requestTimeout,omitempty"`
	// numRetries is how often a failed request is tried again.
	NumRetries int64 `json:"numRetries,omitempty"`
	// retryOnConnectFailure retries when connecting fails.
	RetryOnConnectFailure bool `json:"retryOnConnectFailure,omitempty"`
	// retryOn lists Envoy retry conditions, such as 5xx or reset.
	RetryOn []string `json:"retryOn,omitempty"`
	// retryOnStatusCodes lists HTTP status codes to retry.
	RetryOnStatusCodes []int64 `json:"retryOnStatusCodes,omitempty"`
	// requestHeaders edits each request's headers.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders edits each response's headers.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
}
