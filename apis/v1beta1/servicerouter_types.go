package v1beta1

// ServiceRouterEntry sends a service's HTTP requests to other services or subsets, by path, header, query or method.
// It is named after the service, which needs the protocol http, http2 or grpc.
// +lictor:plural=servicerouters
// +lictor:shortName=service-router
type ServiceRouterEntry struct {
	// routes lists the routes in order, and the first that matches a request gets it. A request that matches none goes to
	// the service itself.
	Routes []Route `json:"routes,omitempty"`
}

// Route sends matching requests to one destination.
type Route struct {
	// match selects the requests that take this route. Without it, all requests do.
	Match RouteMatch `json:"match,omitzero"`
	// destination says where the requests go, and with which timeouts and retries. By default they go to the service
	// itself.
	Destination RouteDestination `json:"destination,omitzero"`
}

// RouteMatch selects requests.
type RouteMatch struct {
	// http holds the tests that a request must all pass.
	HTTP RouteHTTPMatch `json:"http,omitzero"`
}

// RouteHTTPMatch holds tests on an HTTP request.
type RouteHTTPMatch struct {
	PathMatch `json:",inline"`
	// caseInsensitive makes pathExact and pathPrefix ignore case.
	CaseInsensitive bool `json:"caseInsensitive,omitempty"`
	// header lists tests of the request's headers. Each has exactly one of present, exact, prefix, suffix and regex.
	Header []HeaderMatch `json:"header,omitempty"`
	// queryParam lists tests of the request's query parameters. Each has exactly one of present, exact and regex.
	QueryParam []QueryParamMatch `json:"queryParam,omitempty"`
	// methods lists the HTTP methods that match, such as GET. Without it, all methods match.
	Methods []HTTPMethod `json:"methods,omitempty"`
}

// QueryParamMatch tests one query parameter in exactly one way.
type QueryParamMatch struct {
	// name is the name of the query parameter. It is required.
	Name string `json:"name,omitempty"`
	// present matches a request that has the parameter, with any value.
	Present bool `json:"present,omitempty"`
	// exact matches a parameter that has exactly this value.
	Exact string `json:"exact,omitempty"`
	// regex matches a parameter whose value fits this regular expression, in RE2 syntax.
	Regex string `json:"regex,omitempty"`
}

// RouteDestination is where a route's requests go, and how.
type RouteDestination struct {
	ServiceRef `json:",inline"`
	// partition is the admin partition of the service that gets the traffic.
	Partition string `json:"partition,omitempty"`
	// prefixRewrite replaces the part of the path that pathExact or pathPrefix matched. The route's match needs one of
	// those two.
	PrefixRewrite string `json:"prefixRewrite,omitempty"`
	// idleTimeout is how long a request may go without any data being sent.
	IdleTimeout Duration `json:"idleTimeout,omitempty"`
	// requestTimeout is how long a whole request may take, including its retries.
	RequestTimeout Duration `json:"requestTimeout,omitempty"`
	// numRetries is how many times a proxy repeats a request that failed in one of the ways that the retryOn fields name.
	NumRetries int64 `json:"numRetries,omitempty"`
	// retryOnConnectFailure repeats a request if the proxy could not connect.
	RetryOnConnectFailure bool `json:"retryOnConnectFailure,omitempty"`
	// retryOn lists the failures after which a request is repeated: 5xx, gateway-error, reset, connect-failure,
	// envoy-ratelimited, retriable-4xx, refused-stream, cancelled, deadline-exceeded, internal, resource-exhausted or
	// unavailable.
	RetryOn []string `json:"retryOn,omitempty"`
	// retryOnStatusCodes lists the HTTP status codes after which a request is repeated.
	RetryOnStatusCodes []int64 `json:"retryOnStatusCodes,omitempty"`
	// requestHeaders changes the headers of each request that takes this route.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders changes the headers of each response on this route.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
}
