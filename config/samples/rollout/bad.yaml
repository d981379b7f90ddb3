# A tenth of the traffic goes to version 2, whose instance is critical. The canary turns back after three seconds.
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
    - consul: {service: store, subset: v2, minPassingPercent: 80}
    entries: &entries
    - {kind: ServiceDefaults, name: store, entry: {protocol: http}}
    - kind: ServiceResolver
      name: store
      entry:
        defaultSubset: v1
        subsets:
          v1: {filter: Service.Meta.version == v1}
          v2: {filter: Service.Meta.version == v2}
    - kind: ServiceSplitter
      name: store
      entry:
        splits:
        - {weight: 90, serviceSubset: v1}
        - {weight: 10, serviceSubset: v2}
  - name: main
    destination: {clusterSelector: {matchLabels: {ring: main}}}
    entries: *entries
