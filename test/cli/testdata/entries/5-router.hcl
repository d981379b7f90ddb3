kind = "service-router"
name = "Web_API"

routes {
  match {
    http {
      path_prefix = "/admin"
      methods     = ["get"]
    }
  }
  destination {
    service_subset  = "v2"
    request_timeout = "2s"
    request_headers {
      set {
        x_user = "yes"
        X-User = "010"
      }
    }
  }
}

routes {
  destination {
    service = "web-api"
  }
}
