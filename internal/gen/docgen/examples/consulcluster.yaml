apiVersion: lictor.dev/v1beta1
kind: ConsulCluster
metadata:
  name: default
spec:
  address: https://consul.example.com:8501
  # Both Secrets are in the operator's namespace.
  tokenSecretRef:
    name: consul-token
  tls:
    caSecretRef:
      name: consul-ca
  # Only namespaces with this label may write to Consul.
  allowedNamespaces:
    matchLabels:
      mesh: enabled
  # Only the namespace payments may write the entries of these services.
  serviceOwners:
  - services: [payments, "pay-*"]
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: payments
