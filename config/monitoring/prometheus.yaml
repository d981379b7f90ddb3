# What a Prometheus in the cluster needs in its configuration. docs/reference/metrics.md has the RBAC that goes with it.
rule_files: [alerts.yaml]
scrape_configs:
- job_name: lictor
  scheme: https
  # The operator signs its own metrics certificate.
  tls_config: {insecure_skip_verify: true}
  authorization: {credentials_file: /var/run/secrets/kubernetes.io/serviceaccount/token}
  kubernetes_sd_configs:
  - role: pod
    namespaces: {names: [lictor-system]}
    selectors:
    - {role: pod, label: "app.kubernetes.io/name=lictor,app.kubernetes.io/component=operator"}
  relabel_configs:
  - {source_labels: [__meta_kubernetes_pod_container_port_name], regex: metrics, action: keep}
