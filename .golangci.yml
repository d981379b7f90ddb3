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
        manager:
          files: ["**/cmd/lictor-operator/**", "**/controllers/**", "**/webhooks/**", "!$test"]
          deny:
            - {pkg: lictor.dev/lictor/internal/packaging, desc: the manager imports no packaging code}
        fakes:
          deny:
            - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: test against a real API server}
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega]
  exclusions:
    generated: strict
    # Unchecked errors from Close, Flush, printing and removal.
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [lictor.dev/lictor]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
