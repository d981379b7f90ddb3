package rules

import (
	"strconv"
	"strings"

	"github.com/miekg/dns"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

func init() {
	register((*checker).ingressGateway)
	register((*checker).terminatingGateway)
}

func (c *checker) ingressGateway(at *field.Path, body *v1beta1.IngressGatewayEntry) {
	c.tlsParameters(at.Child("tls"), body.TLS.TLSParameters)
	c.require(at.Child("tls", "sds", "clusterName"), body.TLS.SDS.ClusterName != "" || body.TLS.SDS.CertResource == "",
		"certResource needs it")
	c.ingressLimits(at.Child("defaults"), body.Defaults)
	ports := seen{}
	for i, listener := range body.Listeners {
		at := at.Child("listeners").Index(i)
		ports.once(c, at.Child("port"), strconv.FormatInt(listener.Port, 10))
		c.listener(at, body.TLS, listener)
	}
}

func (c *checker) listener(at *field.Path, gateway v1beta1.GatewayTLS, listener v1beta1.IngressListener) {
	c.require(at.Child("port"), listener.Port != 0, "")
	c.port(at.Child("port"), listener.Port)
	c.protocol(at.Child("protocol"), listener.Protocol)
	var own v1beta1.SDS
	if listener.TLS != nil {
		c.tlsParameters(at.Child("tls"), listener.TLS.TLSParameters)
		own = listener.TLS.SDS
	}
	hasCluster := own.ClusterName != "" || gateway.SDS.ClusterName != ""
	needsCertificate := own.ClusterName != "" || gateway.SDS.ClusterName != "" && gateway.SDS.CertResource == ""
	c.require(at.Child("tls", "sds", "certResource"), own.CertResource != "" || !needsCertificate, "clusterName needs it")
	c.require(at.Child("tls", "sds", "clusterName"), hasCluster || own.CertResource == "", "certResource needs it")

	const httpOnly = "needs a listener with protocol http, http2 or grpc"
	tcp := listener.Protocol == "" || strings.EqualFold(string(listener.Protocol), "tcp")
	c.require(at.Child("services"), len(listener.Services) > 0 || c.shared, "")
	c.forbid(at.Child("services"), tcp && len(listener.Services) > 1, "more than one service "+httpOnly)
	services, hosts := seen{}, seen{}
	for i, service := range listener.Services {
		at := at.Child("services").Index(i)
		c.gatewayService(at, services, service.Namespace, service.Name)
		c.forbid(at.Child("name"), tcp && service.Name == entry.Wildcard, `"*" `+httpOnly)
		c.forbid(at.Child("hosts"), tcp && len(service.Hosts) > 0, httpOnly)
		c.forbid(at.Child("requestHeaders"), tcp && modifies(service.RequestHeaders), httpOnly)
		c.forbid(at.Child("responseHeaders"), tcp && modifies(service.ResponseHeaders), httpOnly)
		c.forbid(at.Child("hosts"), service.Name == entry.Wildcard && len(service.Hosts) > 0, `service "*" takes no hosts`)
		if sds := service.TLS.SDS; sds.CertResource != "" {
			c.require(at.Child("hosts"), len(service.Hosts) > 0, "a certificate of its own needs them")
			c.require(at.Child("tls", "sds", "clusterName"), hasCluster || sds.ClusterName != "", "certResource needs it")
		}
		for j, host := range service.Hosts {
			hosts.once(c, at.Child("hosts").Index(j), host)
			c.host(at.Child("hosts").Index(j), host, gateway.Enabled)
		}
		c.ingressLimits(at, service.IngressLimits)
	}
}

func (c *checker) host(at *field.Path, host string, tls bool) {
	if host == entry.Wildcard {
		c.forbid(at, tls, `"*" cannot go in the gateway's TLS certificate`)
		return
	}
	if _, isName := dns.IsDomainName(host); !isName || strings.Contains(strings.TrimPrefix(host, "*."), entry.Wildcard) {
		c.add(field.Invalid(at, host, `must be a host name, with "*" at most as its first label`))
	}
}

func (c *checker) ingressLimits(at *field.Path, limits v1beta1.IngressLimits) {
	c.limits(at, limits.ConnectionLimits)
	c.passiveHealthCheck(at, limits.PassiveHealthCheck)
}

func (c *checker) gatewayService(at *field.Path, listed seen, namespace, name string) {
	c.require(at.Child("name"), name != "", "")
	c.forbid(at.Child("namespace"), namespace == entry.Wildcard, "must name one namespace")
	listed.once(c, at.Child("name"), entry.Key{Namespace: namespace, Name: name}.QualifiedName())
}

func (c *checker) terminatingGateway(at *field.Path, body *v1beta1.TerminatingGatewayEntry) {
	if injection := body.CredentialInjection; injection != nil {
		c.forwardDuration(at.Child("credentialInjection", "messageTimeout"), injection.MessageTimeout)
	}
	c.deployment(at.Child("deployment"), body.Deployment)
	listed := seen{}
	for i, service := range body.Services {
		at := at.Child("services").Index(i)
		c.gatewayService(at, listed, service.Namespace, service.Name)
		if service.CertFile != "" || service.KeyFile != "" {
			const all = "a client certificate needs caFile, certFile and keyFile"
			c.require(at.Child("caFile"), service.CAFile != "", all)
			c.require(at.Child("certFile"), service.CertFile != "", all)
			c.require(at.Child("keyFile"), service.KeyFile != "", all)
		}
		if service.SecretRef != nil {
			c.warn(at.Child("secretRef"), "has no effect, since Lictor runs no gateways: restart the gateway when the Secret changes")
		}
	}
}
