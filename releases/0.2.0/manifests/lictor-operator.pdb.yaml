apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: lictor
  name: lictor-operator
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: operator
      app.kubernetes.io/name: lictor
  unhealthyPodEvictionPolicy: AlwaysAllow
