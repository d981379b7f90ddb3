apiVersion: lictor.dev/v1beta1
kind: SamenessGroup
metadata:
  name: europe
  namespace: mesh
spec:
  entry:
    # Services fail over to the peer west, and then to the peer north.
    defaultForFailover: true
    includeLocal: true
    members:
    - peer: west
    - peer: north
