version: 2
updates:
- package-ecosystem: gomod
  directory: /
  schedule:
    interval: weekly
  groups:
    # These compile only in matching versions.
    kubernetes:
      patterns: ["k8s.io/*", "sigs.k8s.io/*"]
    others:
      patterns: ["*"]

# Each module below pins one tool, which Go lists as an indirect requirement. Only that tool is updated, and it brings
# its own dependencies.
- package-ecosystem: gomod
  directory: /scripts/tools/consul
  schedule: {interval: monthly}
  allow: [{dependency-name: "github.com/hashicorp/consul", dependency-type: all}]
  # From 1.17, Consul is under the Business Source License.
  ignore: [{dependency-name: "github.com/hashicorp/consul", versions: [">= 1.17"]}]
- package-ecosystem: gomod
  directory: /scripts/tools/controller-gen
  schedule: {interval: monthly}
  allow: [{dependency-name: "sigs.k8s.io/controller-tools", dependency-type: all}]
- package-ecosystem: gomod
  directory: /scripts/tools/etcd
  schedule: {interval: monthly}
  allow: [{dependency-name: "go.etcd.io/etcd/server/v3", dependency-type: all}]
- package-ecosystem: gomod
  directory: /scripts/tools/grpc-health-probe
  schedule: {interval: monthly}
  allow: [{dependency-name: "github.com/grpc-ecosystem/grpc-health-probe", dependency-type: all}]
# An update of this one also needs its replace lines changed, and KUBERNETES_VERSION in scripts/tools.sh.
- package-ecosystem: gomod
  directory: /scripts/tools/kubernetes
  schedule: {interval: monthly}
  allow: [{dependency-name: "k8s.io/kubernetes", dependency-type: all}]
- package-ecosystem: gomod
  directory: /scripts/tools/olm
  schedule: {interval: monthly}
  allow: [{dependency-name: "github.com/operator-framework/operator-lifecycle-manager", dependency-type: all}]
- package-ecosystem: gomod
  directory: /scripts/tools/operator-sdk
  schedule: {interval: monthly}
  allow: [{dependency-name: "github.com/operator-framework/operator-sdk", dependency-type: all}]
- package-ecosystem: gomod
  directory: /scripts/tools/opm
  schedule: {interval: monthly}
  allow: [{dependency-name: "github.com/operator-framework/operator-registry", dependency-type: all}]

- package-ecosystem: github-actions
  directories: [/, /.github/actions/*]
  schedule:
    interval: monthly
  groups:
    actions:
      patterns: ["*"]
