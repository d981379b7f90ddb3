kind = "proxy-defaults"
name = "global"

config {
  protocol                   = "http"
  envoy_prometheus_bind_addr = "0.0.0.0:9102"
  local_connect_timeout_ms   = 1000
  tracing {
    sample_rate = 0.5
  }
}

mesh_gateway {
  mode = "local"
}
