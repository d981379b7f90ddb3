apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: lictor
  namespace: lictor-system
spec:
  displayName: Lictor
  grpcPodConfig:
    securityContextConfig: restricted
  icon:
    base64data: ""
    mediatype: ""
  image: registry.example.com/lictor/lictor-catalog:v0.3.0
  sourceType: grpc
