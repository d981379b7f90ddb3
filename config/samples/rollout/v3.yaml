# The next release. The demo has version 3 fail at 25%, and all traffic goes back to version 2.
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: store}
spec:
  entries:
  - {kind: ServiceDefaults, name: store, entry: {protocol: http}}
  - kind: ServiceResolver
    name: store
    entry:
      defaultSubset: v3
      subsets:
        v3: {filter: Service.Meta.version == v3}
  - kind: ServiceSplitter
    name: store
    entry:
      splits:
      - {weight: 100, serviceSubset: v3}
  syncPolicies:
  - name: canary
    trafficSteps: [5, 25, 50]
    # These two are short for the demo. By default they are 60 and 15.
    minReadySeconds: 3
    toleranceSeconds: 2
    healthChecks:
    - consul: {service: store, subset: v3}
