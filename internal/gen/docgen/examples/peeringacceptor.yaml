apiVersion: lictor.dev/v1beta1
kind: PeeringAcceptor
metadata:
  name: west
  namespace: mesh
spec:
  # The cluster east offers a peering, and knows its peer as west.
  target:
    cluster: east
  entry:
    peer:
      secret:
        name: east-west
