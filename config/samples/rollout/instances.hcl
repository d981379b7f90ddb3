# For `consul services register`: one instance of each version of the store.
services {
  id   = "store-v1"
  name = "store"
  meta = { version = "v1" }
}

services {
  id   = "store-v2"
  name = "store"
  meta = { version = "v2" }
}

services {
  id   = "store-v3"
  name = "store"
  meta = { version = "v3" }
}
