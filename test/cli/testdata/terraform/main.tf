terraform {
  required_providers {
    consul = { source = "hashicorp/consul" }
  }
}

locals {
  services = toset(["cart", "Web_API"])
  weights  = { v1 = 87.5, v2 = 12.5 }
}

resource "consul_config_entry" "global" {
  kind        = "proxy-defaults"
  name        = "global"
  config_json = <<-JSON
    {"Config": {"protocol": "http", "local_connect_timeout_ms": 1000}}
  JSON
}

resource "consul_config_entry" "mesh" {
  kind        = "mesh"
  name        = "mesh"
  config_json = jsonencode({ TransparentProxy = { MeshDestinationsOnly = true } })
}

resource "consul_config_entry" "defaults" {
  for_each = local.services

  kind = "service-defaults"
  name = each.key
  config_json = jsonencode({
    Protocol         = "http"
    Expose           = {}
    MeshGateway      = {}
    TransparentProxy = {}
  })
}

resource "consul_intention" "pay" {
  for_each = { cart = "allow", "*" = "deny" }

  source_name      = each.key
  destination_name = "pay"
  action           = each.value
}
