# A patch for Argo CD's ConfigMap argocd-cm. A wildcard would have to share one key with everyone else's checks.
data:
  resource.customizations.health.lictor.dev_Application: &health |
    local health = {status = "Progressing", message = "Waiting for Lictor"}
    if obj.status == nil or obj.status.conditions == nil or obj.status.observedGeneration ~= obj.metadata.generation then
      return health
    end
    for _, condition in ipairs(obj.status.conditions) do
      if condition.type == "Stalled" and condition.status == "True" then
        return {status = "Degraded", message = condition.message}
      end
      if condition.type == "Ready" or condition.type == "Synced" then
        health.message = condition.message
        if condition.status == "True" then
          health.status = "Healthy"
        elseif condition.reason == "Suspended" then
          health.status = "Suspended"
        end
      end
    end
    return health
  resource.customizations.health.lictor.dev_ACLAuthMethod: *health
  resource.customizations.health.lictor.dev_ACLBindingRule: *health
  resource.customizations.health.lictor.dev_ACLPolicy: *health
  resource.customizations.health.lictor.dev_ACLRole: *health
  resource.customizations.health.lictor.dev_ACLToken: *health
  resource.customizations.health.lictor.dev_ConsulCluster: *health
  resource.customizations.health.lictor.dev_ControlPlaneRequestLimit: *health
  resource.customizations.health.lictor.dev_ExportedServices: *health
  resource.customizations.health.lictor.dev_Fleet: *health
  resource.customizations.health.lictor.dev_IngressGateway: *health
  resource.customizations.health.lictor.dev_JWTProvider: *health
  resource.customizations.health.lictor.dev_Mesh: *health
  resource.customizations.health.lictor.dev_PeeringAcceptor: *health
  resource.customizations.health.lictor.dev_PeeringDialer: *health
  resource.customizations.health.lictor.dev_ProxyDefaults: *health
  resource.customizations.health.lictor.dev_RateLimit: *health
  resource.customizations.health.lictor.dev_Registration: *health
  resource.customizations.health.lictor.dev_SamenessGroup: *health
  resource.customizations.health.lictor.dev_ServiceDefaults: *health
  resource.customizations.health.lictor.dev_ServiceIntentions: *health
  resource.customizations.health.lictor.dev_ServiceResolver: *health
  resource.customizations.health.lictor.dev_ServiceRouter: *health
  resource.customizations.health.lictor.dev_ServiceSplitter: *health
  resource.customizations.health.lictor.dev_TerminatingGateway: *health
  resource.customizations.health.lictor.dev_WebhookPolicy: *health
