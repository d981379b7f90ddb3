apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata:
  name: web
  namespace: shop
spec:
  entry:
    protocol: http
    # These apply to the calls that web makes.
    upstreamConfig:
      defaults:
        connectTimeoutMs: 2000
      overrides:
      - name: payments
        limits:
          maxConcurrentRequests: 100
        passiveHealthCheck:
          interval: 10s
          maxFailures: 5
