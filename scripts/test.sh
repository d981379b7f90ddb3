#!/usr/bin/env bash
# Runs the unit and integration tests, and prints a line as each suite starts and ends.
#
#   scripts/test.sh            what the operator and the CLI do
#   scripts/test.sh install    how they are packaged, and wired into an API server
#   scripts/test.sh long       the specs that are labelled "long", which the other two leave out
set -euo pipefail
cd "$(dirname "$0")/.."

group=${1:-product}
case $group in
product | install) labels='!long' ;;
long) labels=long ;;
*)
  sed -n '2,6s/^# \{0,1\}//p' "$0" >&2
  exit 2
  ;;
esac

# The suites spend much of their time waiting for servers, so several run at once, each with servers of its own.
at_once=${AT_ONCE:-7}
# A quarter of the servers' processor time would go into collecting garbage.
export GOGC=300 GOMEMLIMIT=1GiB
# `make lint` runs vet.
export GOFLAGS="${GOFLAGS:-} -vet=off"

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# suite runs a command in the background, once there is room. It shows the output only after a failure.
suite() {
  local name=$1
  shift
  while (($(jobs -pr | wc -l) >= at_once)); do
    sleep 1
  done
  printf '%4d s  start  %s\n' $SECONDS "$name"
  (
    log=$logs/${name//\//-}
    if "$@" >"$log" 2>&1; then
      printf '%4d s  ok     %s\n' $SECONDS "$name"
    else
      touch "$logs/failed"
      cat "$log"
      printf '%4d s  FAIL   %s\n' $SECONDS "$name"
    fi
  ) &
}

# in_parts runs a Ginkgo suite in some parts, which share its files out.
in_parts() {
  local package=$1 parts=$2 part
  for ((part = 1; part <= parts; part++)); do
    suite "$package, part $part of $parts" env PART=$part PARTS="$parts" go test -timeout 45m "./$package" -ginkgo.label-filter="$labels"
  done
}

# Each suite would otherwise compile all of this for itself.
printf '%4d s  start  building\n' $SECONDS
go build ./...
packages=$(go list ./... | grep -v -E '/test/(cli|e2e|faults|lifecycle|sync|webhooks)')
packaging='/(cmd/lictor-package|internal/packaging|internal/kube/migration|test/dist)'

# With every core for each, the servers would spend their time looking for work.
cores=$(getconf _NPROCESSORS_ONLN)
export GOMAXPROCS=$(((cores + at_once - 1) / at_once))

# The longest go first, so that all end at about the same time.
if [[ $group != install ]]; then
  in_parts test/sync 7
  in_parts test/cli 2
  suite test/lifecycle go test -timeout 45m ./test/lifecycle -ginkgo.label-filter="$labels"
fi
if [[ $group != product ]]; then
  in_parts test/webhooks 2
fi
# shellcheck disable=SC2046 # The packages are separate words.
case $group in
product) suite "unit tests" go test -p "$cores" -timeout 45m $(grep -v -E "$packaging" <<<"$packages") ;;
install) suite packaging go test -p "$cores" -timeout 45m $(grep -E "$packaging" <<<"$packages") ;;
esac
wait
[[ ! -e $logs/failed ]]
