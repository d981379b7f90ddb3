{{- $selector := (.Files.Get "generated/deployment.yaml" | fromYaml).spec.selector }}
{{- $monitor := .Values.podMonitor | default dict }}
{{- if $monitor.enabled }}
{{- /* Metrics take a token, which a PodMonitor can only read from a Secret. This account may do nothing else. */}}
{{- $name := "lictor-metrics-reader" }}
{{- $rbac := "rbac.authorization.k8s.io" }}
{{- include "lictor.printNamespaced" (list . (dict "apiVersion" "v1" "kind" "ServiceAccount" "metadata" (dict "name" $name) "automountServiceAccountToken" false)) }}
{{- $token := dict "name" $name "annotations" (dict "kubernetes.io/service-account.name" $name) }}
{{- include "lictor.printNamespaced" (list . (dict "apiVersion" "v1" "kind" "Secret" "type" "kubernetes.io/service-account-token" "metadata" $token)) }}
{{- $rules := list (dict "nonResourceURLs" (list "/metrics") "verbs" (list "get")) }}
{{- include "lictor.print" (list . (dict "apiVersion" (print $rbac "/v1") "kind" "ClusterRole" "metadata" (dict "name" $name) "rules" $rules)) }}
{{- $binding := dict "apiVersion" (print $rbac "/v1") "kind" "ClusterRoleBinding" "metadata" (dict "name" $name) }}
{{- $_ := set $binding "roleRef" (dict "apiGroup" $rbac "kind" "ClusterRole" "name" $name) }}
{{- $_ := set $binding "subjects" (list (dict "kind" "ServiceAccount" "name" $name "namespace" .Release.Namespace)) }}
{{- include "lictor.print" (list . $binding) }}

{{- /* The operator signs its own metrics certificate. */}}
{{- $endpoint := dict "port" "metrics" "scheme" "https" "interval" ($monitor.interval | default "30s") "tlsConfig" (dict "insecureSkipVerify" true) }}
{{- $_ := set $endpoint "authorization" (dict "credentials" (dict "name" $name "key" "token")) }}
{{- $spec := dict "selector" $selector "jobLabel" "app.kubernetes.io/name" "podMetricsEndpoints" (list $endpoint) }}
{{- include "lictor.printNamespaced" (list . (dict "apiVersion" "monitoring.coreos.com/v1" "kind" "PodMonitor" "metadata" (dict "name" "lictor-operator" "labels" $monitor.labels) "spec" $spec)) }}
{{- end }}

{{- $rule := .Values.prometheusRule | default dict }}
{{- if $rule.enabled }}
{{- $spec := .Files.Get "generated/alerts.yaml" | fromYaml }}
{{- include "lictor.printNamespaced" (list . (dict "apiVersion" "monitoring.coreos.com/v1" "kind" "PrometheusRule" "metadata" (dict "name" "lictor-operator" "labels" $rule.labels) "spec" $spec)) }}
{{- end }}
