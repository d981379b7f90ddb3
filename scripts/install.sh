#!/usr/bin/env bash
# Installs the lictor command where 'go install' puts programs, with the names by which kubectl finds a plugin.
set -euo pipefail
cd "$(dirname "$0")/.."

CGO_ENABLED=0 go install -buildvcs=false -ldflags '-s -w' ./cmd/lictor
program=$(go list -buildvcs=false -f '{{.Target}}' ./cmd/lictor)
folder=$(dirname "$program")
for name in kubectl-lictor kubectl_complete-lictor; do
  ln -sf "$(basename "$program")" "$folder/$name$(go env GOEXE)"
done

echo "Installed $program"
found=$(command -v lictor || true)
if [[ ! $found -ef $program ]]; then
  echo "Your shell finds ${found:-no lictor}. Put $folder first in PATH."
fi
