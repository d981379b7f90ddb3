package v1beta1

// ServiceSplitterEntry divides a service's HTTP requests among subsets or other services, by weight. It is named after
// the service, which needs the protocol http, http2 or grpc.
// +lictor:plural=servicesplitters
// +lictor:shortName=service-splitter
type ServiceSplitterEntry struct {
	// splits lists the shares of the traffic. It is required, and its weights must add up to 100.
	Splits []Split `json:"splits,omitempty"`
}

// Split is one share of the traffic.
type Split struct {
	// weight is the percentage of the requests that this split gets, from 0 to 100. Consul rounds it to two decimal
	// places.
	Weight     float64 `json:"weight,omitempty"`
	ServiceRef `json:",inline"`
	// partition is the admin partition of the service that gets the traffic.
	Partition string `json:"partition,omitempty"`
	// requestHeaders changes the headers of each request that this split gets.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders changes the headers of each response from this split.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
}
