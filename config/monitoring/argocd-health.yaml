# A patch for Argo CD's ConfigMap argocd-cm. Wildcards work only under this key.
data:
  resource.customizations: |
    "lictor.dev/*":
      health.lua: |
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
