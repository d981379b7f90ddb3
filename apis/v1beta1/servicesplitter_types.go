package v1beta1

// ServiceSplitterEntry divides a service's HTTP requests among subsets or other services, by weight.
// +lictor:plural=servicesplitters
// +lictor:shortName=service-splitter
type ServiceSplitterEntry struct {
	// splits have weights that add up to 100.
	Splits []Split `json:"splits,omitempty"`
}

// Split is one share of the traffic.
type Split struct {
	// weight is the share in percent. Consul rounds it to two decimal places.
	Weight     float64 `json:"weight,omitempty"`
	ServiceRef `json:",inline"`
	// partition is the service's admin partition.
	Partition string `json:"partition,omitempty"`
	// requestHeaders edits each request's headers.
	RequestHeaders HeaderModifiers `json:"requestHeaders,omitzero"`
	// responseHeaders edits each response's headers.
	ResponseHeaders HeaderModifiers `json:"responseHeaders,omitzero"`
}
