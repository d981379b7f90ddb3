package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-bexpr"
)

// instanceFields is the tree of selectors in instance. Generating it fails only for a type that is no struct.
var instanceFields, _ = bexpr.GenerateFieldConfigurations(instance{})

// laterSelectors are the fields that an instance has only in Consul Enterprise or after Consul 1.14. Whether a filter
// may use one depends on the server, so they and all below them are let through.
var laterSelectors = []string{
	"Node.Locality", "Service.Locality", "Service.Namespace", "Service.Partition", "Service.Ports", "Service.AI",
	"Checks.Namespace", "Checks.Partition",
	"Service.Proxy.AccessLogs", "Service.Proxy.EnvoyExtensions", "Service.Proxy.LocalServicePorts", "Service.Proxy.MutualTLSMode",
	"Service.Proxy.Upstreams.DestinationPort",
}

func isLaterSelector(selector bexpr.Selector) bool {
	path := selector.String() + "."
	return slices.ContainsFunc(laterSelectors, func(later string) bool { return strings.HasPrefix(path, later+".") })
}

// checkComparison says why Consul could not apply a comparison to a service's instances, if it could not.
func checkComparison(comparison *bexpr.MatchExpression) error {
	selected := &bexpr.FieldConfiguration{SubFields: instanceFields}
	for i, name := range comparison.Selector {
		below := selected.SubFields
		selected = below[bexpr.FieldName(name)]
		if selected == nil {
			selected = below[bexpr.FieldNameAny]
		}
		if selected == nil {
			return fmt.Errorf("an instance has no %s%s", comparison.Selector[:i+1], otherCase(name, below))
		}
	}
	if !slices.Contains(selected.SupportedOperations, comparison.Operator) {
		return fmt.Errorf("%s does not take the operator %q", comparison.Selector, comparison.Operator)
	}
	if comparison.Value == nil || selected.CoerceFn == nil {
		return nil
	}
	if _, err := selected.CoerceFn(comparison.Value.Raw); err != nil {
		return fmt.Errorf("%s cannot have the value %q", comparison.Selector, comparison.Value.Raw)
	}
	return nil
}

// otherCase suggests the field that a name differs from only in case. It is empty if there is none.
func otherCase(name string, fields bexpr.FieldConfigurations) string {
	for known := range fields {
		if strings.EqualFold(name, string(known)) {
			return fmt.Sprintf("; did you mean %s?", known)
		}
	}
	return ""
}

// instance has the selectors that Consul's health endpoint offers to a filter. A test compares it with a server.
type instance struct {
	Node struct {
		ID, Node, Address, Datacenter, Partition, PeerName string
		TaggedAddresses, Meta                              map[string]string
	}
	Service struct {
		Kind, ID, Service, Address, SocketPath, PeerName string
		Tags                                             []string
		Meta                                             map[string]string
		Port                                             int
		EnableTagOverride                                bool
		TaggedAddresses                                  map[string]struct {
			Address string
			Port    int
		}
		Weights struct{ Passing, Warning int }
		Connect struct{ Native bool }
		Proxy   instanceProxy
	}
	Checks []struct {
		Node, CheckID, Name, Status, Notes, Output, ServiceID, ServiceName, Type, Interval, Timeout, PeerName string
		ServiceTags                                                                                           []string
		ExposedPort                                                                                           int
	}
}

type instanceProxy struct {
	DestinationServiceName, DestinationServiceID, LocalServiceAddress, LocalServiceSocketPath, Mode string
	LocalServicePort                                                                                int
	MeshGateway                                                                                     struct{ Mode string }
	Upstreams                                                                                       []struct {
		DestinationType, DestinationNamespace, DestinationPartition, DestinationPeer, DestinationName string
		Datacenter, LocalBindAddress, LocalBindSocketPath, LocalBindSocketMode                        string
		LocalBindPort                                                                                 int
		MeshGateway                                                                                   struct{ Mode string }
	}
	Expose struct {
		Checks bool
		Paths  []struct {
			Path, Protocol              string
			ListenerPort, LocalPathPort int
			ParsedFromCheck             bool
		}
	}
	TransparentProxy struct {
		OutboundListenerPort int
		DialedDirectly       bool
	}
}
