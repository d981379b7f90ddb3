apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: lictor-view-olm
rules:
- apiGroups:
  - lictor.dev
  resources:
  - consulclusters
  - fleets
  - applications
  - webhookpolicies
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
  - aclpolicies
  - aclroles
  - aclauthmethods
  - aclbindingrules
  - acltokens
  verbs:
  - get
  - list
  - watch
