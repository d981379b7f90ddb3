{{- $values := .Values.networkPolicy | default dict }}
{{- if $values.enabled }}
{{- /* Ports go by name, so that each pod is reached on its own while a new one rolls out. A kubelet's probes always get through. */}}
{{- $ingress := list }}
{{- range $port, $peers := dict "webhook" $values.webhookFrom "metrics" $values.metricsFrom }}
{{- $rule := dict "ports" (list (dict "port" $port "protocol" "TCP")) }}
{{- with $peers }}{{ $_ := set $rule "from" . }}{{ end }}
{{- $ingress = append $ingress $rule }}
{{- end }}
{{- $spec := dict "podSelector" (.Files.Get "generated/deployment.yaml" | fromYaml).spec.selector "policyTypes" (list "Ingress") "ingress" $ingress }}
{{- with $values.egress }}{{ $_ := set (set $spec "egress" .) "policyTypes" (list "Ingress" "Egress") }}{{ end }}
{{- include "lictor.printNamespaced" (list . (dict "apiVersion" "networking.k8s.io/v1" "kind" "NetworkPolicy" "metadata" (dict "name" "lictor-operator") "spec" $spec)) }}
{{- end }}
