apiVersion: lictor.dev/v1beta1
kind: Registration
metadata:
  name: orders-db
  namespace: shop
spec:
  entry:
    node: orders-db
    address: orders.db.example.com
    # This key asks consul-esm to run the checks.
    nodeMeta:
      external-node: "true"
    service:
      name: orders-db
      port: 5432
    checks:
    - name: accepts-connections
      status: passing
      definition:
        tcp: orders.db.example.com:5432
        intervalDuration: 10s
