apiVersion: lictor.dev/v1beta1
kind: IngressGateway
metadata:
  name: ingress
  namespace: mesh
spec:
  entry:
    tls:
      enabled: true
    listeners:
    # Both services need the protocol http.
    - port: 8443
      protocol: http
      services:
      - name: web
        hosts: [shop.example.com]
      - name: api
        hosts: [api.example.com]
