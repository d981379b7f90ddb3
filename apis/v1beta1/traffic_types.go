package v1beta1

// TrafficMove is a stage's way from the weights that were in force when its turn came to the declared ones.
type TrafficMove struct {
	// percent is the present step, as a percentage of the way to the declared weights. It is 0 before the first step, and
	// after the traffic has been turned back.
	Percent int32 `json:"percent"`
	// splitters describes each splitter whose weights move, by the name of its object.
	Splitters map[string]MovingSplitter `json:"splitters,omitempty"`
	// resolvers holds what the steps still need of the earlier resolvers, by the name of the object that replaces each.
	Resolvers map[string]KeptResolver `json:"resolvers,omitempty"`
}

// MovingSplitter is a splitter whose weights move by steps.
type MovingSplitter struct {
	// service is the splitter's name in Consul.
	Service string `json:"service,omitempty"`
	// splits lists the declared splits, and then those that had traffic before and are no longer declared.
	// +listType=atomic
	Splits []MovingSplit `json:"splits,omitempty"`
}

// MovingSplit is a split with its declared weight, and the one that it starts from.
type MovingSplit struct {
	Split `json:",inline"`
	// from is the weight that the split had before the first step.
	From float64 `json:"from,omitempty"`
}

// KeptResolver is what a resolver has during the steps, beside or in place of what it declares.
type KeptResolver struct {
	// subsets holds the subsets that the revision drops. They stay in the resolver until the last step has passed.
	Subsets map[string]Subset `json:"subsets,omitempty"`
	// before is where the resolver sent requests before the revision, if the revision changes that. It applies at 0
	// percent.
	Before *ResolverDefaults `json:"before,omitempty"`
	// during is where the resolver sends requests from the first step until the last.
	During *ResolverDefaults `json:"during,omitempty"`
}

// ResolverDefaults are the fields by which a resolver decides where its service's requests go.
type ResolverDefaults struct {
	// defaultSubset is the subset that gets the requests which name no subset.
	DefaultSubset string `json:"defaultSubset,omitempty"`
	// redirect is where the resolver sends all requests for the service.
	Redirect *Redirect `json:"redirect,omitempty"`
}
