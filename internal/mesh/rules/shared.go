package rules

import (
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
)

var (
	protocols = []string{"tcp", "http", "http2", "grpc"}
	methods   = []string{
		"GET", "HEAD", "POST", "PUT", "PATCH",
		"DELETE", "CONNECT", "OPTIONS", "TRACE",
	}
	// tlsVersions is in ascending order, after the automatic choice.
	tlsVersions  = []string{"TLS_AUTO", "TLSv1_0", "TLSv1_1", "TLSv1_2", "TLSv1_3"}
	cipherSuites = []string{
		"TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
		"TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
		"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
		"TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
		"TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
		"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
		"TLS_RSA_WITH_AES_128_CBC_SHA", "TLS_RSA_WITH_AES_128_GCM_SHA256",
		"TLS_RSA_WITH_AES_256_CBC_SHA", "TLS_RSA_WITH_AES_256_GCM_SHA384",
	}
)

func (c *checker) protocol(at *field.Path, protocol v1beta1.Protocol) {
	if protocol != "" && !slices.Contains(protocols, strings.ToLower(string(protocol))) {
		c.add(field.NotSupported(at, protocol, protocols))
	}
}

func (c *checker) methods(at *field.Path, list []v1beta1.HTTPMethod) {
	listed := seen{}
	for i, method := range list {
		upper := strings.ToUpper(string(method))
		if !slices.Contains(methods, upper) {
			c.add(field.NotSupported(at.Index(i), method, methods))
		}
		listed.once(c, at.Index(i), upper)
	}
}

func (c *checker) absolutePath(at *field.Path, path string) {
	if path != "" && !strings.HasPrefix(path, "/") {
		c.add(field.Invalid(at, path, `must start with "/"`))
	}
}

// pathMatch reports whether the path is tested at all.
func (c *checker) pathMatch(at *field.Path, match v1beta1.PathMatch) bool {
	c.absolutePath(at.Child("pathExact"), match.PathExact)
	c.absolutePath(at.Child("pathPrefix"), match.PathPrefix)
	c.regex(at.Child("pathRegex"), match.PathRegex)
	return c.atMostOne(at, choice{"pathExact", match.PathExact != ""}, choice{"pathPrefix", match.PathPrefix != ""},
		choice{"pathRegex", match.PathRegex != ""})
}

func (c *checker) headerMatch(at *field.Path, match v1beta1.HeaderMatch, more ...choice) {
	c.require(at.Child("name"), match.Name != "", "")
	c.regex(at.Child("regex"), match.Regex)
	c.exactlyOne(at, append([]choice{
		{"present", match.Present}, {"exact", match.Exact != ""}, {"prefix", match.Prefix != ""},
		{"suffix", match.Suffix != ""}, {"regex", match.Regex != ""},
	}, more...)...)
}

func modifies(headers v1beta1.HeaderModifiers) bool {
	return len(headers.Add)+len(headers.Set)+len(headers.Remove) > 0
}

func (c *checker) meshGateway(at *field.Path, gateway v1beta1.MeshGateway) {
	c.oneOf(at.Child("meshGateway", "mode"), gateway.Mode, "none", "local", "remote")
}

func (c *checker) failoverPolicy(at *field.Path, policy v1beta1.FailoverPolicy) {
	c.oneOf(at.Child("mode"), policy.Mode, "sequential", "order-by-locality")
}

func (c *checker) locality(at *field.Path, locality v1beta1.PrioritizeByLocality) {
	c.oneOf(at.Child("prioritizeByLocality", "mode"), locality.Mode, "none", "failover")
}

func (c *checker) optional(at *field.Path, value *int64, most int64) {
	if value != nil {
		c.between(at, *value, 0, most)
	}
}

func (c *checker) limits(at *field.Path, limits v1beta1.ConnectionLimits) {
	c.optional(at.Child("maxConnections"), limits.MaxConnections, math.MaxUint32)
	c.optional(at.Child("maxPendingRequests"), limits.MaxPendingRequests, math.MaxUint32)
	c.optional(at.Child("maxConcurrentRequests"), limits.MaxConcurrentRequests, math.MaxUint32)
}

func (c *checker) passiveHealthCheck(parent *field.Path, check *v1beta1.PassiveHealthCheck) {
	if check == nil {
		return
	}
	at := parent.Child("passiveHealthCheck")
	c.forwardDuration(at.Child("interval"), check.Interval)
	c.count(at.Child("maxFailures"), check.MaxFailures)
	c.optional(at.Child("enforcingConsecutive5xx"), check.EnforcingConsecutive5xx, 100)
	c.optional(at.Child("enforcing_consecutive_5xx"), check.OldEnforcingConsecutive5xx, 100)
	outdated(c, at, "enforcing_consecutive_5xx", "enforcingConsecutive5xx", check.OldEnforcingConsecutive5xx, check.EnforcingConsecutive5xx)
	c.optional(at.Child("consecutive5xx"), check.Consecutive5xx, math.MaxUint32)
	c.optional(at.Child("consecutiveGatewayFailure"), check.ConsecutiveGatewayFailure, math.MaxUint32)
	c.optional(at.Child("enforcingConsecutiveGatewayFailure"), check.EnforcingConsecutiveGatewayFailure, 100)
	c.optional(at.Child("maxEjectionPercent"), check.MaxEjectionPercent, 100)
	if check.BaseEjectionTime != nil {
		c.forwardDuration(at.Child("baseEjectionTime"), *check.BaseEjectionTime)
	}
}

func (c *checker) tlsParameters(at *field.Path, tls v1beta1.TLSParameters) {
	c.oneOf(at.Child("tlsMinVersion"), tls.TLSMinVersion, tlsVersions...)
	c.oneOf(at.Child("tlsMaxVersion"), tls.TLSMaxVersion, tlsVersions...)
	if highest := slices.Index(tlsVersions, tls.TLSMaxVersion); highest > 0 && highest < slices.Index(tlsVersions, tls.TLSMinVersion) {
		c.add(field.Invalid(at.Child("tlsMaxVersion"), tls.TLSMaxVersion, "must not be below tlsMinVersion"))
	}
	c.forbid(at.Child("cipherSuites"), len(tls.CipherSuites) > 0 && tls.TLSMinVersion == "TLSv1_3",
		"TLS 1.3 has no choice of suites")
	for i, suite := range tls.CipherSuites {
		if !slices.Contains(cipherSuites, suite) {
			c.add(field.NotSupported(at.Child("cipherSuites").Index(i), suite, cipherSuites))
		}
	}
}
