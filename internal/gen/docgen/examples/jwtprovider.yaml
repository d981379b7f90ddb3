apiVersion: lictor.dev/v1beta1
kind: JWTProvider
metadata:
  name: company-sso
  namespace: mesh
spec:
  entry:
    issuer: https://sso.example.com
    audiences: [api]
    jsonWebKeySet:
      remote:
        uri: https://sso.example.com/.well-known/jwks.json
        cacheDuration: 30m
        jwksCluster:
          tlsCertificates:
            trustedCA:
              filename: /etc/ssl/certs/ca-certificates.crt
    locations:
    - header:
        name: Authorization
        valuePrefix: "Bearer "
