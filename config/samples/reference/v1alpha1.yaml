# One example of each kind of config entry, in the shape of consul-k8s.
# Each is suspended, so that applying it writes nothing to Consul. Remove that setting from your own copy.
# Once a v1alpha1 object exists, only v1beta1 can change that setting.
apiVersion: lictor.dev/v1alpha1
kind: ProxyDefaults
metadata:
  name: global
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  meshGateway:
    mode: local
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceDefaults
metadata:
  name: orders
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  protocol: http
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceResolver
metadata:
  name: orders
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  subsets:
    stable:
      filter: Service.Meta.track == stable
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceSplitter
metadata:
  name: orders
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  splits:
  - weight: 100
    serviceSubset: stable
---
apiVersion: lictor.dev/v1alpha1
kind: ServiceRouter
metadata:
  name: orders
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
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
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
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
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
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
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  services:
  - name: billing-db
---
apiVersion: lictor.dev/v1alpha1
kind: Mesh
metadata:
  name: mesh
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  transparentProxy:
    meshDestinationsOnly: true
---
apiVersion: lictor.dev/v1alpha1
kind: ExportedServices
metadata:
  name: default
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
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
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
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
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  includeLocal: true
  members:
  - peer: warehouse
---
apiVersion: lictor.dev/v1alpha1
kind: ControlPlaneRequestLimit
metadata:
  name: clients
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  mode: permissive
  readRate: 500
  writeRate: 100
---
apiVersion: lictor.dev/v1alpha1
kind: RateLimit
metadata:
  name: global
  annotations: {lictor.dev/v1beta1-fields: '{"suspend":true}'}
spec:
  config:
    readRate: 5000
    writeRate: 1000
