apiVersion: lictor.dev/v1beta1
kind: WebhookPolicy
metadata:
  name: default
spec:
  defaults:
    timeoutSeconds: 5
  resources:
    # Refuse to delete a protected namespace while the operator is down.
    namespaces:
      failurePolicy: Fail
    # Refuse to evict protected pods in the namespaces with this label.
    pods/eviction:
      enabled: true
      namespaceSelector:
        matchLabels:
          tier: data
