apiVersion: lictor.dev/v1beta1
kind: ACLRole
metadata:
  name: web
  namespace: mesh
spec:
  entry:
    description: Runs web and reads its settings
    serviceIdentities:
    - serviceName: web
    policies:
    - name: web-config
