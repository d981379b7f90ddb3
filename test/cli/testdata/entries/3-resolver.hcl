Kind           = "service-resolver"
Name           = "Web_API"
DefaultSubset  = "v1"
ConnectTimeout = "180s"

Subsets "v1" {
  Filter = "Service.Meta.version == v1"
}

Subsets "v2" {
  OnlyPassing = true
}

Failover = {
  "*" = {
    Datacenters = ["dc2", "dc3"]
  }
}
