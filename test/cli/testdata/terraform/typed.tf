resource "consul_config_entry_service_defaults" "db" {
  name                    = "db"
  protocol                = "tcp"
  max_inbound_connections = "20"

  expose {}

  upstream_config {
    defaults {
      limits {
        max_connections      = 5
        max_pending_requests = 0
      }
      passive_health_check {
        interval                  = "10s"
        base_ejection_time        = "1m"
        enforcing_consecutive_5xx = 50
      }
      mesh_gateway {
        mode = "local"
      }
    }
  }
}

resource "consul_config_entry_service_resolver" "cart" {
  name            = consul_config_entry.defaults["cart"].name
  default_subset  = "v1"
  connect_timeout = "15s"
  request_timeout = "0s"

  dynamic "subsets" {
    for_each = local.weights
    content {
      name         = subsets.key
      filter       = "Service.Meta.version == ${subsets.key}"
      only_passing = false
    }
  }

  failover {
    subset_name = "*"
    datacenters = ["dc2"]
  }
}

resource "consul_config_entry_service_splitter" "cart" {
  name = consul_config_entry_service_resolver.cart.name

  dynamic "splits" {
    for_each = local.weights
    content {
      weight         = splits.value
      service        = "cart"
      service_subset = splits.key
    }
  }
}

resource "consul_config_entry_service_router" "cart" {
  name = consul_config_entry_service_splitter.cart.name

  routes {
    match {
      http {
        path_prefix = "/beta"
        header {
          name  = "x-beta"
          exact = true
        }
      }
    }
    destination {
      service_subset = "v2"
      request_headers {
        add = { headers = 1, empty = "" }
      }
    }
  }
}

resource "consul_config_entry_service_intentions" "cart" {
  name = consul_config_entry_service_router.cart.name

  sources {
    name       = "Web_API"
    type       = "consul"
    precedence = 9
    permissions {
      action = "allow"
      http {
        path_exact = "/v1"
        methods    = ["GET"]
      }
    }
  }
}
