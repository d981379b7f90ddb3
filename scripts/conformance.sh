#!/usr/bin/env bash
# Runs the generated tests against the Consul binary in $CONSUL. They start their own servers, on loopback.
set -euo pipefail

if [[ -z ${CONSUL:-} ]]; then
  echo "make conformance: set CONSUL to a Consul binary, such as CONSUL=\$(command -v consul)" >&2
  exit 2
fi
if ! program=$(command -v "$CONSUL") || [[ $(CHECKPOINT_DISABLE=1 "$program" version 2>/dev/null) != Consul* ]]; then
  echo "make conformance: CONSUL=$CONSUL is not a Consul binary that runs here" >&2
  exit 2
fi
CONSUL=$(cd "$(dirname "$program")" && pwd)/$(basename "$program")
export CONSUL

cd "$(dirname "$0")/.."
scripts/tools.sh etcd kube-apiserver kubectl kube-controller-manager >/dev/null
status=0
echo "Importing and adopting a generated estate..."
go test -count=1 ./test/sync -ginkgo.label-filter=move-in || status=1
echo "Changing each field of each kind..."
LIFECYCLE=conformance go test -count=1 -timeout 30m -v ./test/lifecycle -ginkgo.no-color -ginkgo.silence-skips -ginkgo.label-filter=conformance || status=1
exit $status
