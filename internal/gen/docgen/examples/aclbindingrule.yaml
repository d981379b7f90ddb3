apiVersion: lictor.dev/v1beta1
kind: ACLBindingRule
metadata:
  name: nomad-services
  namespace: mesh
spec:
  entry:
    # Each workload that names a service gets that service's identity.
    authMethod: nomad-workloads
    selector: '"nomad_service" in value'
    bindType: service
    bindName: ${value.nomad_service}
