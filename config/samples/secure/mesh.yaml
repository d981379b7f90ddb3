# Two Consuls with ACLs. East has an external database behind a gateway, and exports its api to west.
# docs/recipes/secure-mesh.md explains it, and `make demo SAMPLES=secure` shows the commands to run before applying it.
apiVersion: lictor.dev/v1beta1
kind: ConsulCluster
metadata:
  name: east
spec:
  address: https://consul.east.example.com:8501
  allowedNamespaces: {}
  login: {authMethod: lictor, audience: "consul://consul.east.example.com:8501"} # as `lictor acl init` prints it
  acl:
    tokenSecretRef: {name: east-acl-token}
    namespaces:
      matchLabels: {kubernetes.io/metadata.name: mesh}
---
apiVersion: lictor.dev/v1beta1
kind: ConsulCluster
metadata:
  name: west
spec:
  address: https://consul.west.example.com:8501
  allowedNamespaces: {}
  login: {authMethod: lictor, audience: "consul://consul.west.example.com:8501"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: mesh
---
# The operator may write this namespace's Secrets only because of these two.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: lictor-secrets, namespace: mesh}
rules:
- {apiGroups: [""], resources: [secrets], verbs: [get, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: lictor-secrets, namespace: mesh}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: lictor-secrets}
subjects:
- {kind: ServiceAccount, name: lictor-operator, namespace: lictor-system}
---
apiVersion: lictor.dev/v1beta1
kind: PeeringDialer
metadata: {name: east, namespace: mesh}
spec:
  target: {cluster: west}
  entry:
    peer:
      secret: {name: east-west}
---
apiVersion: lictor.dev/v1beta1
kind: PeeringAcceptor
metadata: {name: west, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    peer:
      secret: {name: east-west}
---
apiVersion: lictor.dev/v1beta1
kind: ExportedServices
metadata: {name: default, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    services:
    - name: api
      consumers: [{peer: west}]
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: api, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    destination: {name: api}
    sources: [{name: web, peer: west, action: allow}]
---
apiVersion: lictor.dev/v1beta1
kind: Registration
metadata: {name: orders-db, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    node: orders-db
    address: orders.db.example.com
    service: {name: orders-db, port: 5432}
---
apiVersion: lictor.dev/v1beta1
kind: TerminatingGateway
metadata: {name: egress, namespace: mesh}
spec:
  target: {cluster: east}
  aclRole: egress
  entry:
    services: [{name: orders-db}]
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata: {name: orders-db, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    destination: {name: orders-db}
    sources: [{name: api, action: allow}]
---
# DNS queries carry no token, so they have the rights of the anonymous one.
apiVersion: lictor.dev/v1beta1
kind: ACLToken
metadata: {name: dns, namespace: mesh}
spec:
  target: {cluster: east}
  name: anonymous
  entry:
    policies: [{name: dns}]
---
apiVersion: lictor.dev/v1beta1
kind: ACLPolicy
metadata: {name: dns, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    rules: |
      service_prefix "" { policy = "read" }
      node_prefix "" { policy = "read" }
---
# The gateway's pods read their token from the Secret egress.
apiVersion: lictor.dev/v1beta1
kind: ACLToken
metadata: {name: egress, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    roles: [{name: egress}]
---
apiVersion: lictor.dev/v1beta1
kind: ACLRole
metadata: {name: egress, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    policies: [{name: egress}]
---
apiVersion: lictor.dev/v1beta1
kind: ACLPolicy
metadata: {name: egress, namespace: mesh}
spec:
  target: {cluster: east}
  entry:
    rules: |
      service "egress" { policy = "write" }
      node_prefix "" { policy = "read" }
