apiVersion: lictor.dev/v1beta1
kind: ServiceSplitter
metadata:
  name: web
  namespace: shop
spec:
  entry:
    # The ServiceResolver of web defines these subsets.
    splits:
    - weight: 90
      serviceSubset: v1
    - weight: 10
      serviceSubset: v2
