apiVersion: lictor.dev/v1beta1
kind: ExportedServices
metadata:
  name: default
  namespace: mesh
spec:
  entry:
    services:
    - name: api
      consumers:
      - peer: west
