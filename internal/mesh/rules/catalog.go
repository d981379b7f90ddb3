package rules

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

func init() {
	register(registration)
	register(peeringAcceptor)
	register(peeringDialer)
}

// Consul's limits on the metadata of a node or an instance. Lictor's own keys take three of its 64 pairs.
const (
	mostMetaPairs    = 61
	longestMetaValue = 512
)

var (
	metaKey = nameRule{roleName.pattern, 128, roleName.words}
	uuid    = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

func registration(c *checker, at *field.Path, r *v1beta1.RegistrationEntry) {
	c.catalogName(at.Child("node"), r.Node)
	c.require(at.Child("address"), r.Address != "" || r.SkipNodeUpdate, "the node's, unless skipNodeUpdate is set")
	if r.ID != "" && !uuid.MatchString(r.ID) {
		c.add(field.Invalid(at.Child("id"), r.ID, "must be a UUID in lower case"))
	}
	c.catalogMeta(at.Child("nodeMeta"), r.NodeMeta)
	c.forbid(at.Child("nodeMeta").Key(entry.SyntheticNodeMeta), r.NodeMeta[entry.SyntheticNodeMeta] == "true",
		"marks a node as a dataplane's, so Lictor could neither change nor remove the instance again")
	c.registeredService(at.Child("service"), &r.Service)
	ids := seen{}
	for at, check := range entry.CheckPaths(r, at) {
		c.registeredCheck(at, check, r)
		ids.once(c, at.Child("checkId"), strings.ToLower(cmp.Or(check.CheckID, check.Name)))
	}
	// The checks are noted in the instance's metadata, and while they are replaced the old ones are too.
	if room := (mostMetaPairs + 2 - len(r.Service.Meta)) * entry.ChecksPerMetaKey / 2; len(ids) > room && room > 0 {
		c.add(field.TooMany(at.Child("checks"), len(ids), room))
	}
}

func (c *checker) catalogName(at *field.Path, name string) {
	if name == "" {
		c.add(field.Required(at, ""))
	} else if strings.ContainsAny(name, "/*") || !entry.Addressable(name) {
		c.add(field.Invalid(at, name, `must have no "/", "*" or control character, and be more than dots`))
	}
}

func (c *checker) catalogMeta(at *field.Path, meta map[string]string) {
	if len(meta) > mostMetaPairs {
		c.add(field.TooMany(at, len(meta), mostMetaPairs))
	}
	for _, key := range slices.Sorted(maps.Keys(meta)) {
		c.named(at.Key(key), key, metaKey)
		for _, prefix := range []string{"consul-", entry.CatalogMetaPrefix} {
			c.forbid(at.Key(key), strings.HasPrefix(key, prefix), fmt.Sprintf("keys that begin with %q are reserved", prefix))
		}
		if len(meta[key]) > longestMetaValue {
			c.add(field.TooLong(at.Key(key), "", longestMetaValue))
		}
	}
}

func (c *checker) registeredService(at *field.Path, service *v1beta1.RegisteredService) {
	c.catalogName(at.Child("name"), service.Name)
	c.forbid(at.Child("name"), strings.EqualFold(service.Name, "consul"), "is the name of Consul's own servers")
	c.port(at.Child("port"), service.Port)
	c.forbid(at.Child("ports"), len(service.Ports) > 0 && service.Port != 0, "cannot be set together with port")
	reachable := service.Port != 0 || len(service.Ports) > 0 || service.SocketPath != ""
	c.require(at.Child("port"), reachable || !service.Connect.Native, "connect.native needs it")
	c.servicePorts(at.Child("ports"), service.Ports)
	c.forbid(at.Child("socketPath"), service.SocketPath != "" && (service.Address != "" || service.Port != 0), "cannot be set together with address or port")
	for _, tag := range slices.Sorted(maps.Keys(service.TaggedAddresses)) {
		c.port(at.Child("taggedAddresses").Key(tag).Child("port"), service.TaggedAddresses[tag].Port)
	}
	c.catalogMeta(at.Child("meta"), service.Meta)
	if weights := service.Weights; weights != (v1beta1.ServiceWeights{}) {
		c.between(at.Child("weights", "passing"), weights.Passing, 1, 65535)
		c.between(at.Child("weights", "warning"), weights.Warning, 0, 65535)
	}
	if service.EnableTagOverride {
		c.warn(at.Child("enableTagOverride"), "Lictor restores the tags all the same")
	}
}

func (c *checker) servicePorts(at *field.Path, ports []v1beta1.ServicePort) {
	names := seen{}
	defaults := 0
	for i, port := range ports {
		at := at.Index(i)
		c.require(at.Child("name"), port.Name != "", "")
		names.once(c, at.Child("name"), port.Name)
		c.between(at.Child("port"), port.Port, 1, math.MaxUint16)
		if port.Default {
			defaults++
		}
	}
	c.forbid(at, len(ports) > 0 && defaults != 1, "exactly one must be the default")
}

func (c *checker) registeredCheck(at *field.Path, check *v1beta1.RegisteredCheck, r *v1beta1.RegistrationEntry) {
	id := cmp.Or(check.CheckID, check.Name)
	c.require(at.Child("checkId"), id != "", "or a name")
	c.forbid(at.Child("checkId"), strings.EqualFold(id, "serfHealth"), "is the check of a node's agent")
	c.forbid(at.Child("serviceId"), check.OnNode && check.ServiceID != "", "a check of the node is of no instance")
	c.oneOf(at.Child("status"), check.Status, "passing", "warning", "critical")
	c.port(at.Child("exposedPort"), check.ExposedPort)
	same := func(name, given, own string) {
		if given != "" && !strings.EqualFold(given, own) {
			c.add(field.Invalid(at.Child(name), given, fmt.Sprintf("must be the registration's own, %q, or be left out", own)))
		}
	}
	same("node", check.Node, r.Node)
	same("serviceId", check.ServiceID, cmp.Or(r.Service.ID, r.Service.Name))
	same("namespace", check.Namespace, cmp.Or(r.Service.Namespace, "default"))
	at = at.Child("definition")
	c.forwardDuration(at.Child("intervalDuration"), check.Definition.IntervalDuration)
	c.forwardDuration(at.Child("timeoutDuration"), check.Definition.TimeoutDuration)
	if at := at.Child("deregisterCriticalServiceAfterDuration"); c.forwardDuration(at, check.Definition.DeregisterCriticalServiceAfterDuration) > 0 {
		c.warn(at, "Lictor registers the instance again at once, with the status that is declared")
	}
}

func peeringAcceptor(c *checker, at *field.Path, acceptor *v1beta1.PeeringAcceptorEntry) {
	c.peerSecret(at, acceptor.Peer.Secret)
	for i, address := range acceptor.ServerExternalAddresses {
		if host, port, err := net.SplitHostPort(address); err != nil || host == "" || port == "" {
			c.add(field.Invalid(at.Child("serverExternalAddresses").Index(i), address, "must be host:port"))
		}
	}
}

func peeringDialer(c *checker, at *field.Path, dialer *v1beta1.PeeringDialerEntry) {
	c.peerSecret(at, dialer.Peer.Secret)
}

func (c *checker) peerSecret(at *field.Path, secret v1beta1.PeerSecret) {
	at = at.Child("peer", "secret")
	c.require(at.Child("name"), secret.Name != "", "the Secret for the peering token")
	c.secretKey(at, secret.LocalSecretKey)
	c.oneOf(at.Child("backend"), secret.Backend, "kubernetes")
}
