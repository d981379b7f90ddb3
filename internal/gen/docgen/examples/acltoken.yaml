apiVersion: lictor.dev/v1beta1
kind: ACLToken
metadata:
  name: web
  namespace: mesh
spec:
  entry:
    description: Token of the service web
    roles:
    - name: web
    # The token goes to the key "token" of this Secret.
    secret:
      name: web-consul-token
    # Every 30 days the Secret gets a new token. The old one works for one more hour.
    rotation:
      every: 720h
      overlap: 1h
