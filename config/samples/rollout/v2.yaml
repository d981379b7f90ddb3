# Only the end state is declared: all traffic to version 2. Version 1 keeps its subset until the last step has passed.
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: store}
spec:
  entries:
  - {kind: ServiceDefaults, name: store, entry: {protocol: http}}
  - kind: ServiceResolver
    name: store
    entry:
      defaultSubset: v2
      subsets:
        v2: {filter: Service.Meta.version == v2}
  - kind: ServiceSplitter
    name: store
    entry:
      splits:
      - {weight: 100, serviceSubset: v2}
  syncPolicies:
  - name: canary
    trafficSteps: [5, 25, 50]
    # These two are short for the demo. By default they are 60 and 15.
    minReadySeconds: 3
    toleranceSeconds: 2
    healthChecks:
    - consul: {service: store, subset: v2}
