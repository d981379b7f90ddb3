# The payments team's own files.
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata: {name: payments, namespace: payments}
spec:
  entry: {protocol: http}
---
apiVersion: lictor.dev/v1beta1
kind: IngressGateway
metadata: {name: edge, namespace: payments}
spec:
  contributeTo: {namespace: platform, name: edge}
  entry:
    listeners:
    - port: 8080
      protocol: http
      services:
      - {name: payments, hosts: [pay.example.com]}
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: payments, namespace: payments}
spec:
  entry:
    destination: {name: payments}
    sources:
    - {name: edge, action: allow}
    - {name: "*", action: deny}
  shareWith:
    grants:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
      sources: [shop, "shop-*"]
      permissions:
      - {action: allow, http: {pathPrefix: /v1/, methods: [GET, POST]}}
