apiVersion: lictor.dev/v1beta1
kind: TerminatingGateway
metadata:
  name: egress
  namespace: mesh
spec:
  entry:
    services:
    - name: orders-db
    # The gateway connects to this service over TLS.
    - name: billing-api
      caFile: /etc/ssl/certs/ca-certificates.crt
      sni: billing.example.com
