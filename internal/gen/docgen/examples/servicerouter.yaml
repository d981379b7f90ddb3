apiVersion: lictor.dev/v1beta1
kind: ServiceRouter
metadata:
  name: web
  namespace: shop
spec:
  entry:
    routes:
    # The service api gets /api/items as /items.
    - match:
        http:
          pathPrefix: /api/
      destination:
        service: api
        prefixRewrite: /
        requestTimeout: 10s
        numRetries: 2
        retryOnConnectFailure: true
    # Testers reach v2 with a header. The ServiceResolver of web defines the subset.
    - match:
        http:
          header:
          - name: x-version
            exact: v2
      destination:
        serviceSubset: v2
