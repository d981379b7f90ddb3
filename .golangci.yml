version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - ginkgolinter
    - gocheckcompilerdirectives
    - gocritic
    - gocyclo
    - intrange
    - lll
    - loggercheck
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - nosprintfhostport
    - reassign
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        apis:
          files: ["**/apis/**", "!$test"]
          deny:
            - {pkg: github.com/hashicorp/consul, desc: API types must be importable without Consul}
            - {pkg: sigs.k8s.io/controller-runtime, desc: API types must be importable without controller-runtime}
            - {pkg: lictor.dev/lictor/internal, desc: API types import nothing else of Lictor's}
            - {pkg: lictor.dev/lictor/controllers, desc: API types import nothing else of Lictor's}
            - {pkg: lictor.dev/lictor/webhooks, desc: API types import nothing else of Lictor's}
        # Imports run one way: cmd; controllers, webhooks, cli and packaging; kube and consul; mesh; apis.
        # Each layer lists what it may have of Lictor's. The webhook table, webhooks$, is plain data.
        mesh:
          files: ["**/internal/mesh/**", "!$test"]
          list-mode: lax
          allow: [lictor.dev/lictor/apis, lictor.dev/lictor/internal/mesh]
          deny:
            - &layers {pkg: lictor.dev/lictor, desc: "imports run one way; see docs/project/architecture.md"}
            - &pure {pkg: sigs.k8s.io/controller-runtime, desc: internal/mesh has no I/O and no locks}
            - {<<: *pure, pkg: k8s.io/client-go}
            - {<<: *pure, pkg: github.com/hashicorp/consul/api}
            - {<<: *pure, pkg: net/http}
            - {<<: *pure, pkg: os}
            - {<<: *pure, pkg: context}
        consul:
          files: ["**/internal/consul/**", "**/internal/prometheus/**", "**/internal/endpoint/**", "!$test"]
          list-mode: lax
          allow:
            [lictor.dev/lictor/apis, lictor.dev/lictor/internal/panics, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/consul, lictor.dev/lictor/internal/endpoint,
             lictor.dev/lictor/internal/kube/metrics]
          deny: [*layers]
        kube:
          files: ["**/internal/kube/**", "!$test"]
          list-mode: lax
          allow: [lictor.dev/lictor/apis, lictor.dev/lictor/internal/panics, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/webhooks$, lictor.dev/lictor/config]
          deny: [*layers]
        healthwatch:
          files: ["**/internal/healthwatch/**", "!$test"]
          list-mode: lax
          allow:
            [lictor.dev/lictor/apis, lictor.dev/lictor/internal/panics, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/internal/consul,
             lictor.dev/lictor/internal/prometheus]
          deny: [*layers]
        webhooks:
          files: ["**/webhooks/**", "!$test"]
          list-mode: lax
          allow: [lictor.dev/lictor/apis, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/webhooks$]
          deny: [*layers]
        controllers:
          files: ["**/controllers/**", "!$test"]
          list-mode: lax
          allow:
            [lictor.dev/lictor/apis, lictor.dev/lictor/internal/panics, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/internal/consul,
             lictor.dev/lictor/internal/healthwatch, lictor.dev/lictor/webhooks$, lictor.dev/lictor/controllers]
          deny: [*layers]
        cli:
          files: ["**/internal/cli/**", "!$test"]
          list-mode: lax
          allow:
            [lictor.dev/lictor/apis, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/internal/consul,
             lictor.dev/lictor/webhooks$, lictor.dev/lictor/config, lictor.dev/lictor/internal/cli]
          deny: [*layers]
        packaging:
          files: ["**/internal/packaging/**", "!$test"]
          list-mode: lax
          allow: [lictor.dev/lictor/apis, lictor.dev/lictor/internal/mesh, lictor.dev/lictor/internal/kube, lictor.dev/lictor/webhooks$, lictor.dev/lictor/internal/packaging]
          deny: [*layers]
        manager:
          files: ["**/cmd/lictor-operator/**", "!$test"]
          deny:
            - {pkg: lictor.dev/lictor/internal/packaging, desc: the manager imports no packaging code}
        fakes:
          deny:
            - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: test against a real API server}
    gocyclo:
      min-complexity: 25
    lll:
      line-length: 140
      tab-width: 1
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega, lictor.dev/lictor/test/suite]
  exclusions:
    generated: strict
    # Unchecked errors from Close, Flush, printing and removal.
    presets: [std-error-handling]
    rules:
      # The limit on a line's length applies to the non-test code of these packages.
      - linters: [lll]
        path-except: "^(\
          controllers/(application|cluster|entries)|\
          internal/cli/(livediff|simulate|validate)|\
          internal/consul/engine|\
          internal/kube/(guard|lookup|status)|\
          internal/mesh/(claim|plan|record|removal|rollout|staging))/"
      - linters: [lll]
        path: _test\.go$
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [lictor.dev/lictor]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
