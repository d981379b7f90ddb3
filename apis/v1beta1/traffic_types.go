package v1beta1

// TrafficMove is a policy's way from the weights that were in force when its turn came to the declared ones.
type TrafficMove struct {
	// percent is how much of the way the present step goes. It is 0 before the first step, and after turning back.
	Percent int32 `json:"percent"`
	// splitters has each splitter that moves, by the name of its object.
	Splitters map[string]MovingSplitter `json:"splitters,omitempty"`
	// resolvers has what the steps need of the earlier resolvers, by the name of the object that replaces each.
	Resolvers map[string]KeptResolver `json:"resolvers,omitempty"`
}

// MovingSplitter is one splitter on its way.
type MovingSplitter struct {
	// service is the splitter's name in Consul.
	Service string `json:"service,omitempty"`
	// splits lists the declared splits, and then those that only had traffic before.
	// +listType=atomic
	Splits []MovingSplit `json:"splits,omitempty"`
}

// MovingSplit is a split with its declared weight, and the one that it starts from.
type MovingSplit struct {
	Split `json:",inline"`
	// from is the weight that was in force.
	From float64 `json:"from,omitempty"`
}

// KeptResolver is what a resolver has during the steps, beside or in place of what it declares.
type KeptResolver struct {
	// subsets are those that the revision drops. They stay until the last step has passed.
	Subsets map[string]Subset `json:"subsets,omitempty"`
	// before is how the resolver sent requests on, if the revision changes that. It holds at 0 percent.
	Before *ResolverDefaults `json:"before,omitempty"`
	// during replaces it until the last step.
	During *ResolverDefaults `json:"during,omitempty"`
}

// ResolverDefaults are the fields by which a resolver decides where its service's requests go.
type ResolverDefaults struct {
	// defaultSubset is the resolver's.
	DefaultSubset string `json:"defaultSubset,omitempty"`
	// redirect is the resolver's.
	Redirect *Redirect `json:"redirect,omitempty"`
}
