package kinds

import api "lictor.dev/lictor/apis/v1beta1"

// The kinds of entry, in rank order.
var (
	ACLPolicy = define[api.ACLPolicy, api.ACLPolicyList, api.ACLPolicyEntry](Kind{
		API: ACLAPI, Plural: "aclpolicies", ConsulKind: "acl-policy", Global: true,
		Description: "A named set of ACL rules.",
	})
	ACLRole = define[api.ACLRole, api.ACLRoleList, api.ACLRoleEntry](Kind{
		API: ACLAPI, Plural: "aclroles", ConsulKind: "acl-role", Global: true,
		Description: "A named set of ACL policies and identities.",
	})
	ACLAuthMethod = define[api.ACLAuthMethod, api.ACLAuthMethodList, api.ACLAuthMethodEntry](Kind{
		API: ACLAPI, Plural: "aclauthmethods", ConsulKind: "acl-auth-method", Global: true, ReadsSecret: true,
		Description: "A way to log in to Consul with a credential from elsewhere.",
	})
	ACLBindingRule = define[api.ACLBindingRule, api.ACLBindingRuleList, api.ACLBindingRuleEntry](Kind{
		API: ACLAPI, Plural: "aclbindingrules", ConsulKind: "acl-binding-rule", Global: true, ByID: true,
		Description: "The rights of those who log in through an auth method.",
	})
	ACLToken = define[api.ACLToken, api.ACLTokenList, api.ACLTokenEntry](Kind{
		API: ACLAPI, Plural: "acltokens", ConsulKind: "acl-token", Global: true, ByID: true,
		Description: "An ACL token, delivered in a Secret.",
	})
	PeeringAcceptor = define[api.PeeringAcceptor, api.PeeringAcceptorList, api.PeeringAcceptorEntry](Kind{
		API: PeeringAPI, Plural: "peeringacceptors", ConsulKind: "peering-acceptor", Global: true, Admin: true,
		Description: "The side of a peering that issues the token.",
	})
	PeeringDialer = define[api.PeeringDialer, api.PeeringDialerList, api.PeeringDialerEntry](Kind{
		API: PeeringAPI, Plural: "peeringdialers", ConsulKind: "peering-dialer", Global: true, Admin: true, ReadsSecret: true,
		Description: "The side of a peering that connects with the token.",
	})
	Registration = define[api.Registration, api.RegistrationList, api.RegistrationEntry](Kind{
		API: CatalogAPI, Plural: "registrations", ConsulKind: "registration",
		Description: "An instance of an external service in the catalog.",
	})

	Mesh = define[api.Mesh, api.MeshList, api.MeshEntry](Kind{
		Plural: "meshes", ConsulKind: "mesh", FixedName: "mesh", Nameless: true, Global: true, Admin: true,
		Description: "Settings for the whole mesh.",
	})
	RateLimit = define[api.RateLimit, api.RateLimitList, api.RateLimitEntry](Kind{
		Plural: "ratelimits", ConsulKind: "rate-limit", FixedName: "global", Global: true, Admin: true,
		Description: "Caps all requests to Consul's servers together.",
	})
	ControlPlaneRequestLimit = define[api.ControlPlaneRequestLimit, api.ControlPlaneRequestLimitList, api.ControlPlaneRequestLimitEntry](Kind{
		Plural: "controlplanerequestlimits", ConsulKind: "control-plane-request-limit", Global: true, Admin: true,
		Description: "Caps each client's requests to Consul's servers.",
	})
	JWTProvider = define[api.JWTProvider, api.JWTProviderList, api.JWTProviderEntry](Kind{
		Plural: "jwtproviders", ConsulKind: "jwt-provider", Global: true, Admin: true,
		Description: "How to verify the JSON Web Tokens of one issuer.",
	})
	SamenessGroup = define[api.SamenessGroup, api.SamenessGroupList, api.SamenessGroupEntry](Kind{
		Plural: "samenessgroups", ConsulKind: "sameness-group", Global: true, Admin: true,
		Description: "Partitions and peers whose services are interchangeable.",
	})
	ProxyDefaults = define[api.ProxyDefaults, api.ProxyDefaultsList, api.ProxyDefaultsEntry](Kind{
		Plural: "proxydefaults", ConsulKind: "proxy-defaults", FixedName: "global", Global: true, Admin: true,
		Description: "Defaults for every proxy in the mesh.",
	})
	ServiceDefaults = define[api.ServiceDefaults, api.ServiceDefaultsList, api.ServiceDefaultsEntry](Kind{
		Plural: "servicedefaults", ConsulKind: "service-defaults",
		Description: "A service's protocol and the defaults of its proxies.",
	})
	ServiceResolver = define[api.ServiceResolver, api.ServiceResolverList, api.ServiceResolverEntry](Kind{
		Plural: "serviceresolvers", ConsulKind: "service-resolver",
		Description: "A service's subsets, redirect, failover and load balancing.",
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
		Description: "The ports of an ingress gateway and the services behind them.",
	})
	TerminatingGateway = define[api.TerminatingGateway, api.TerminatingGatewayList, api.TerminatingGatewayEntry](Kind{
		Plural: "terminatinggateways", ConsulKind: "terminating-gateway", Admin: true, GrantsRights: true,
		Description: "The outside services behind a terminating gateway.",
	})
	ExportedServices = define[api.ExportedServices, api.ExportedServicesList, api.ExportedServicesEntry](Kind{
		Plural: "exportedservices", ConsulKind: "exported-services", Global: true, Admin: true,
		Description: "The services on offer to peers and other partitions.",
	})
	ServiceIntentions = define[api.ServiceIntentions, api.ServiceIntentionsList, api.ServiceIntentionsEntry](Kind{
		Plural: "serviceintentions", ConsulKind: "service-intentions", Authorizes: true,
		Description: "Which services may call a destination.",
	})
)
