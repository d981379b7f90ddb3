apiVersion: lictor.dev/v1beta1
kind: Mesh
metadata:
  name: mesh
  namespace: mesh
spec:
  entry:
    tls:
      incoming:
        tlsMinVersion: TLSv1_2
      outgoing:
        tlsMinVersion: TLSv1_2
    transparentProxy:
      meshDestinationsOnly: true
