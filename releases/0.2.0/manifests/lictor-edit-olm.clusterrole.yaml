apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
  name: lictor-edit-olm
rules:
- apiGroups:
  - lictor.dev
  resources:
  - applications
  - meshes
  - ratelimits
  - controlplanerequestlimits
  - jwtproviders
  - samenessgroups
  - proxydefaults
  - servicedefaults
  - serviceresolvers
  - servicesplitters
  - servicerouters
  - ingressgateways
  - terminatinggateways
  - exportedservices
  - serviceintentions
  - registrations
  - peeringacceptors
  - peeringdialers
  verbs:
  - create
  - update
  - patch
  - delete
  - deletecollection
