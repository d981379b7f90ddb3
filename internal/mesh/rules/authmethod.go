package rules

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/spelling"
)

func init() { register(aclAuthMethod) }

var (
	// jwtKeySources are the ways to verify a JWT, of which a method has exactly one.
	jwtKeySources = []string{"JWKSURL", "JWTValidationPubKeys", "OIDCDiscoveryURL"}
	claimSettings = []string{"BoundAudiences", "ClaimMappings", "JWTSupportedAlgs", "ListClaimMappings", "OIDCDiscoveryCACert"}
)

// methodSettings holds the keys of each type's config. Consul refuses any other, but a newer one may have more.
var methodSettings = map[string][]string{
	"jwt": slices.Concat(jwtKeySources, claimSettings,
		[]string{"BoundIssuer", "ClockSkewLeeway", "ExpirationLeeway", "JWKSCACert", "NotBeforeLeeway"}),
	"kubernetes": {"CACert", "ConsulNamespaceOverrides", "ConsulNamespacePrefix", "Host", "MapNamespaces", "ServiceAccountJWT"},
	"aws-iam": {
		"AllowedSTSHeaderValues", "BoundIAMPrincipalARNs", "EnableIAMEntityDetails", "IAMEndpoint", "IAMEntityTags", "MaxRetries",
		"STSEndpoint", "ServerIDHeaderValue",
	},
	"oidc": slices.Concat(claimSettings, []string{
		"AllowedRedirectURIs", "OIDCACRValues", "OIDCClientAssertion", "OIDCClientID", "OIDCClientSecret", "OIDCClientUsePKCE",
		"OIDCDiscoveryURL", "OIDCLogoutURL", "OIDCPostLogoutRedirectURIs", "OIDCScopes", "VerboseOIDCLogging",
	}),
}

// requiredSettings holds those that a type cannot do without.
var requiredSettings = map[string][]string{
	"kubernetes": {"CACert", "Host"},
	"aws-iam":    {"BoundIAMPrincipalARNs"},
	"oidc":       {"AllowedRedirectURIs", "OIDCClientID", "OIDCDiscoveryURL"},
}

func aclAuthMethod(c *checker, at *field.Path, method *v1beta1.ACLAuthMethodEntry) {
	c.description(at, method.Description)
	c.require(at.Child("type"), method.Type != "", "")
	c.oneOf(at.Child("type"), method.Type, slices.Sorted(maps.Keys(methodSettings))...)
	c.oneOf(at.Child("tokenLocality"), method.TokenLocality, "local", "global")
	c.rotationAge(at.Child("maxTokenTTL"), method.MaxTokenTTL)
	for i, rule := range method.NamespaceRules {
		at := at.Child("namespaceRules").Index(i)
		c.expression(at.Child("selector"), rule.Selector)
		c.require(at.Child("bindNamespace"), rule.BindNamespace != "", "")
	}
	config := c.freeForm(at.Child("config"), method.Config)
	if _, path := entry.CutSecret(method.DeepCopy()); path != "" {
		c.add(field.Forbidden(at.Child("config", path), "is a secret: put it in a Secret, and name that in secretRef"))
	}
	if methodSettings[method.Type] == nil {
		return
	}
	c.methodConfig(at.Child("config"), method.Type, config)

	at = at.Child("secretRef")
	named := method.SecretRef != v1beta1.LocalSecretKey{}
	c.require(at.Child("name"), method.SecretRef.Name != "" || !named && method.Type != "kubernetes", "the Secret for the config's secret")
	c.forbid(at, named && entry.SecretPath(method) == nil, "the type "+method.Type+" has no secret")
	c.secretKey(at, method.SecretRef)
}

func (c *checker) methodConfig(at *field.Path, methodType string, config map[string]jsonTree) {
	known := methodSettings[methodType]
	given := seen{}
	set := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(config)) {
		given.once(c, at.Child(key), strings.ToLower(key))
		switch nearest := spelling.Nearest(key, known); {
		case strings.EqualFold(key, nearest):
			list, isList := config[key].([]jsonTree)
			set[nearest] = config[key] != nil && config[key] != "" && (!isList || len(list) > 0)
		case nearest != "":
			c.add(field.Forbidden(at.Child(key), "is no setting of the type "+methodType+"; did you mean "+nearest+"?"))
		default:
			c.warn(at.Child(key), "is no setting of the type %s that Lictor knows, so only a newer Consul can take it", methodType)
		}
	}
	for _, key := range requiredSettings[methodType] {
		c.require(at.Child(key), set[key], "")
	}
	if methodType == "jwt" {
		var sources []choice
		for _, key := range jwtKeySources {
			sources = append(sources, choice{key, set[key]})
		}
		c.exactlyOne(at, sources...)
	}
}
