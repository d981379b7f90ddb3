apiVersion: lictor.dev/v1beta1
kind: ServiceResolver
metadata:
  name: web
  namespace: shop
spec:
  entry:
    defaultSubset: v1
    subsets:
      v1:
        filter: Service.Meta.version == v1
      v2:
        filter: Service.Meta.version == v2
    # If no instance is healthy here, use the datacenter dc2.
    failover:
      "*":
        datacenters: [dc2]
    connectTimeout: 5s
