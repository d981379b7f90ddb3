apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: lictor
  namespace: lictor-system
spec: {}
