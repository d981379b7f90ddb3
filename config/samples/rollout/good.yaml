# All traffic goes to version 1. The canary must be healthy for five seconds before the other clusters follow.
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: store}
spec:
  destination: {fleet: prod}
  onFailure: Rollback
  syncPolicies:
  - name: canary
    destination: {clusterSelector: {matchLabels: {ring: canary}}}
    minReadySeconds: 5
    toleranceSeconds: 3
    healthChecks:
    - consul: {service: store, subset: v1}
    entries: &entries
    - {kind: ServiceDefaults, name: store, entry: {protocol: http}}
    - kind: ServiceResolver
      name: store
      entry:
        defaultSubset: v1
        subsets:
          v1: {filter: Service.Meta.version == v1}
  - name: main
    destination: {clusterSelector: {matchLabels: {ring: main}}}
    entries: *entries
