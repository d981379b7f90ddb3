#!/usr/bin/env bash
# Runs every test but the end-to-end ones.
set -euo pipefail
cd "$(dirname "$0")/.."

# The runs below would each compile all of this for themselves.
go build ./...

# test/sync takes longest, and much of that is waiting, so its two parts run beside the rest.
runs=()
for labels in secure '!secure'; do
  go test -timeout 40m ./test/sync -ginkgo.label-filter="$labels" &
  runs+=($!)
done
failed=0
go list ./... | grep -v -e /test/e2e -e /test/faults -e /test/sync | xargs go test -p 1 -timeout 40m || failed=1
for run in "${runs[@]}"; do
  wait "$run" || failed=1
done

CGO_ENABLED=1 go test -timeout 20m -race ./test/faults
exit $failed
