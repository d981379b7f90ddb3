apiVersion: lictor.dev/v1beta1
kind: Application
metadata:
  name: web
  namespace: shop
spec:
  destination:
    fleet: prod
  # The end state: v2 of web gets all requests.
  entries:
  - kind: ServiceDefaults
    name: web
    entry:
      protocol: http
  - kind: ServiceResolver
    name: web
    entry:
      defaultSubset: v2
      subsets:
        v2:
          filter: Service.Meta.version == v2
  - kind: ServiceSplitter
    name: web
    entry:
      splits:
      - weight: 100
        serviceSubset: v2
  syncPolicies:
  # The canary clusters get there by steps, each of which must stay healthy for two minutes.
  - name: canary
    destination:
      clusterSelector:
        matchLabels:
          ring: canary
    trafficSteps: [5, 25, 50]
    minReadySeconds: 120
    healthChecks:
    - consul:
        service: web
        subset: v2
        minPassing: 2
  # Then the main clusters follow at once.
  - name: main
    destination:
      clusterSelector:
        matchLabels:
          ring: main
