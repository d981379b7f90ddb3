apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: lictor
  namespace: lictor-system
spec:
  channel: stable
  installPlanApproval: Automatic
  name: lictor
  source: lictor
  sourceNamespace: lictor-system
