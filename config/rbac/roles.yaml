apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
  name: lictor-operator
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
- apiGroups:
  - lictor.dev
  resources:
  - consulclusters/status
  - fleets/status
  - applications/status
  - webhookpolicies/status
  - meshes/status
  - ratelimits/status
  - controlplanerequestlimits/status
  - jwtproviders/status
  - samenessgroups/status
  - proxydefaults/status
  - servicedefaults/status
  - serviceresolvers/status
  - servicesplitters/status
  - servicerouters/status
  - ingressgateways/status
  - terminatinggateways/status
  - exportedservices/status
  - serviceintentions/status
  - registrations/status
  - peeringacceptors/status
  - peeringdialers/status
  - aclpolicies/status
  - aclroles/status
  - aclauthmethods/status
  - aclbindingrules/status
  - acltokens/status
  verbs:
  - patch
- apiGroups:
  - lictor.dev
  resources:
  - aclpolicies
  - aclroles
  - aclauthmethods
  - aclbindingrules
  - acltokens
  - peeringacceptors
  - peeringdialers
  - registrations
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
  verbs:
  - create
  - patch
  - update
  - delete
- apiGroups:
  - lictor.dev
  resources:
  - consulclusters/acl
  verbs:
  - create
  - delete
- apiGroups:
  - lictor.dev
  resources:
  - consulclusters/admin
  verbs:
  - create
- apiGroups:
  - lictor.dev
  resources:
  - applications
  - consulclusters
  verbs:
  - patch
- apiGroups:
  - lictor.dev
  resources:
  - applications/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - list
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - lictor-protection
  resources:
  - validatingwebhookconfigurations
  verbs:
  - create
  - patch
  - update
  - delete
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingadmissionpolicies
  - validatingadmissionpolicybindings
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - lictor-acl-deletion
  - lictor-protection-namespaces
  - lictor-protection-customresourcedefinitions
  - lictor-protection-deployments
  - lictor-protection-replicasets
  - lictor-protection-statefulsets
  - lictor-protection-pods
  - lictor-protection-consulclusters
  - lictor-protection-fleets
  - lictor-protection-applications
  - lictor-protection-webhookpolicies
  - lictor-protection-meshes
  - lictor-protection-ratelimits
  - lictor-protection-controlplanerequestlimits
  - lictor-protection-jwtproviders
  - lictor-protection-samenessgroups
  - lictor-protection-proxydefaults
  - lictor-protection-servicedefaults
  - lictor-protection-serviceresolvers
  - lictor-protection-servicesplitters
  - lictor-protection-servicerouters
  - lictor-protection-ingressgateways
  - lictor-protection-terminatinggateways
  - lictor-protection-exportedservices
  - lictor-protection-serviceintentions
  - lictor-protection-registrations
  - lictor-protection-peeringacceptors
  - lictor-protection-peeringdialers
  - lictor-protection-aclpolicies
  - lictor-protection-aclroles
  - lictor-protection-aclauthmethods
  - lictor-protection-aclbindingrules
  - lictor-protection-acltokens
  resources:
  - validatingadmissionpolicies
  - validatingadmissionpolicybindings
  verbs:
  - create
  - patch
  - update
  - delete
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - consulclusters.lictor.dev
  - fleets.lictor.dev
  - applications.lictor.dev
  - webhookpolicies.lictor.dev
  - meshes.lictor.dev
  - ratelimits.lictor.dev
  - controlplanerequestlimits.lictor.dev
  - jwtproviders.lictor.dev
  - samenessgroups.lictor.dev
  - proxydefaults.lictor.dev
  - servicedefaults.lictor.dev
  - serviceresolvers.lictor.dev
  - servicesplitters.lictor.dev
  - servicerouters.lictor.dev
  - ingressgateways.lictor.dev
  - terminatinggateways.lictor.dev
  - exportedservices.lictor.dev
  - serviceintentions.lictor.dev
  - registrations.lictor.dev
  - peeringacceptors.lictor.dev
  - peeringdialers.lictor.dev
  - aclpolicies.lictor.dev
  - aclroles.lictor.dev
  - aclauthmethods.lictor.dev
  - aclbindingrules.lictor.dev
  - acltokens.lictor.dev
  resources:
  - customresourcedefinitions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - meshes.lictor.dev
  - ratelimits.lictor.dev
  - controlplanerequestlimits.lictor.dev
  - jwtproviders.lictor.dev
  - samenessgroups.lictor.dev
  - proxydefaults.lictor.dev
  - servicedefaults.lictor.dev
  - serviceresolvers.lictor.dev
  - servicesplitters.lictor.dev
  - servicerouters.lictor.dev
  - ingressgateways.lictor.dev
  - terminatinggateways.lictor.dev
  - exportedservices.lictor.dev
  - serviceintentions.lictor.dev
  - registrations.lictor.dev
  - peeringacceptors.lictor.dev
  - peeringdialers.lictor.dev
  resources:
  - customresourcedefinitions
  - customresourcedefinitions/status
  verbs:
  - patch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - lictor-conversion
  - lictor-conversion-peeringacceptors
  - lictor-conversion-peeringdialers
  - lictor-conversion-registrations
  - lictor-conversion-meshes
  - lictor-conversion-ratelimits
  - lictor-conversion-controlplanerequestlimits
  - lictor-conversion-jwtproviders
  - lictor-conversion-samenessgroups
  - lictor-conversion-proxydefaults
  - lictor-conversion-servicedefaults
  - lictor-conversion-serviceresolvers
  - lictor-conversion-servicesplitters
  - lictor-conversion-servicerouters
  - lictor-conversion-ingressgateways
  - lictor-conversion-terminatinggateways
  - lictor-conversion-exportedservices
  - lictor-conversion-serviceintentions
  resources:
  - validatingadmissionpolicies
  - validatingadmissionpolicybindings
  verbs:
  - get
  - create
  - patch
  - update
  - delete
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
  name: lictor-operator
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - delete
- apiGroups:
  - ""
  resourceNames:
  - lictor-login
  resources:
  - serviceaccounts/token
  verbs:
  - create
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
- apiGroups:
  - ""
  resourceNames:
  - lictor-removals
  resources:
  - configmaps
  verbs:
  - get
  - update
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - get
  - create
  - update
