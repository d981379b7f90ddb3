apiVersion: lictor.dev/v1beta1
kind: WebhookPolicy
metadata:
  name: default
spec:
  resources:
    pods:
      failurePolicy: Ignore
      timeoutSeconds: 2
