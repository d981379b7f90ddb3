# Consul's own comment style: a = b
enable_central_service_config = true

config_entries {
  bootstrap {
    kind = "proxy-defaults"
    name = "global"
    config {
      protocol = "http"
      tracing { sample_rate = 0.5 }
    }
  }

  bootstrap {
    kind = "ingress-gateway"
    name = "edge"
    defaults { MaxConnections = 10 }
    listeners {
      port     = 8080
      protocol = "http"
      services { name = "cart" }
    }
  }
}
