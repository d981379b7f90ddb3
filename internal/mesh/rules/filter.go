package rules

import (
	"bytes"
	"fmt"

	"github.com/hashicorp/go-bexpr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// MaxFilterDepth is how deeply a filter's parentheses may nest. Consul's parser takes four times as long for each level.
const MaxFilterDepth = 7

// filter checks a subset's filter. Consul stores any that parses, and meets its selectors only when a proxy asks.
func (c *checker) filter(at *field.Path, filter string) {
	for _, group := range c.expression(at, filter) {
		if _, err := bexpr.CreateEvaluatorForType(group, nil, instance{}); err != nil {
			c.warn(at, "can never match, as Consul will store it but refuse to apply it: %v", err)
			return
		}
	}
}

// expression checks the syntax of a filter, and returns its groups if that is sound.
func (c *checker) expression(at *field.Path, filter string) []string {
	if filter == "" {
		return nil
	}
	groups, shallow := groupsOf(filter)
	if !shallow {
		c.add(field.Invalid(at, filter, fmt.Sprintf("must not nest parentheses more than %d deep", MaxFilterDepth)))
		return nil
	}
	for _, group := range groups {
		if _, err := bexpr.Parse("", []byte(group)); err != nil {
			c.add(field.Invalid(at, filter, "is not a Consul filter expression: "+err.Error()))
			return nil
		}
	}
	return groups
}

// groupsOf returns the content of each pair of parentheses, and then the whole, each with a plain comparison in
// place of the content of its own pairs. A filter is valid if they all are, and they parse in linear time.
func groupsOf(filter string) (groups []string, shallow bool) {
	open, quote := [][]byte{nil}, byte(0)
	for _, char := range []byte(filter) {
		last := len(open) - 1
		switch {
		case quote != 0:
			if char == quote {
				quote = 0
			}
		case char == '"', char == '`':
			quote = char
		case char == '(':
			if open = append(open, nil); last == MaxFilterDepth {
				return nil, false
			}
			continue
		case char == ')' && last > 0:
			groups, open = append(groups, string(open[last])), open[:last]
			open[last-1] = append(open[last-1], "(Node.Node == x)"...)
			continue
		}
		open[last] = append(open[last], char)
	}
	return append(groups, string(bytes.Join(open, []byte("(")))), true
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
