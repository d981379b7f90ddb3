apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
  name: lictor-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lictor-operator
subjects:
- kind: ServiceAccount
  name: lictor-operator
