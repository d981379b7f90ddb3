{{- /* The CRDs outlive the release. This Job runs after an uninstall, so that their conversion names no dead Service. */ -}}
{{- $name := "lictor-release-crds" }}
{{- $pod := (.Files.Get "generated/deployment.yaml" | fromYaml).spec.template.spec }}
{{- $operator := first $pod.containers }}
{{- define "lictor.afterUninstall" }}
  annotations:
    helm.sh/hook: post-delete
    helm.sh/hook-weight: {{ quote . }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "lictor.afterUninstall" 0 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  {{- include "lictor.afterUninstall" 0 }}
rules:
  {{- (.Files.Get "generated/table.yaml" | fromYaml).releaseRules | toYaml | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  {{- include "lictor.afterUninstall" 1 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "lictor.afterUninstall" 2 }}
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- merge (dict "app.kubernetes.io/name" .Chart.Name "app.kubernetes.io/component" "release-crds") (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ $name }}
      securityContext: {{ toJson $pod.securityContext }}
      {{- include "lictor.placement" . | indent 6 }}
      containers:
        - name: release-crds
          image: {{ include "lictor.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: {{ toJson $operator.command }}
          args: [release-crds]
          resources: {{ .Values.resources | default dict | toJson }}
          securityContext: {{ toJson $operator.securityContext }}
