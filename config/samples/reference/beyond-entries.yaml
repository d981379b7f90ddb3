# The kinds that are not config entries. Each does something only on a cluster that is set up for it.
apiVersion: lictor.dev/v1beta1
kind: ACLPolicy
metadata:
  name: read-catalog
spec:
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
  entry:
    policies:
    - name: read-catalog
---
apiVersion: lictor.dev/v1beta1
kind: ACLBindingRule
metadata:
  name: dashboards
spec:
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
  entry:
    peer:
      secret:
        name: for-warehouse
---
apiVersion: lictor.dev/v1alpha1
kind: PeeringAcceptor
metadata:
  name: depot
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
  entry:
    peer:
      secret:
        name: from-office
---
apiVersion: lictor.dev/v1alpha1
kind: PeeringDialer
metadata:
  name: branch
spec:
  peer:
    secret:
      name: from-branch
      key: data
      backend: kubernetes
