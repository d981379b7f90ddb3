apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata:
  name: api
  namespace: shop
spec:
  entry:
    destination:
      name: api
    sources:
    - name: web
      action: allow
    # The service reports may only read orders. This needs api to have an HTTP protocol.
    - name: reports
      permissions:
      - action: allow
        http:
          pathPrefix: /orders/
          methods: [GET]
      - action: deny
        http:
          pathPrefix: /
    - name: "*"
      action: deny
