apiVersion: lictor.dev/v1beta1
kind: PeeringDialer
metadata:
  name: east
  namespace: mesh
spec:
  # The cluster west connects to east, with the token that east's PeeringAcceptor has put in the Secret.
  target:
    cluster: west
  entry:
    peer:
      secret:
        name: east-west
