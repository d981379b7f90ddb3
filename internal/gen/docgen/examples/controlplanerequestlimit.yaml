apiVersion: lictor.dev/v1beta1
kind: ControlPlaneRequestLimit
metadata:
  name: per-client
  namespace: mesh
spec:
  entry:
    # Only log the requests that are over the limit, until the numbers have proved right.
    mode: permissive
    readRate: 500
    writeRate: 100
    kv:
      readRate: 100
      writeRate: 20
