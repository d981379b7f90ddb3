package kinds

import api "lictor.dev/lictor/apis/v1beta1"

// The kinds of entry, in rank order.
var (
	ACLPolicy = define[api.ACLPolicy, api.ACLPolicyList, api.ACLPolicyEntry](Kind{
		API: ACLAPI, Plural: "aclpolicies", ConsulKind: "acl-policy", Global: true,
		Description: "Defines a named set of ACL rules.",
	})
	ACLRole = define[api.ACLRole, api.ACLRoleList, api.ACLRoleEntry](Kind{
		API: ACLAPI, Plural: "aclroles", ConsulKind: "acl-role", Global: true,
		Description: "Groups ACL policies and identities for tokens to share.",
	})
	ACLAuthMethod = define[api.ACLAuthMethod, api.ACLAuthMethodList, api.ACLAuthMethodEntry](Kind{
		API: ACLAPI, Plural: "aclauthmethods", ConsulKind: "acl-auth-method", Global: true, ReadsSecret: true,
		Description: "Lets workloads or people log in to Consul with another system's credential.",
	})
	ACLBindingRule = define[api.ACLBindingRule, api.ACLBindingRuleList, api.ACLBindingRuleEntry](Kind{
		API: ACLAPI, Plural: "aclbindingrules", ConsulKind: "acl-binding-rule", Global: true, ByID: true,
		Description: "Gives rights to those who log in through an auth method.",
	})
	ACLToken = define[api.ACLToken, api.ACLTokenList, api.ACLTokenEntry](Kind{
		API: ACLAPI, Plural: "acltokens", ConsulKind: "acl-token", Global: true, ByID: true,
		Description: "Issues an ACL token, puts it in a Secret and rotates it.",
	})
	PeeringAcceptor = define[api.PeeringAcceptor, api.PeeringAcceptorList, api.PeeringAcceptorEntry](Kind{
		API: PeeringAPI, Plural: "peeringacceptors", ConsulKind: "peering-acceptor", Global: true, Admin: true,
		Description: "Offers a peering to another cluster, and issues the token for it.",
	})
	PeeringDialer = define[api.PeeringDialer, api.PeeringDialerList, api.PeeringDialerEntry](Kind{
		API: PeeringAPI, Plural: "peeringdialers", ConsulKind: "peering-dialer", Global: true, Admin: true, ReadsSecret: true,
		Description: "Connects to another cluster with its peering token.",
	})
	Registration = define[api.Registration, api.RegistrationList, api.RegistrationEntry](Kind{
		API: CatalogAPI, Plural: "registrations", ConsulKind: "registration",
		Description: "Puts an instance of an external service in Consul's catalog.",
	})

	Mesh = define[api.Mesh, api.MeshList, api.MeshEntry](Kind{
		Plural: "meshes", ConsulKind: "mesh", FixedName: "mesh", Nameless: true, Global: true, Admin: true,
		Description: "Holds settings for the whole mesh, such as TLS versions.",
	})
	RateLimit = define[api.RateLimit, api.RateLimitList, api.RateLimitEntry](Kind{
		Plural: "ratelimits", ConsulKind: "rate-limit", FixedName: "global", Global: true, Admin: true,
		Description: "Limits the rate of all requests to Consul's servers together.",
	})
	ControlPlaneRequestLimit = define[api.ControlPlaneRequestLimit, api.ControlPlaneRequestLimitList, api.ControlPlaneRequestLimitEntry](Kind{
		Plural: "controlplanerequestlimits", ConsulKind: "control-plane-request-limit", Global: true, Admin: true,
		Description: "Limits the rate of each client's requests to Consul's servers.",
	})
	JWTProvider = define[api.JWTProvider, api.JWTProviderList, api.JWTProviderEntry](Kind{
		Plural: "jwtproviders", ConsulKind: "jwt-provider", Global: true, Admin: true,
		Description: "Tells proxies how to verify the JSON Web Tokens of one issuer.",
	})
	SamenessGroup = define[api.SamenessGroup, api.SamenessGroupList, api.SamenessGroupEntry](Kind{
		Plural: "samenessgroups", ConsulKind: "sameness-group", Global: true, Admin: true,
		Description: "Groups partitions and peers whose services are interchangeable.",
	})
	ProxyDefaults = define[api.ProxyDefaults, api.ProxyDefaultsList, api.ProxyDefaultsEntry](Kind{
		Plural: "proxydefaults", ConsulKind: "proxy-defaults", FixedName: "global", Global: true, Admin: true,
		Description: "Sets the defaults of every proxy in the mesh.",
	})
	ServiceDefaults = define[api.ServiceDefaults, api.ServiceDefaultsList, api.ServiceDefaultsEntry](Kind{
		Plural: "servicedefaults", ConsulKind: "service-defaults",
		Description: "Sets a service's protocol and the defaults of its proxies.",
	})
	ServiceResolver = define[api.ServiceResolver, api.ServiceResolverList, api.ServiceResolverEntry](Kind{
		Plural: "serviceresolvers", ConsulKind: "service-resolver",
		Description: "Defines a service's subsets, redirect, failover and load balancing.",
	})
	ServiceSplitter = define[api.ServiceSplitter, api.ServiceSplitterList, api.ServiceSplitterEntry](Kind{
		Plural: "servicesplitters", ConsulKind: "service-splitter",
		Description: "Divides a service's requests by weight.",
	})
	ServiceRouter = define[api.ServiceRouter, api.ServiceRouterList, api.ServiceRouterEntry](Kind{
		Plural: "servicerouters", ConsulKind: "service-router",
		Description: "Routes a service's requests by path, header, query or method.",
	})
	IngressGateway = define[api.IngressGateway, api.IngressGatewayList, api.IngressGatewayEntry](Kind{
		Plural: "ingressgateways", ConsulKind: "ingress-gateway", Admin: true,
		Description: "Lets callers outside the mesh reach services through an ingress gateway.",
	})
	TerminatingGateway = define[api.TerminatingGateway, api.TerminatingGatewayList, api.TerminatingGatewayEntry](Kind{
		Plural: "terminatinggateways", ConsulKind: "terminating-gateway", Admin: true, GrantsRights: true,
		Description: "Lets the mesh reach external services through a terminating gateway.",
	})
	ExportedServices = define[api.ExportedServices, api.ExportedServicesList, api.ExportedServicesEntry](Kind{
		Plural: "exportedservices", ConsulKind: "exported-services", Global: true, Admin: true,
		Description: "Makes services visible to peers and other partitions.",
	})
	ServiceIntentions = define[api.ServiceIntentions, api.ServiceIntentionsList, api.ServiceIntentionsEntry](Kind{
		Plural: "serviceintentions", ConsulKind: "service-intentions", Authorizes: true,
		Description: "Says which services may call a destination.",
	})
)
