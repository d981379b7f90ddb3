apiVersion: lictor.dev/v1beta1
kind: ACLAuthMethod
metadata:
  name: nomad-workloads
  namespace: mesh
spec:
  entry:
    type: jwt
    description: Logins of Nomad's workloads
    config:
      JWKSURL: https://nomad.example.com:4646/.well-known/jwks.json
      BoundAudiences: [consul.io]
      ClaimMappings:
        nomad_service: nomad_service
