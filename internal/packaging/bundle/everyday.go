package bundle

// everyday lists, for each kind, the fields that its form shows at once, in order. A field's own fields come with it.
// The rest is under "advanced". Paths are those of v1beta1, without the index of a list.
var everyday = map[string][]string{
	"ConsulCluster": {"address", "allowedNamespaces", "tokenSecretRef", "tls"},
	"Fleet":         {"allowedNamespaces", "serviceOwners"},
	"WebhookPolicy": {"defaults.enforcement", "defaults.failurePolicy"},
	"Application": {
		"destination", "entries.kind", "entries.name", "entries.entry",
		"syncPolicies.name", "syncPolicies.destination", "syncPolicies.trafficSteps", "syncPolicies.healthChecks",
	},

	"ACLPolicy":       {"entry.rules", "entry.description"},
	"ACLRole":         {"entry.policies", "entry.serviceIdentities", "entry.description"},
	"ACLAuthMethod":   {"entry.type", "entry.config", "entry.secretRef", "entry.description"},
	"ACLBindingRule":  {"entry.authMethod", "entry.selector", "entry.bindType", "entry.bindName"},
	"ACLToken":        {"entry.policies", "entry.roles", "entry.serviceIdentities", "entry.secret", "entry.rotation"},
	"PeeringAcceptor": {"entry.peer"},
	"PeeringDialer":   {"entry.peer"},
	"Registration":    {"entry.node", "entry.address", "entry.service.name", "entry.service.port", "entry.service.tags"},

	"Mesh":                     {"entry.transparentProxy", "entry.peering"},
	"RateLimit":                {"entry.config"},
	"ControlPlaneRequestLimit": {"entry.mode", "entry.readRate", "entry.writeRate"},
	"JWTProvider":              {"entry.issuer", "entry.audiences", "entry.jsonWebKeySet.remote.uri"},
	"SamenessGroup":            {"entry.members", "entry.includeLocal", "entry.defaultForFailover"},
	"ProxyDefaults":            {"entry.config", "entry.mode", "entry.meshGateway"},
	"ServiceDefaults":          {"entry.protocol", "entry.meshGateway"},
	"ServiceResolver":          {"entry.subsets", "entry.defaultSubset", "entry.connectTimeout", "entry.requestTimeout"},
	"ServiceSplitter":          {"entry.splits.weight", "entry.splits.service", "entry.splits.serviceSubset"},
	"ServiceRouter": {
		"entry.routes.match.http.pathPrefix", "entry.routes.match.http.pathExact", "entry.routes.match.http.methods",
		"entry.routes.destination.service", "entry.routes.destination.serviceSubset", "entry.routes.destination.requestTimeout",
	},
	"IngressGateway":     {"entry.listeners.port", "entry.listeners.protocol", "entry.listeners.services.name", "entry.listeners.services.hosts"},
	"TerminatingGateway": {"entry.services.name", "entry.services.caFile", "entry.services.sni"},
	"ExportedServices":   {"entry.services.name", "entry.services.consumers"},
	"ServiceIntentions":  {"entry.destination.name", "entry.sources.name", "entry.sources.action"},
}

// hidden lists the fields that a schema has and a form should not offer, because admission refuses them,
// or because they are there only so that consul-k8s's manifests apply.
var hidden = map[string][]string{
	"ServiceIntentions":        {"name"},
	"Registration":             {"name"},
	"ControlPlaneRequestLimit": {"entry.perparedQuery"},
	"JWTProvider":              {"entry.jsonWebKeySet.remote.UseSNI"},
	"TerminatingGateway":       {"entry.deployment", "entry.services.secretRef"},
}
