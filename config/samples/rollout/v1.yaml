# The store as it runs at first: all traffic goes to version 1.
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: store}
spec:
  entries:
  - {kind: ServiceDefaults, name: store, entry: {protocol: http}}
  - kind: ServiceResolver
    name: store
    entry:
      defaultSubset: v1
      subsets:
        v1: {filter: Service.Meta.version == v1}
  syncPolicies:
  - name: canary
    # These two are short for the demo. By default they are 60 and 15.
    minReadySeconds: 3
    toleranceSeconds: 2
    healthChecks:
    - consul: {service: store, subset: v1}
