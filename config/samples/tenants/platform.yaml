# What a platform team sets up for two tenants. See docs/reference/tenants.md.
---
apiVersion: v1
kind: Namespace
metadata: {name: platform}
---
apiVersion: v1
kind: Namespace
metadata: {name: payments}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: team, namespace: payments}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: payments}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: team, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: shop}]
---
# Every ConsulCluster that names no other fleet is in this one.
apiVersion: lictor.dev/v1beta1
kind: Fleet
metadata: {name: default}
spec:
  serviceOwners:
  - services: [payments, "pay-*"]
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: payments}}
  - services: [shop, "shop-*"]
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
  unlistedServices: FirstClaim
---
apiVersion: lictor.dev/v1beta1
kind: IngressGateway
metadata: {name: edge, namespace: platform}
spec:
  entry:
    listeners:
    - {port: 8080, protocol: http}
  shareWith:
    grants:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: payments}}
      hosts: [pay.example.com]
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
      hosts: [shop.example.com, "*.shop.example.com"]
