apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
  name: lictor-mesh-admin
rules:
- apiGroups:
  - lictor.dev
  resources:
  - consulclusters/admin
  verbs:
  - create
