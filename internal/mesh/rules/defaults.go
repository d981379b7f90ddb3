package rules

import (
	"encoding/json"
	"math"
	"net"
	"strings"

	"github.com/miekg/dns"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

func init() {
	register((*checker).serviceDefaults)
	register((*checker).proxyDefaults)
}

func (c *checker) serviceDefaults(at *field.Path, body *v1beta1.ServiceDefaultsEntry) {
	c.protocol(at.Child("protocol"), body.Protocol)
	c.proxyModes(at, body.Mode, body.MutualTLSMode, body.TransparentProxy)
	c.meshGateway(at, body.MeshGateway)
	c.expose(at.Child("expose"), body.Expose)
	c.envoyExtensions(at.Child("envoyExtensions"), body.EnvoyExtensions)
	c.oneOf(at.Child("balanceInboundConnections"), body.BalanceInboundConnections, "exact_balance")
	c.optional(at.Child("maxRequestHeadersKB"), body.MaxRequestHeadersKB, math.MaxUint32)
	c.rateLimits(at.Child("rateLimits", "instanceLevel"), body.RateLimits.InstanceLevel)

	upstreams := body.UpstreamConfig
	c.atMostOne(at,
		choice{"upstreamConfig", len(upstreams.Overrides) > 0 || upstreams.Defaults != v1beta1.Upstream{}},
		choice{"destination", body.Destination != nil})
	c.upstreams(at.Child("upstreamConfig"), upstreams)
	if body.Destination != nil {
		c.externalDestination(at.Child("destination"), body.Destination)
	}
}

func (c *checker) upstreams(at *field.Path, config v1beta1.UpstreamConfig) {
	const forAll = "defaults apply to every upstream: use overrides for one"
	defaults := at.Child("defaults")
	c.forbid(defaults.Child("name"), config.Defaults.Name != "", forAll)
	c.forbid(defaults.Child("namespace"), config.Defaults.Namespace != "", forAll)
	c.forbid(defaults.Child("partition"), config.Defaults.Partition != "", forAll)
	c.forbid(defaults.Child("peer"), config.Defaults.Peer != "", forAll)
	c.upstream(defaults, config.Defaults)
	for i, override := range config.Overrides {
		at := at.Child("overrides").Index(i)
		c.require(at.Child("name"), override.Name != "", "")
		c.forbid(at.Child("name"), override.Name == entry.Wildcard, "must name one service: defaults cover them all")
		c.forbid(at.Child("namespace"), override.Namespace == entry.Wildcard, "must name one namespace")
		c.upstream(at, override)
	}
}

func (c *checker) upstream(at *field.Path, upstream v1beta1.Upstream) {
	c.protocol(at.Child("protocol"), upstream.Protocol)
	c.limits(at.Child("limits"), upstream.Limits)
	c.passiveHealthCheck(at.Child("limits"), upstream.Limits.PassiveHealthCheck)
	c.passiveHealthCheck(at, upstream.PassiveHealthCheck)
	c.oneOf(at.Child("balanceOutboundConnections"), upstream.BalanceOutboundConnections, "exact_balance")
	c.meshGateway(at, upstream.MeshGateway)
	if upstream.ConnectTimeoutMs < 0 {
		c.warn(at.Child("connectTimeoutMs"), "Consul treats a negative timeout as unset")
	}
}

func (c *checker) externalDestination(at *field.Path, destination *v1beta1.ExternalDestination) {
	c.require(at.Child("addresses"), len(destination.Addresses) > 0, "")
	listed := seen{}
	for i, address := range destination.Addresses {
		at := at.Child("addresses").Index(i)
		listed.once(c, at, address)
		if _, isName := dns.IsDomainName(address); net.ParseIP(address) == nil && (!isName || strings.Contains(address, entry.Wildcard)) {
			c.add(field.Invalid(at, address, "must be an IP address or a host name without wildcards"))
		}
	}
	c.between(at.Child("port"), destination.Port, 1, math.MaxUint16)
}

func (c *checker) rateLimits(at *field.Path, limits v1beta1.InstanceRateLimits) {
	c.requestRate(at, limits.RequestRate, limits.RequestsMaxBurst != 0)
	for i, route := range limits.Routes {
		at := at.Child("routes").Index(i)
		c.require(at, c.pathMatch(at, route.PathMatch), "needs one of pathExact, pathPrefix, pathRegex")
		c.requestRate(at, route.RequestRate, true)
	}
}

func (c *checker) requestRate(at *field.Path, rate v1beta1.RequestRate, needed bool) {
	c.require(at.Child("requestsPerSecond"), !needed || rate.RequestsPerSecond != 0, "")
	c.count(at.Child("requestsPerSecond"), rate.RequestsPerSecond)
	c.count(at.Child("requestsMaxBurst"), rate.RequestsMaxBurst)
}

func (c *checker) proxyDefaults(at *field.Path, body *v1beta1.ProxyDefaultsEntry) {
	c.proxyModes(at, body.Mode, body.MutualTLSMode, body.TransparentProxy)
	c.meshGateway(at, body.MeshGateway)
	c.expose(at.Child("expose"), body.Expose)
	c.envoyExtensions(at.Child("envoyExtensions"), body.EnvoyExtensions)
	c.failoverPolicy(at.Child("failoverPolicy"), body.FailoverPolicy)
	c.locality(at, body.PrioritizeByLocality)
	c.setting(at.Child("config"), c.freeForm(at.Child("config"), body.Config), upstreamSettings)
	if protocol, named := entry.ConfigProtocol(body.Config); named {
		c.protocol(at.Child("config", "protocol"), v1beta1.Protocol(protocol))
	}

	logs, logsAt := body.AccessLogs, at.Child("accessLogs")
	c.oneOf(logsAt.Child("type"), logs.Type, "stdout", "stderr", "file")
	c.require(logsAt.Child("path"), logs.Type != "file" || logs.Path != "", "type file needs it")
	c.forbid(logsAt.Child("path"), logs.Type != "file" && logs.Path != "", "is only for type file")
	c.atMostOne(logsAt, choice{"jsonFormat", logs.JSONFormat != ""}, choice{"textFormat", logs.TextFormat != ""})
	if logs.JSONFormat != "" && !json.Valid([]byte(logs.JSONFormat)) {
		c.add(field.Invalid(logsAt.Child("jsonFormat"), logs.JSONFormat, "must be JSON"))
	}
}

func (c *checker) proxyModes(at *field.Path, mode, mutualTLS string, transparent v1beta1.TransparentProxy) {
	c.oneOf(at.Child("mode"), mode, "direct", "transparent")
	c.oneOf(at.Child("mutualTLSMode"), mutualTLS, "strict", "permissive")
	c.port(at.Child("transparentProxy", "outboundListenerPort"), transparent.OutboundListenerPort)
}

func (c *checker) expose(at *field.Path, expose v1beta1.Expose) {
	for i, path := range expose.Paths {
		at := at.Child("paths").Index(i)
		c.absolutePath(at.Child("path"), path.Path)
		c.port(at.Child("listenerPort"), path.ListenerPort)
		c.port(at.Child("localPathPort"), path.LocalPathPort)
		c.oneOf(at.Child("protocol"), strings.ToLower(path.Protocol), "http", "http2")
	}
}

func (c *checker) envoyExtensions(at *field.Path, extensions []v1beta1.EnvoyExtension) {
	for i, extension := range extensions {
		c.require(at.Index(i).Child("name"), extension.Name != "", "")
		c.freeForm(at.Index(i).Child("arguments"), extension.Arguments)
	}
}
