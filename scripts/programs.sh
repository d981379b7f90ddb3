#!/usr/bin/env bash
# Builds the programs that go into images, as FOLDER/ARCH/NAME.
#
#   [VERSION=1.2.3] scripts/programs.sh FOLDER ARCH...
set -euo pipefail
(($# > 1)) || { sed -n '2,4s/^# \{0,1\}//p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

export CGO_ENABLED=0 GOOS=linux GOWORK=off
for arch in "${@:2}"; do
  export GOARCH=$arch
  go build -buildvcs=false -ldflags "-s -w ${VERSION:+-X lictor.dev/lictor/internal/kube/names.Version=$VERSION}" \
    -o "$out/$arch/" ./cmd/lictor-operator
  for tool in opm grpc-health-probe; do
    go build -C scripts/tools/$tool -buildvcs=false -ldflags '-s -w' -tags containers_image_openpgp -o "$out/$arch/" tool
  done
done
