apiVersion: lictor.dev/v1beta1
kind: ConsulCluster
metadata:
  name: default
spec:
  address: https://consul.example.com:8501
  allowedNamespaces: {}
  tokenSecretRef:
    name: consul-token
---
apiVersion: lictor.dev/v1beta1
kind: Fleet
metadata:
  name: prod
spec: {}
---
apiVersion: lictor.dev/v1beta1
kind: Application
metadata:
  name: shop
spec:
  destination:
    fleet: prod
  syncPolicies:
  - name: canary
    destination:
      clusterSelector:
        matchLabels: {ring: canary}
    minReadySeconds: 60
    entries:
    - {kind: ServiceDefaults, name: lictor-sample-shop, entry: {protocol: http}}
  - name: main
    destination:
      clusterSelector:
        matchLabels: {ring: main}
    entries:
    - {kind: ServiceDefaults, name: lictor-sample-shop, entry: {protocol: http}}
