# The kinds that are not config entries. Each does something only on a cluster that is set up for it.
# Each is suspended, so that applying it writes nothing to Consul. Remove that setting from your own copy.
# Once a v1alpha1 object exists, only v1beta1 can change that setting.
apiVersion: lictor.dev/v1beta1
kind: ACLPolicy
metadata:
  name: read-catalog
spec:
  suspend: true
  entry:
    rules: |
      service_prefix "" { policy = "read" }
      node_prefix "" { policy = "read" }
---
apiVersion: lictor.dev/v1beta1
kind: ACLRole
metadata:
  name: dashboards
spec:
  suspend: true
  entry:
    policies:
    - name: read-catalog
---
apiVersion: lictor.dev/v1beta1
kind: ACLAuthMethod
metadata:
  name: nomad-workloads
spec:
  suspend: true
  entry:
    type: jwt
    config:
      JWKSURL: https://nomad.example.com:4646/.well-known/jwks.json
      BoundAudiences: [consul.io]
      ClaimMappings: {nomad_namespace: nomad_namespace, nomad_service: nomad_service}
---
apiVersion: lictor.dev/v1beta1
kind: ACLBindingRule
metadata:
  name: dashboards
spec:
  suspend: true
  entry:
    authMethod: kubernetes
    selector: serviceaccount.namespace == monitoring
    bindType: role
    bindName: dashboards
---
apiVersion: lictor.dev/v1beta1
kind: ACLToken
metadata:
  name: dashboard
spec:
  suspend: true
  entry:
    roles:
    - name: dashboards
    rotation:
      every: 720h
---
apiVersion: lictor.dev/v1beta1
kind: Registration
metadata:
  name: billing
spec:
  suspend: true
  entry:
    node: billing
    address: billing.example.com
    service:
      name: billing
      port: 443
---
apiVersion: lictor.dev/v1alpha1
kind: Registration
metadata:
  name: ledger
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  node: ledger
  address: ledger.example.com
  nodeMeta:
    external-node: "true"
  service:
    name: ledger
    port: 5432
  check:
    checkId: ledger
    name: ledger accepts connections
    status: passing
    definition:
      tcp: ledger.example.com:5432
      intervalDuration: 10s
---
apiVersion: lictor.dev/v1beta1
kind: PeeringAcceptor
metadata:
  name: warehouse
spec:
  suspend: true
  entry:
    peer:
      secret:
        name: for-warehouse
---
apiVersion: lictor.dev/v1alpha1
kind: PeeringAcceptor
metadata:
  name: depot
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  peer:
    secret:
      name: for-depot
      key: data
      backend: kubernetes
---
apiVersion: lictor.dev/v1beta1
kind: PeeringDialer
metadata:
  name: office
spec:
  suspend: true
  entry:
    peer:
      secret:
        name: from-office
---
apiVersion: lictor.dev/v1alpha1
kind: PeeringDialer
metadata:
  name: branch
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  peer:
    secret:
      name: from-branch
      key: data
      backend: kubernetes
