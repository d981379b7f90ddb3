# OLM v1 before 1.11 installs with this account. From 1.11 on, leave this file out.
# The account writes CRDs, webhook configurations and cluster roles, so a narrower role would be no safer.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: lictor-installer
  namespace: lictor-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lictor-installer
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-admin
subjects:
- kind: ServiceAccount
  name: lictor-installer
  namespace: lictor-system
