package rules

import (
	"math"
	"net"
	"net/url"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
)

// FleetLabelPath is where a ConsulCluster names its fleet.
var FleetLabelPath = field.NewPath("metadata", "labels").Key(v1beta1.FleetLabel)

// SecretUse is a Secret that a ConsulCluster names, and where.
type SecretUse struct {
	Name string
	Path *field.Path
}

// SecretsOf lists the Secrets that a ConsulCluster names.
func SecretsOf(spec *v1beta1.ConsulClusterSpec) []SecretUse {
	at := field.NewPath("spec")
	uses := secretsAt(at, spec.TokenSecretRef, spec.TLS)
	if acl := spec.ACL; acl != nil {
		uses = append(uses, secretsAt(at.Child("acl"), acl.TokenSecretRef, nil)...)
	}
	if server := spec.Prometheus; server != nil {
		at := at.Child("prometheus")
		uses = append(uses, secretsAt(at, server.TokenSecretRef, server.TLS)...)
		if ref := server.BasicAuthSecretRef; ref != nil {
			uses = append(uses, SecretUse{ref.Name, at.Child("basicAuthSecretRef", "name")})
		}
		if ref := server.TenantSecretRef; ref != nil {
			uses = append(uses, SecretUse{ref.Name, at.Child("tenantSecretRef", "name")})
		}
	}
	return uses
}

func secretsAt(at *field.Path, token *v1beta1.SecretKeyRef, tls *v1beta1.ClusterTLS) (uses []SecretUse) {
	if token != nil {
		uses = append(uses, SecretUse{token.Name, at.Child("tokenSecretRef", "name")})
	}
	if tls == nil {
		return uses
	}
	if ref := tls.CASecretRef; ref != nil {
		uses = append(uses, SecretUse{ref.Name, at.Child("tls", "caSecretRef", "name")})
	}
	if ref := tls.ClientCertSecretRef; ref != nil {
		uses = append(uses, SecretUse{ref.Name, at.Child("tls", "clientCertSecretRef", "name")})
	}
	return uses
}

// Cluster validates a ConsulCluster.
func Cluster(cluster *v1beta1.ConsulCluster) Findings {
	var c checker
	spec, at := &cluster.Spec, field.NewPath("spec")
	if !c.specFits(at, cluster) {
		return c.Findings
	}
	c.add(Unknown(cluster, cluster.Unknown)...)
	c.fleetName(FleetLabelPath, cluster.Fleet())
	c.address(at, spec.Address, "https://consul.example.com:8501", spec.TLS, spec.AllowTokenOverHTTP,
		choice{"tokenSecretRef", spec.TokenSecretRef != nil}, choice{"login", spec.Login != nil}, choice{"acl", spec.ACL != nil})
	if server := spec.Prometheus; server != nil {
		credentials := []choice{{"tokenSecretRef", server.TokenSecretRef != nil}, {"basicAuthSecretRef", server.BasicAuthSecretRef != nil}}
		c.address(at.Child("prometheus"), server.Address, "https://prometheus.example.com", server.TLS, server.AllowTokenOverHTTP, credentials...)
		c.atMostOne(at.Child("prometheus"), credentials...)
	}
	c.login(at, spec)
	c.clusterACL(at.Child("acl"), spec)
	c.require(at.Child("allowedNamespaces"), spec.AllowedNamespaces != nil, "{} selects every namespace")
	c.selector(at.Child("allowedNamespaces"), spec.AllowedNamespaces)
	c.selector(at.Child("adminNamespaces"), spec.AdminNamespaces)
	c.ownership(at, spec.ServiceOwnership)
	for _, use := range SecretsOf(spec) {
		c.require(use.Path, use.Name != "", "")
		c.objectName(use.Path, use.Name)
	}
	if guard := spec.RemovalGuard; guard != nil {
		at := at.Child("removalGuard")
		c.between(at.Child("maxEntries"), int64(ptr.Deref(guard.MaxEntries, 0)), 0, math.MaxInt32)
		c.between(at.Child("maxPercent"), int64(ptr.Deref(guard.MaxPercent, 0)), 0, 100)
	}
	c.format(at.Child("partition"), spec.Partition, validation.IsDNS1123Label)
	if mapping := spec.Namespaces; mapping != nil {
		at := at.Child("namespaces")
		c.atMostOne(at, choice{"mirror", mapping.Mirror}, choice{"destination", mapping.Destination != ""})
		c.format(at.Child("destination"), mapping.Destination, validation.IsDNS1123Label)
		c.forbid(at.Child("prefix"), mapping.Prefix != "" && !mapping.Mirror, "needs mirror")
		c.format(at.Child("prefix"), mapping.Prefix, func(prefix string) []string { return validation.IsDNS1123Label(prefix + "a") })
	}
	return c.Findings
}

// operatorAccount is the operator's own ServiceAccount under every packaging.
const operatorAccount = "lictor-operator"

func (c *checker) login(at *field.Path, spec *v1beta1.ConsulClusterSpec) {
	login := spec.Login
	if login == nil {
		return
	}
	c.atMostOne(at, choice{"tokenSecretRef", spec.TokenSecretRef != nil}, choice{"login", true})
	at = at.Child("login")
	c.authMethod(at.Child("authMethod"), login.AuthMethod)
	c.objectName(at.Child("serviceAccountName"), login.ServiceAccountName)
	c.forbid(at.Child("serviceAccountName"), login.ServiceAccountName == operatorAccount, "would give Consul the operator's rights in Kubernetes")
}

func (c *checker) clusterACL(at *field.Path, spec *v1beta1.ConsulClusterSpec) {
	acl := spec.ACL
	if acl == nil {
		return
	}
	c.require(at.Child("tokenSecretRef"), acl.TokenSecretRef != nil, `a token with acl = "write"`)
	if acl.TokenSecretRef != nil && spec.TokenSecretRef != nil && *acl.TokenSecretRef == *spec.TokenSecretRef {
		c.warn(at.Child("tokenSecretRef"), `is also spec.tokenSecretRef, so every request is made with acl = "write"`)
	}
	c.require(at.Child("namespaces"), acl.Namespaces != nil, "those that it selects can give themselves any right in Consul")
	c.selector(at.Child("namespaces"), acl.Namespaces)
}

// address checks a server's URL. tokens are the fields that send it one.
func (c *checker) address(at *field.Path, text, example string, tls *v1beta1.ClusterTLS, overHTTP bool, tokens ...choice) {
	// The value is left out of each error, since a mistaken address may hold a password or a token.
	invalid := func(why string) { c.add(field.Invalid(at.Child("address"), field.OmitValueType{}, why)) }
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		invalid("must be an http or https URL, such as " + example)
		return
	}
	if address.User != nil || address.RawQuery != "" || address.ForceQuery || address.Fragment != "" {
		invalid("must have no user, password, query or fragment")
	}
	if port, err := strconv.Atoi(address.Port()); address.Port() != "" && (err != nil || port < 1 || port > math.MaxUint16) {
		invalid("its port must be between 1 and 65535")
	}
	if address.Scheme == "https" {
		return
	}
	c.forbid(at.Child("tls"), tls != nil && *tls != v1beta1.ClusterTLS{}, "needs an https address")
	loopback := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	for _, token := range tokens {
		c.forbid(at.Child(token.name), token.set && !overHTTP && !loopback,
			"the token would travel over plain HTTP: use an https address, or set "+at.Child("allowTokenOverHTTP").String())
	}
}

// Fleet validates a Fleet.
func Fleet(fleet *v1beta1.Fleet) Findings {
	var c checker
	if !c.specFits(field.NewPath("spec"), fleet) {
		return c.Findings
	}
	c.add(Unknown(fleet, fleet.Unknown)...)
	c.fleetName(field.NewPath("metadata", "name"), fleet.Name)
	c.selector(field.NewPath("spec", "allowedNamespaces"), fleet.Spec.AllowedNamespaces)
	c.ownership(field.NewPath("spec"), fleet.Spec.ServiceOwnership)
	return c.Findings
}
