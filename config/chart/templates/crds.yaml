{{- /* CRDs are templates, so that an upgrade updates them and conversion follows the namespace. An uninstall keeps them. */ -}}
{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (set ($crd.metadata.annotations | default dict) "helm.sh/resource-policy" "keep") }}
{{- with $crd.spec.conversion }}
{{- include "lictor.connect" (list $ $crd .webhook.clientConfig) }}
{{- $_ := set .webhook "conversionReviewVersions" $.Values.webhookConfiguration.conversionReviewVersions }}
{{- end }}
{{- include "lictor.print" (list $ $crd) }}
{{- end }}
