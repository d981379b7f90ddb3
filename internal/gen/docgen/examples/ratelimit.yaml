apiVersion: lictor.dev/v1beta1
kind: RateLimit
metadata:
  name: global
  namespace: mesh
spec:
  entry:
    config:
      readRate: 5000
      writeRate: 500
      excludeEndpoints: [Health.Check]
