{{- /* The hooks on Lictor's own kinds. The operator registers deletion protection itself, owned by the validating configuration. */ -}}
{{- $values := .Values.webhookConfiguration }}
{{- range $file := list "validating" "mutating" }}
{{- $configuration := $.Files.Get (printf "generated/%s.yaml" $file) | fromYaml }}
{{- $hooks := list }}
{{- range $hook := $configuration.webhooks }}
  {{- include "lictor.connect" (list $ $configuration $hook.clientConfig) }}
  {{- $_ := set $hook "timeoutSeconds" (int $values.timeoutSeconds) }}
  {{- $_ := set $hook "admissionReviewVersions" $values.admissionReviewVersions }}

  {{- /* A hook has one policy, so it is split in two if its resources differ. One that is Ignore in the table stays so. */}}
  {{- $byPolicy := dict }}
  {{- range $resource := (first $hook.rules).resources }}
    {{- $policy := get $values.failurePolicy $resource | default $values.failurePolicy.lictor }}
    {{- if eq $hook.failurePolicy "Ignore" }}{{ $policy = "Ignore" }}{{ end }}
    {{- $_ := set $byPolicy $policy (append (get $byPolicy $policy | default list) $resource) }}
  {{- end }}
  {{- range $policy, $resources := $byPolicy }}
    {{- $part := set (deepCopy $hook) "failurePolicy" $policy }}
    {{- $_ := set (first $part.rules) "resources" $resources }}
    {{- if and (gt (len $byPolicy) 1) (ne $policy $values.failurePolicy.lictor) }}
      {{- $_ := set $part "name" (printf "%s.%s" (lower $policy) $hook.name) }}
    {{- end }}
    {{- $hooks = append $hooks $part }}
  {{- end }}
{{- end }}
{{- include "lictor.print" (list $ (set $configuration "webhooks" $hooks)) }}
{{- end }}
