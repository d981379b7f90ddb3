SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.NOTPARALLEL:

export CGO_ENABLED := 0

# $(call tools,GROUP...) begins a command line: it gets those tools and puts them on PATH.
tools = bin=$$(scripts/tools.sh $(1)); export PATH="$$bin:$$PATH";

.PHONY: help demo demo-stop build test lint generate verify bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-10s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: ## Run Lictor, Kubernetes and Consul on loopback (SAMPLES=none, CONSULS=n)
	@scripts/tools.sh demo >/dev/null
	@go run ./test/demo up

demo-stop: ## End the demo and remove its data
	@go run ./test/demo down

build: ## Build the programs into bin/
	go build -o bin/ ./cmd/...

test: ## Run unit and integration tests
	@scripts/tools.sh test >/dev/null
	go test -timeout 20m $$(go list ./... | grep -v -e /test/e2e -e /test/faults)
	$(if $(wildcard test/faults),CGO_ENABLED=1 go test -timeout 20m -race ./test/faults)

lint: ## Run go vet and golangci-lint
	go vet ./...
	@$(call tools,lint) golangci-lint run ./...

generate: ## Regenerate deep copies, CRDs and reference pages
	go run ./internal/kindgen
	@$(call tools,generate) controller-gen object crd:allowDangerousTypes=true paths=./apis/... output:crd:dir=config/crd
	$(if $(wildcard internal/docgen),go run ./internal/docgen)

verify: ## Check that generated files are current and go.mod is tidy
	scripts/verify.sh generate

bench: ## Run the benchmark (PEER and PEER_CRDS add another controller)
	@scripts/tools.sh demo >/dev/null
	go run ./test/bench
