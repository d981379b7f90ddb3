{{- $table := .Files.Get "generated/table.yaml" | fromYaml }}
{{- $clusterRole := .Files.Get "generated/clusterrole.yaml" | fromYaml }}
{{- $role := .Files.Get "generated/role.yaml" | fromYaml }}
{{- if not .Values.webhook.certificate.existingSecret }}
{{- $_ := set $clusterRole "rules" (concat $clusterRole.rules $table.certClusterRules) }}
{{- $_ := set $role "rules" (concat $role.rules $table.certNamespaceRules) }}
{{- end }}
{{- $binding := .Files.Get "generated/clusterrolebinding.yaml" | fromYaml }}
{{- $_ := set (first $binding.subjects) "namespace" .Release.Namespace }}

{{- include "lictor.printNamespaced" (list . (.Files.Get "generated/serviceaccount.yaml" | fromYaml)) }}
{{- include "lictor.printNamespaced" (list . (.Files.Get "generated/loginaccount.yaml" | fromYaml)) }}
{{- include "lictor.print" (list . $clusterRole) }}
{{- include "lictor.print" (list . $binding) }}
{{- include "lictor.printNamespaced" (list . $role) }}
{{- include "lictor.printNamespaced" (list . (.Files.Get "generated/rolebinding.yaml" | fromYaml)) }}
{{- include "lictor.print" (list . (.Files.Get "generated/admin.yaml" | fromYaml)) }}
{{- if .Values.aggregateUserRoles }}
{{- include "lictor.print" (list . (.Files.Get "generated/view.yaml" | fromYaml)) }}
{{- include "lictor.print" (list . (.Files.Get "generated/edit.yaml" | fromYaml)) }}
{{- end }}
