apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: lictor
spec:
  source:
    type: Image
    image:
      ref: registry.example.com/lictor/lictor-catalog:v0.3.0
