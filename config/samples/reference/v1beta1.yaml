# One example of each kind of config entry.
# Each is suspended, so that applying it writes nothing to Consul. Remove that setting from your own copy.
apiVersion: lictor.dev/v1beta1
kind: ProxyDefaults
metadata:
  name: global
spec:
  suspend: true
  entry:
    meshGateway:
      mode: local
---
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata:
  name: orders
spec:
  suspend: true
  entry:
    protocol: http
---
apiVersion: lictor.dev/v1beta1
kind: ServiceResolver
metadata:
  name: orders
spec:
  suspend: true
  entry:
    subsets:
      stable:
        filter: Service.Meta.track == stable
---
apiVersion: lictor.dev/v1beta1
kind: ServiceSplitter
metadata:
  name: orders
spec:
  suspend: true
  entry:
    splits:
    - weight: 100
      serviceSubset: stable
---
apiVersion: lictor.dev/v1beta1
kind: ServiceRouter
metadata:
  name: orders
spec:
  suspend: true
  entry:
    routes:
    - match:
        http:
          pathPrefix: /export
      destination:
        requestTimeout: 90s
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata:
  name: orders
spec:
  suspend: true
  entry:
    destination:
      name: orders
    sources:
    - name: web
      action: allow
---
apiVersion: lictor.dev/v1beta1
kind: IngressGateway
metadata:
  name: edge
spec:
  suspend: true
  entry:
    listeners:
    - port: 8080
      protocol: http
      services:
      - name: orders
        hosts: [orders.example.com]
---
apiVersion: lictor.dev/v1beta1
kind: TerminatingGateway
metadata:
  name: egress
spec:
  suspend: true
  entry:
    services:
    - name: billing-db
---
apiVersion: lictor.dev/v1beta1
kind: Mesh
metadata:
  name: mesh
spec:
  suspend: true
  entry:
    transparentProxy:
      meshDestinationsOnly: true
---
apiVersion: lictor.dev/v1beta1
kind: ExportedServices
metadata:
  name: default
spec:
  suspend: true
  entry:
    services:
    - name: orders
      consumers:
      - peer: warehouse
---
apiVersion: lictor.dev/v1beta1
kind: JWTProvider
metadata:
  name: login
spec:
  suspend: true
  entry:
    issuer: https://login.example.com
    jsonWebKeySet:
      remote:
        uri: https://login.example.com/jwks.json
---
apiVersion: lictor.dev/v1beta1
kind: SamenessGroup
metadata:
  name: europe
spec:
  suspend: true
  entry:
    includeLocal: true
    members:
    - peer: warehouse
---
apiVersion: lictor.dev/v1beta1
kind: ControlPlaneRequestLimit
metadata:
  name: clients
spec:
  suspend: true
  entry:
    mode: permissive
    readRate: 500
    writeRate: 100
---
apiVersion: lictor.dev/v1beta1
kind: RateLimit
metadata:
  name: global
spec:
  suspend: true
  entry:
    config:
      readRate: 5000
      writeRate: 1000
