# The shop team's own files.
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata: {name: shop, namespace: shop}
spec:
  entry: {protocol: http}
---
apiVersion: lictor.dev/v1beta1
kind: IngressGateway
metadata: {name: edge, namespace: shop}
spec:
  contributeTo: {namespace: platform, name: edge}
  entry:
    listeners:
    - port: 8080
      protocol: http
      services:
      - {name: shop, hosts: [shop.example.com]}
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: shop-to-payments, namespace: shop}
spec:
  contributeTo: {namespace: payments, name: payments}
  entry:
    destination: {name: payments}
    sources:
    - name: shop
      permissions:
      - {action: allow, http: {pathExact: /v1/charges, methods: [POST]}}
