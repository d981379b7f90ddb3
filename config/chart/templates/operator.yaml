{{- $deployment := .Files.Get "generated/deployment.yaml" | fromYaml }}
{{- $template := $deployment.spec.template }}
{{- $container := first $template.spec.containers }}
{{- $webhook := .Values.webhook }}
{{- $ownSecret := .Files.Get "generated/secret.yaml" | fromYaml }}
{{- $secretName := $webhook.certificate.existingSecret | default $ownSecret.metadata.name }}

{{- /* One value moves the flag, the container port and the mount. The Service targets the port by name. */}}
{{- $flags := dict "--webhook-port" (int $webhook.port) "--webhook-cert-dir" $webhook.certDir "--webhook-cert-secret" $secretName }}
{{- range $container.ports }}{{ if eq .name "webhook" }}{{ $_ := set . "containerPort" (int $webhook.port) }}{{ end }}{{ end }}
{{- $_ := set (first $container.volumeMounts) "mountPath" $webhook.certDir }}
{{- $_ := set (first $template.spec.volumes) "secret" (dict "secretName" $secretName "optional" (not $webhook.certificate.existingSecret)) }}

{{- /* A flag would override the ConfigMap of settings, so the default is left out. */}}
{{- if ne .Values.logLevel "info" }}{{ $_ := set $flags "--log-level" .Values.logLevel }}{{ end }}
{{- with .Values.ownerID }}{{ $_ := set $flags "--owner-id" . }}{{ end }}
{{- with include "lictor.policyDefaults" . }}{{ $_ := set $flags "--webhook-policy-defaults" . }}{{ end }}
{{- $args := list }}
{{- range $container.args }}{{ if not (hasKey $flags (splitList "=" . | first)) }}{{ $args = append $args . }}{{ end }}{{ end }}
{{- if $webhook.certificate.existingSecret }}
{{- $args = without $args "--manage-certificates" }}
{{- else }}
{{- $_ := set $flags "--certificate-validity" $webhook.certificate.validity }}
{{- end }}
{{- /* The kubelet expands $(NAME) in an argument, and reads $$ as $. */}}
{{- range $flag, $value := $flags }}{{ $args = append $args (printf "%s=%v" $flag $value | replace "$" "$$") }}{{ end }}
{{- $_ := set $container "args" (concat $args (.Values.extraArgs | default list)) }}

{{- with .Values.extraEnv }}{{ $_ := set $container "env" . }}{{ end }}
{{- $_ := set $container "volumeMounts" (concat $container.volumeMounts (.Values.extraVolumeMounts | default list)) }}
{{- $_ := set $template.spec "volumes" (concat $template.spec.volumes (.Values.extraVolumes | default list)) }}
{{- with .Values.topologySpreadConstraints }}
{{- $constraints := list }}
{{- range . }}{{ $constraints = append $constraints (set (deepCopy .) "labelSelector" (.labelSelector | default $deployment.spec.selector)) }}{{ end }}
{{- $_ := set $template.spec "topologySpreadConstraints" $constraints }}
{{- end }}

{{- $_ := set $container "image" (include "lictor.image" .) }}
{{- $_ := set $container "imagePullPolicy" .Values.image.pullPolicy }}
{{- $_ := set $container "resources" (.Values.resources | default dict) }}
{{- $_ := set $deployment.spec "replicas" (int .Values.replicas) }}
{{- $_ := set $template "spec" (merge (omit $template.spec "nodeSelector") (include "lictor.placement" . | fromYaml)) }}
{{- $_ := merge $template.metadata.labels (.Values.podLabels | default dict) }}
{{- with .Values.podAnnotations }}{{ $_ := set $template.metadata "annotations" . }}{{ end }}

{{- if not $webhook.certificate.existingSecret }}
{{- include "lictor.printNamespaced" (list . $ownSecret) }}
{{- end }}
{{- include "lictor.printNamespaced" (list . (.Files.Get "generated/service.yaml" | fromYaml)) }}
{{- include "lictor.printNamespaced" (list . $deployment) }}
{{- include "lictor.printNamespaced" (list . (.Files.Get "generated/budget.yaml" | fromYaml)) }}
