# A Prometheus rule file, and the spec of the chart's PrometheusRule.
groups:
- name: lictor
  rules:
  - alert: LictorHasNoLeader
    expr: absent(leader_election_master_status{name="lictor-operator"} == 1)
    for: 5m
    labels: {severity: critical}
    annotations: {summary: "No Lictor replica leads, so nothing is synced and drift is not repaired."}
  - alert: LictorClusterDown
    expr: max by (cluster) (lictor_cluster_up) == 0
    for: 5m
    labels: {severity: critical}
    annotations: {summary: "Lictor cannot use ConsulCluster {{ $labels.cluster }}."}
  - alert: LictorRemovalHeld
    expr: max by (cluster) (lictor_removals_held) > 0
    for: 1m
    labels: {severity: critical}
    annotations: {summary: "The removal of {{ $value }} entries from {{ $labels.cluster }} is held: undo its cause, or approve it."}
  - alert: LictorRolloutFailed
    expr: sum by (reason) (lictor_applications{reason=~"Unhealthy|RollingBack|RolledBack"}) > 0
    for: 1m
    labels: {severity: warning}
    annotations: {summary: "{{ $value }} Applications are {{ $labels.reason }}, after a failed health check or an abort."}
  - alert: LictorChecksHaveNoData
    expr: sum by (type) (lictor_health_checks{state="NoData"}) > 0
    for: 5m
    labels: {severity: warning}
    annotations: {summary: "{{ $value }} {{ $labels.type }} health checks have no data, and hold a rollout."}
  - alert: LictorEntriesStalled
    expr: sum by (kind, reason) (lictor_entries{reason=~"NotOwned|Conflict|Rejected|Unsupported|InternalError"}) > 0
    for: 10m
    labels: {severity: warning}
    annotations: {summary: "{{ $value }} {{ $labels.kind }} objects are {{ $labels.reason }}, and need someone to act."}
  - alert: LictorEntriesWaiting
    expr: sum by (kind, reason) (lictor_entries{reason=~"WaitingForDependency|BlockedByDependent"}) > 0
    for: 1h
    labels: {severity: warning}
    annotations: {summary: "{{ $value }} {{ $labels.kind }} objects have been {{ $labels.reason }} for an hour."}
  - alert: LictorSuspensionForgotten
    expr: max by (kind) (max_over_time(lictor_suspensions[5m])) > 0
    for: 4h
    labels: {severity: warning}
    annotations: {summary: "{{ $value }} {{ $labels.kind }} objects have been suspended for hours, with no end set. lictor doctor names them."}
  - alert: LictorKeepsRepairingDrift
    expr: sum by (cluster, kind) (increase(lictor_entry_changes_total{action="DriftRepaired"}[10m])) > 10
    for: 20m
    labels: {severity: warning}
    annotations: {summary: "Something else keeps writing {{ $labels.kind }} entries on {{ $labels.cluster }}."}
  - alert: LictorCertificateExpiring
    expr: min(lictor_certificate_expiry_timestamp_seconds) - time() < 12 * 3600
    for: 10m
    labels: {severity: critical}
    annotations: {summary: The webhook certificate expires within 12 hours and has not been renewed.}
