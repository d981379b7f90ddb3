# Deleting this deletes Lictor's CRDs and every object of their kinds. The entries stay in Consul.
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: lictor
spec:
  namespace: lictor-system
  # OLM v1 requires this before 1.11, and ignores it from then on.
  serviceAccount:
    name: lictor-installer
  source:
    sourceType: Catalog
    catalog:
      packageName: lictor
      channels: [stable]
      # No other catalog may supply a package of this name.
      selector:
        matchLabels:
          olm.operatorframework.io/metadata.name: lictor
