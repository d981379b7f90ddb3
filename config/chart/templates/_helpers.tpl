{{/* Every template starts from an object in generated/, which comes from the same tables as the OLM bundle. */}}

{{/*
Prints an object with the release's labels. Takes (list $ object).
Its wave has Argo CD install the operator before any entry of the same app, and delete it after them.
*/}}
{{- define "lictor.print" -}}
{{- $root := index . 0 -}}
{{- $object := index . 1 -}}
{{- $labels := dict "app.kubernetes.io/name" $root.Chart.Name "app.kubernetes.io/instance" $root.Release.Name "app.kubernetes.io/version" $root.Chart.AppVersion -}}
{{- $_ := set $object.metadata "annotations" (merge (dict) ($object.metadata.annotations | default dict) (dict "argocd.argoproj.io/sync-wave" "-1")) -}}
{{- $_ := set $object.metadata "labels" (merge $labels ($object.metadata.labels | default dict)) }}
---
{{ toYaml $object }}
{{- end }}

{{/* The same, in the release's namespace. */}}
{{- define "lictor.printNamespaced" -}}
{{- $_ := set (index . 1).metadata "namespace" (index . 0).Release.Namespace -}}
{{- include "lictor.print" . -}}
{{- end }}

{{- define "lictor.image" -}}
{{- $image := .Values.image -}}
{{- if $image.digest -}}
{{ $image.repository }}@{{ $image.digest }}
{{- else if $image.tag -}}
{{- if and (regexMatch `^v\d+\.\d+\.\d+$` $image.tag) (semverCompare (print "<" .Chart.Version) $image.tag) -}}
{{- fail (printf "image.tag: %s is older than this chart, %s, as after --reuse-values. Add --set image.tag= to get the chart's own image" $image.tag .Chart.Version) -}}
{{- end -}}
{{ $image.repository }}:{{ $image.tag }}
{{- else -}}
{{- /* The chart's own tag or digest is no value, since --reuse-values would carry that into the next version. */ -}}
{{- $own := (.Files.Get "generated/deployment.yaml" | fromYaml).spec.template.spec.containers | first -}}
{{ $image.repository }}{{ regexFind `(@sha256)?:[^/:]+$` $own.image }}
{{- end -}}
{{- end }}

{{/* The values that place a pod, as part of its spec. */}}
{{- define "lictor.placement" -}}
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" -}}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end -}}
{{- end -}}
{{- end }}

{{/*
Points a clientConfig at this release, and annotates the object that holds it. Takes (list $ object clientConfig).
Unless the user gives a caBundle it is left out, so that no upgrade can replace the operator's.
*/}}
{{- define "lictor.connect" -}}
{{- $root := index . 0 -}}
{{- $metadata := (index . 1).metadata -}}
{{- $client := index . 2 -}}
{{- $certificate := $root.Values.webhook.certificate -}}
{{- if and $certificate.existingSecret (not (or $certificate.caBundle $certificate.annotations)) -}}
{{- fail "webhook.certificate.existingSecret needs webhook.certificate.caBundle, or webhook.certificate.annotations for a CA injector" -}}
{{- end -}}
{{- if and (not $certificate.existingSecret) (or $certificate.caBundle $certificate.annotations) -}}
{{- fail "webhook.certificate.caBundle and webhook.certificate.annotations need webhook.certificate.existingSecret" -}}
{{- end -}}
{{- $_ := set $client.service "namespace" $root.Release.Namespace -}}
{{- with $certificate.caBundle }}{{ $_ := set $client "caBundle" (b64enc .) }}{{ end -}}
{{- with $certificate.annotations }}{{ $_ := set $metadata "annotations" (merge ($metadata.annotations | default dict) .) }}{{ end -}}
{{- end }}

{{/* The operator's defaults for deletion protection, as a WebhookPolicy spec in JSON: only what differs from its own. */}}
{{- define "lictor.policyDefaults" -}}
{{- $table := .Files.Get "generated/table.yaml" | fromYaml -}}
{{- $values := .Values.webhookConfiguration -}}
{{- $defaults := deepCopy ($values.protection.defaults | default dict) -}}
{{- $resources := deepCopy ($values.protection.resources | default dict) -}}
{{- if not (or (deepEqual $values.admissionReviewVersions $table.reviewVersions) $defaults.admissionReviewVersions) -}}
{{- $_ := set $defaults "admissionReviewVersions" $values.admissionReviewVersions -}}
{{- end -}}
{{- range $key, $own := $table.protected -}}
{{- $policy := get $values.failurePolicy $key | default (ternary $own.failurePolicy $values.failurePolicy.lictor $own.builtIn) -}}
{{- if ne $policy $own.failurePolicy -}}
{{- $_ := set $resources $key (set (get $resources $key | default dict) "failurePolicy" $policy) -}}
{{- end -}}
{{- end -}}
{{- if or $defaults $resources }}{{ dict "defaults" $defaults "resources" $resources | toJson }}{{ end -}}
{{- end }}
