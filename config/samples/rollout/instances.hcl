# For `consul services register`. Version 1 of the store is healthy, and version 2 is not.
services {
  id   = "store-v1"
  name = "store"
  meta = { version = "v1" }
}

services {
  id    = "store-v2"
  name  = "store"
  meta  = { version = "v2" }
  check = { ttl = "24h", status = "critical" }
}
