apiVersion: lictor.dev/v1beta1
kind: ProxyDefaults
metadata:
  name: global
  namespace: mesh
spec:
  entry:
    config:
      # A service without a ServiceDefaults speaks HTTP.
      protocol: http
      envoy_prometheus_bind_addr: 0.0.0.0:9102
    meshGateway:
      mode: local
