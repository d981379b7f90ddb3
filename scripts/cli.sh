#!/usr/bin/env bash
# Builds the lictor command for each platform, as FOLDER/OS_ARCH/lictor.
#
#   [VERSION=1.2.3] scripts/cli.sh FOLDER OS/ARCH...
set -euo pipefail
(($# > 1)) || { sed -n '2,4s/^# \{0,1\}//p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

export CGO_ENABLED=0 GOWORK=off
version=${VERSION:-$(<VERSION)}
for platform in "${@:2}"; do
  echo "Building lictor $version for $platform"
  GOOS=${platform%/*} GOARCH=${platform#*/} go build -buildvcs=false \
    -ldflags "-s -w -X lictor.dev/lictor/internal/kube/names.Version=$version" -o "$out/${platform/\//_}/" ./cmd/lictor
done
