# One example of each kind of config entry, in the shape of consul-k8s.
apiVersion: lictor.dev/v1alpha1
kind: ProxyDefaults
metadata:
  name: global
spec:
  meshGateway:
    mode: local
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceDefaults
metadata:
  name: orders
spec:
  protocol: http
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceResolver
metadata:
  name: orders
spec:
  subsets:
    stable:
      filter: Service.Meta.track == stable
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceSplitter
metadata:
  name: orders
spec:
  splits:
  - weight: 100
    serviceSubset: stable
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceRouter
metadata:
  name: orders
spec:
  routes:
  - match:
      http:
        pathPrefix: /export
    destination:
      requestTimeout: 90s
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceIntentions
metadata:
  name: orders
spec:
  destination:
    name: orders
  sources:
  - name: web
    action: allow
---
apiVersion: lictor.dev/v1alpha1
kind: IngressGateway
metadata:
  name: edge
spec:
  listeners:
  - port: 8080
    protocol: http
    services:
    - name: orders
      hosts: [orders.example.com]
---
apiVersion: lictor.dev/v1alpha1
kind: TerminatingGateway
metadata:
  name: egress
spec:
  services:
  - name: billing-db
---
apiVersion: lictor.dev/v1alpha1
kind: Mesh
metadata:
  name: mesh
spec:
  transparentProxy:
    meshDestinationsOnly: true
---
apiVersion: lictor.dev/v1alpha1
kind: ExportedServices
metadata:
  name: default
spec:
  services:
  - name: orders
    consumers:
    - peer: warehouse
---
apiVersion: lictor.dev/v1alpha1
kind: JWTProvider
metadata:
  name: login
spec:
  issuer: https://login.example.com
  jsonWebKeySet:
    remote:
      uri: https://login.example.com/jwks.json
---
apiVersion: lictor.dev/v1alpha1
kind: SamenessGroup
metadata:
  name: europe
spec:
  includeLocal: true
  members:
  - peer: warehouse
---
apiVersion: lictor.dev/v1alpha1
kind: ControlPlaneRequestLimit
metadata:
  name: clients
spec:
  mode: permissive
  readRate: 500
  writeRate: 100
---
apiVersion: lictor.dev/v1alpha1
kind: RateLimit
metadata:
  name: global
spec:
  config:
    readRate: 5000
    writeRate: 1000
