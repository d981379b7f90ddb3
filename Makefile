SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.NOTPARALLEL:

export CGO_ENABLED := 0

# $(call tools,GROUP...) begins a command line: it gets those tools and puts them on PATH.
tools = bin=$$(scripts/tools.sh $(1)); export PATH="$$bin:$$PATH";

# Who publishes Lictor, and where. What is left empty keeps its example value.
REGISTRY ?=
VERSION ?=
ARCHITECTURES ?= amd64,arm64
# The platforms of the CLI's archives. The first build for each takes minutes.
PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64
# Further flags of lictor-package, such as --maintainer-email or --webhook-port.
PACKAGE_FLAGS ?=
# The private key that signs a release. Its password comes from COSIGN_PASSWORD in the environment.
export COSIGN_KEY ?=

comma := ,
package = go run ./cmd/lictor-package --architectures="$(ARCHITECTURES)" --platforms="$(PLATFORMS)" \
	$(if $(REGISTRY),--registry="$(REGISTRY)") $(if $(VERSION),--version="$(VERSION)") $(PACKAGE_FLAGS)
# Only a publisher who has a key needs cosign.
cut = $(if $(COSIGN_KEY),$(call tools,cosign)) $(package) release --created-at=$${SOURCE_DATE_EPOCH:-$$(git log -1 --format=%ct)}
require = @[[ "$($(1))" ]] || { echo "make $@: set $(1)" >&2; exit 2; }

.PHONY: help demo demo-stop build test test-install test-long test-faults test-unit conformance e2e lint generate crds names bundle catalog config verify validate bench \
	install programs cli dist images release

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: ## Run Lictor, Kubernetes and Consul on loopback (SAMPLES=none|services|rollout|secure, CONSULS=n)
	@scripts/tools.sh demo >/dev/null
	@go run ./test/demo up

demo-stop: ## End the demo and remove its data
	@go run ./test/demo down

build: ## Build the programs into bin/
	go build -o bin/ ./cmd/...

install: ## Install the lictor command and its kubectl plugin, in GOBIN or else ~/go/bin
	@scripts/install.sh

test: ## Run unit and integration tests
	@scripts/tools.sh test >/dev/null
	scripts/test.sh

test-install: ## Test the packaging, the webhooks behind an API server, and the storage migration
	@scripts/tools.sh test >/dev/null
	scripts/test.sh install

test-long: ## Run the integration tests that take too long for make test
	@scripts/tools.sh test >/dev/null
	scripts/test.sh long

test-faults: ## Run the fault test and the engine's tests under the race detector
	@scripts/tools.sh test >/dev/null
	CGO_ENABLED=1 go test -timeout 20m -race ./test/faults ./internal/consul/engine

test-unit: ## Run only the tests that need no server
	go test ./apis/... ./internal/mesh/... ./internal/cli/... ./internal/kube/... ./internal/consul/engine ./webhooks/... ./test/docs

conformance: ## Test every kind and field against your own Consul, and print a table (CONSUL=<binary>)
	@scripts/conformance.sh

e2e: ## Test on real OLM: in E2E_KUBECONFIG, else in a sealed local cluster (LABELS=..., FOCUS=..., FROM=release)
	scripts/e2e.sh -ginkgo.label-filter="$${LABELS:-}" $${FOCUS:+-ginkgo.focus="$$FOCUS"}

# The linter's cache holds absolute paths. Shared between checkouts, it reports findings in another one's files.
lint: ## Run go vet, golangci-lint and actionlint
	go vet ./...
	@$(call tools,lint) GOLANGCI_LINT_CACHE="$(CURDIR)/.cache/golangci-lint" golangci-lint run ./...
	@$(call tools,lint) actionlint -shellcheck= -pyflakes= .github/workflows/*.yml

generate: names bundle catalog config ## Regenerate everything that is generated
	$(if $(wildcard internal/gen/docgen),go run ./internal/gen/docgen)

crds:
	go run ./internal/gen/kindgen
	@$(call tools,generate) controller-gen object crd:allowDangerousTypes=true paths=./apis/... output:crd:dir=config/crd
	go run ./internal/gen/relax

names: crds ## Regenerate the lists of commands, flags and metrics that the release check reads
	go test ./cmd/lictor ./cmd/lictor-operator -run '^TestNames$$' -update

bundle: crds ## Regenerate the OLM bundle
	$(package) bundle

catalog: crds ## Regenerate the catalog, config/olm and config/olm-v1
	$(package) catalog

config: crds ## Regenerate the RBAC, the Helm chart and the kustomize base
	$(package) config

verify: ## Check that generated files are current, go.mod is tidy and the last release is not broken
	scripts/verify.sh generate
	$(package) check --any-version

validate: bundle/manifests ## Run the Operator Framework's validators on the bundle and the catalog
	@$(call tools,operator-sdk opm) set -x; \
	for checks in suite=operatorframework name=operatorhub name=community; do \
		operator-sdk bundle validate ./bundle --select-optional $$checks --optional-values=k8s-version=1.30; \
	done; \
	opm validate catalog

bench: ## Run the benchmark (PEER and PEER_CRDS add another controller)
	@scripts/tools.sh demo >/dev/null
	go run ./test/bench

# -trimpath keeps this machine's folders out of the programs, so that a digest can be reproduced elsewhere.
programs:
	GOFLAGS=-trimpath VERSION="$(VERSION)" scripts/programs.sh dist/programs $(subst $(comma), ,$(ARCHITECTURES))

cli:
	GOFLAGS=-trimpath VERSION="$(VERSION)" scripts/cli.sh dist/programs $(subst $(comma), ,$(PLATFORMS))

# Here and in release, a dry run finds a wrong setting before the minutes of compiling.
dist: ## Write the CLI's archives, the chart, a krew manifest, an SBOM and checksums to dist/ (PLATFORMS=...)
	@$(package) dist --dry-run
	@$(MAKE) --no-print-directory cli
	@$(package) dist

images: crds ## Build the operator, bundle and catalog images, and push them to REGISTRY
	$(call require,REGISTRY)
	@$(MAKE) --no-print-directory programs
	$(package) images

release: crds names ## Cut VERSION: check it, push its images and chart to REGISTRY, sign them with COSIGN_KEY, and record it
	$(call require,REGISTRY)
	$(call require,VERSION)
	@$(cut) --dry-run
	@$(MAKE) --no-print-directory programs cli
	@$(cut)
	@$(MAKE) --no-print-directory validate
