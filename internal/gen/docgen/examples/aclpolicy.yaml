apiVersion: lictor.dev/v1beta1
kind: ACLPolicy
metadata:
  name: web-config
  namespace: mesh
spec:
  entry:
    description: Reads the settings of web
    rules: |
      key_prefix "config/web/" {
        policy = "read"
      }
