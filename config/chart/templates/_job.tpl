{{/*
A hook that runs the operator's program once, as an account that lasts no longer than it does.
Takes (dict "root" $ "name" ... "hook" ... "args" ... "rules" ...), and optionally "namespaceRules".
*/}}
{{- define "lictor.job" -}}
{{- $root := .root }}
{{- $name := printf "lictor-%s" .name }}
{{- $namespace := quote $root.Release.Namespace }}
{{- $pod := ($root.Files.Get "generated/deployment.yaml" | fromYaml).spec.template.spec }}
{{- $operator := first $pod.containers }}
{{- $roles := dict "ClusterRole" .rules }}
{{- with .namespaceRules }}{{ $_ := set $roles "Role" . }}{{ end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ $namespace }}
  {{- include "lictor.hook" (list .hook 0) }}
{{- range $kind, $rules := $roles }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace }}
  {{- end }}
  {{- include "lictor.hook" (list $.hook 0) }}
rules:
  {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace }}
  {{- end }}
  {{- include "lictor.hook" (list $.hook 1) }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $namespace }}}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ $namespace }}
  {{- include "lictor.hook" (list .hook 2) }}
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- merge (dict "app.kubernetes.io/name" $root.Chart.Name "app.kubernetes.io/component" .name) ($root.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with $root.Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      serviceAccountName: {{ $name }}
      securityContext: {{ toJson $pod.securityContext }}
      {{- include "lictor.placement" $root | indent 6 }}
      containers:
        - name: {{ .name }}
          image: {{ include "lictor.image" $root | quote }}
          imagePullPolicy: {{ $root.Values.image.pullPolicy }}
          command: {{ toJson $operator.command }}
          {{- /* The kubelet expands $(NAME) in an argument, and reads $$ as $. */}}
          args: {{ prepend (.args | default list) .name | toJson | replace "$" "$$" }}
          resources: {{ $root.Values.resources | default dict | toJson }}
          securityContext: {{ toJson $operator.securityContext }}
          terminationMessagePolicy: FallbackToLogsOnError
{{- end }}

{{/* A hook's annotations. Takes (list hook weight). */}}
{{- define "lictor.hook" }}
  annotations:
    helm.sh/hook: {{ index . 0 }}
    helm.sh/hook-weight: {{ index . 1 | quote }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}
