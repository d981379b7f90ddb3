package rules

import (
	"encoding/base64"
	"net/url"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
)

func init() { register((*checker).jwtProvider) }

func (c *checker) jwtProvider(at *field.Path, body *v1beta1.JWTProviderEntry) {
	keys, keysAt := body.JSONWebKeySet, at.Child("jsonWebKeySet")
	c.exactlyOne(keysAt, choice{"local", keys.Local != nil}, choice{"remote", keys.Remote != nil})
	if local := keys.Local; local != nil {
		c.exactlyOne(keysAt.Child("local"), choice{"jwks", local.JWKS != ""}, choice{"filename", local.Filename != ""})
		if _, err := base64.StdEncoding.DecodeString(local.JWKS); err != nil {
			c.add(field.Invalid(keysAt.Child("local", "jwks"), field.OmitValueType{}, "must be base64: "+err.Error()))
		}
	}
	if keys.Remote != nil {
		c.remoteKeys(keysAt.Child("remote"), keys.Remote)
	}
	for i, location := range body.Locations {
		at := at.Child("locations").Index(i)
		header, param, cookie := location.Header, location.QueryParam, location.Cookie
		c.exactlyOne(at, choice{"header", header != nil}, choice{"queryParam", param != nil}, choice{"cookie", cookie != nil})
		c.require(at.Child("header", "name"), header == nil || header.Name != "", "")
		c.require(at.Child("queryParam", "name"), param == nil || param.Name != "", "")
		c.require(at.Child("cookie", "name"), cookie == nil || cookie.Name != "", "")
	}
	c.require(at.Child("forwarding", "headerName"), body.Forwarding == nil || body.Forwarding.HeaderName != "", "")
}

func (c *checker) remoteKeys(at *field.Path, remote *v1beta1.RemoteJWKS) {
	if _, err := url.ParseRequestURI(remote.URI); err != nil {
		c.add(field.Invalid(at.Child("uri"), remote.URI, "must be a URL"))
	}
	c.forwardDuration(at.Child("cacheDuration"), remote.CacheDuration)
	c.forbid(at.Child("UseSNI"), remote.UseSNI && !ptr.Deref(remote.LowerUseSNI, true), "is another spelling of useSNI, which says otherwise: keep one")

	backOff, backOffAt := remote.RetryPolicy.RetryPolicyBackOff, at.Child("retryPolicy", "retryPolicyBackOff")
	base := c.forwardDuration(backOffAt.Child("baseInterval"), backOff.BaseInterval)
	if longest := c.forwardDuration(backOffAt.Child("maxInterval"), backOff.MaxInterval); longest > 0 && longest < base {
		c.add(field.Invalid(backOffAt.Child("maxInterval"), backOff.MaxInterval, "must not be below baseInterval"))
	}

	cluster, at := remote.JWKSCluster, at.Child("jwksCluster")
	c.oneOf(at.Child("discoveryType"), cluster.DiscoveryType, "STRICT_DNS", "STATIC", "LOGICAL_DNS", "EDS", "ORIGINAL_DST")
	c.forwardDuration(at.Child("connectTimeout"), cluster.ConnectTimeout)
	trust := cluster.TLSCertificates
	if trust == nil {
		return
	}
	at = at.Child("tlsCertificates")
	c.exactlyOne(at, choice{"caCertificateProviderInstance", trust.CaCertificateProviderInstance != nil},
		choice{"trustedCA", trust.TrustedCA != nil})
	if ca := trust.TrustedCA; ca != nil {
		c.exactlyOne(at.Child("trustedCA"), choice{"filename", ca.Filename != ""},
			choice{"environmentVariable", ca.EnvironmentVariable != ""},
			choice{"inlineString", ca.InlineString != ""}, choice{"inlineBytes", len(ca.InlineBytes) > 0})
	}
}
