{{- /* The CRDs outlive the release. This Job runs after an uninstall, so that their conversion names no dead Service. */ -}}
{{- include "lictor.job" (dict "root" . "name" "release-crds" "hook" "post-delete" "rules" (.Files.Get "generated/table.yaml" | fromYaml).releaseRules) }}
