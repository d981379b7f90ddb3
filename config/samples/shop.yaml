# A small mesh: a web service calls an API, whose v2 gets a tenth of the traffic and every request that asks for it.
# It is safe on a Consul that is in use: nothing here is mesh-wide, and no real service has these names.
# v1alpha1 is a consul-k8s manifest with only the group changed.
apiVersion: lictor.dev/v1alpha1
kind: ServiceDefaults
metadata:
  name: lictor-sample-web
spec:
  protocol: http
---
apiVersion: lictor.dev/v1beta1
kind: ServiceDefaults
metadata:
  name: lictor-sample-api
spec:
  entry:
    protocol: http
---
apiVersion: lictor.dev/v1beta1
kind: ServiceResolver
metadata:
  name: lictor-sample-api
spec:
  entry:
    defaultSubset: v1
    connectTimeout: 2s
    subsets:
      v1:
        filter: Service.Meta.version == v1
      v2:
        filter: Service.Meta.version == v2
    failover:
      v2:
        serviceSubset: v1
---
apiVersion: lictor.dev/v1beta1
kind: ServiceSplitter
metadata:
  name: lictor-sample-api
spec:
  entry:
    splits:
    - weight: 90
      serviceSubset: v1
    - weight: 10
      serviceSubset: v2
---
apiVersion: lictor.dev/v1beta1
kind: ServiceRouter
metadata:
  name: lictor-sample-api
spec:
  entry:
    routes:
    - match:
        http:
          header:
          - name: x-preview
            present: true
      destination:
        serviceSubset: v2
---
apiVersion: lictor.dev/v1beta1
kind: ServiceIntentions
metadata:
  name: lictor-sample-api
spec:
  entry:
    destination:
      name: lictor-sample-api
    sources:
    - name: lictor-sample-web
      permissions:
      - action: allow
        http:
          pathPrefix: /v1
          methods: [GET, POST]
    - name: "*"
      action: deny
