apiVersion: lictor.dev/v1beta1
kind: Fleet
metadata:
  name: prod
spec:
  # Only namespaces with this label may write to the fleet's members.
  allowedNamespaces:
    matchLabels:
      env: prod
---
# A cluster joins the fleet by its label.
apiVersion: lictor.dev/v1beta1
kind: ConsulCluster
metadata:
  name: east
  labels:
    lictor.dev/fleet: prod
    ring: canary
spec:
  address: https://consul.east.example.com:8501
  tokenSecretRef:
    name: east-token
  allowedNamespaces: {}
