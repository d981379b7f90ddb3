config_entries = {
  bootstrap = [
    {
      Kind     = "service-defaults"
      Name     = "cart"
      Protocol = "http"
    },
    {
      kind            = "service-resolver"
      name            = "cart"
      connect_timeout = "3s"
      subsets = {
        v1 = { only_passing = true }
      }
    },
    {
      kind = "service-router"
      name = "cart"
      routes = [{
        match { http { methods = ["GET"] } }
        destination { service_subset = "v1" }
      }]
    },
  ]
}
