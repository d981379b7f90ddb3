variable "readers" {
  type    = set(string)
  default = ["web", "api"]
}

variable "public_key" {
  type    = string
  default = "-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEnY97LBQHOPErn4DFlr+hzLDeDgH9\nLNEoh42R2JiO/L1APIBTtJ95lBCgOP7uZhqnDCoha/HPzvKsR9JfvhyUwA==\n-----END PUBLIC KEY-----\n"
}

resource "consul_config_entry" "web" {
  kind        = "service-defaults"
  name        = "web"
  config_json = jsonencode({ Protocol = "http", AccessLogs = {} })
}

resource "consul_acl_policy" "reader" {
  for_each = var.readers
  name     = "${each.key}-reader"
  rules    = <<-RULES
    service "${each.key}" { policy = "read" }
  RULES
}

resource "consul_acl_role" "team" {
  name        = "team"
  description = "The team"
  policies    = [consul_acl_policy.reader["web"].id]
  service_identities {
    service_name = "web"
  }
  lifecycle {
    ignore_changes = [policies]
  }
}

resource "consul_acl_role_policy_attachment" "team_api" {
  role_id = consul_acl_role.team.id
  policy  = consul_acl_policy.reader["api"].name
}

resource "consul_acl_token" "ci_job" {
  description = "CI"
  roles       = [consul_acl_role.team.name]
  node_identities {
    node_name  = "ci"
    datacenter = "dc-default"
  }
}

resource "consul_acl_token_policy_attachment" "dns" {
  token_id = "00000000-0000-0000-0000-000000000002"
  policy   = consul_acl_policy.reader["web"].name
}

resource "consul_acl_auth_method" "jobs" {
  name          = "jobs"
  type          = "jwt"
  max_token_ttl = "1h0m0s"
  config_json   = jsonencode({ JWTValidationPubKeys = [var.public_key], ClaimMappings = { team = "team" } })
}

resource "consul_acl_binding_rule" "jobs" {
  auth_method = consul_acl_auth_method.jobs.name
  selector    = "value.team == shop"
  bind_type   = "service"
  bind_name   = "$${value.team}"
}

resource "consul_node" "db" {
  name    = "db"
  address = "db.example.test"
  meta    = { external-node = true }
}

resource "consul_service" "db" {
  count      = 2
  name       = "db"
  service_id = "db-${count.index}"
  node       = consul_node.db.name
  port       = 5432 + count.index
  tags       = ["sql"]
  meta       = { version = 17 }
  check {
    check_id = "up-${count.index}"
    name     = "up"
    tcp      = "127.0.0.1:9"
    interval = "10s"
    timeout  = "1s"
    status   = "passing"
  }
  check {
    check_id = "room-${count.index}"
    name     = "has room"
    http     = "http://127.0.0.1:9/room"
    interval = "1m0s"
    timeout  = "1s"
    header {
      name  = "Accept"
      value = ["text/plain"]
    }
  }
}

resource "consul_peering_token" "far" {
  peer_name = "far"
}
