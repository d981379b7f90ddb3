{{- /*
Helm cannot create an object in the install that creates its CRD, and no pod would admit it yet.
As a hook of its own it would be deleted at each upgrade, and every entry would lose its record there.
*/ -}}
{{- $values := .Values.consulCluster | default dict }}
{{- if $values.enabled }}
{{- $spec := $values.spec | default dict }}
{{- range $key := list "address" "allowedNamespaces" }}
{{- if not (hasKey $spec $key) }}{{ fail (printf "consulCluster.spec.%s must be set" $key) }}{{ end }}
{{- end }}
{{- $name := $values.name | default "default" }}
{{- $cluster := dict "apiVersion" "lictor.dev/v1beta1" "kind" "ConsulCluster" "metadata" (dict "name" $name "labels" ($values.labels | default dict)) "spec" $spec }}

{{- /* Argo CD runs a hook only in a sync, and starts one only if something other than a hook has changed. */}}
{{- $record := dict "apiVersion" "v1" "kind" "ConfigMap" "metadata" (dict "name" "lictor-consulcluster") "data" (dict "applied.json" (toJson $cluster)) }}
{{- include "lictor.printNamespaced" (list . $record) }}

{{- /* Admission asks that whoever writes it may get its Secrets and its login's token, and join its fleet. */}}
{{- $secrets := list }}
{{- range $server := list $spec $spec.acl $spec.prometheus }}
{{- range list ($server).tokenSecretRef (($server).tls).caSecretRef (($server).tls).clientCertSecretRef }}{{ with . }}{{ $secrets = append $secrets .name }}{{ end }}{{ end }}
{{- end }}
{{- $credentials := list }}
{{- with $secrets }}
{{- $credentials = append $credentials (dict "apiGroups" (list "") "resources" (list "secrets") "resourceNames" (uniq .) "verbs" (list "get")) }}
{{- end }}
{{- with $spec.login }}
{{- $account := .serviceAccountName | default "lictor-login" }}
{{- $credentials = append $credentials (dict "apiGroups" (list "") "resources" (list "serviceaccounts/token") "resourceNames" (list $account) "verbs" (list "create")) }}
{{- end }}
{{- $write := dict "apiGroups" (list "lictor.dev") "resources" (list "consulclusters") "resourceNames" (list $name) "verbs" (list "create" "patch") }}
{{- $join := dict "apiGroups" (list "lictor.dev") "resources" (list "fleets/join") "verbs" (list "create") }}
{{- include "lictor.job" (dict "root" . "name" "apply-cluster" "hook" "post-install,post-upgrade" "args" (list (toJson $cluster)) "rules" (list $write $join) "namespaceRules" $credentials) }}
{{- end }}
