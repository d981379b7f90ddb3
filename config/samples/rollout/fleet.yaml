apiVersion: lictor.dev/v1beta1
kind: Fleet
metadata: {name: prod}
spec: {}
